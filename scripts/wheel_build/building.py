"""Builds the sdist and the wheels."""

import shutil
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from build_tools import ROOT, notices_of

from wheel_build.inspection import inspect_wheel
from wheel_build.targets import Target
from wheel_build.toolchain import (
    LIBRARIES,
    NANOBIND,
    PYTHON,
    TOOLBOX,
    TOOLS,
    ZIG,
    fetch_tools,
    python_for,
)

_BUILD = "python", "-m", "build", "--no-isolation", "--outdir"
# nanobind counts on Python.h for stdio.h, which the stable ABI leaves out.
_COMPILE_FLAGS = "-fPIC -g0 -DPy_LIMITED_API=0x030C0000 -DNB_COMPACT_ASSERTIONS -include stdio.h"


def build_distributions(folder: Path, targets: Iterable[Target]) -> Iterator[Path]:
    """Builds the sdist, and from it each wheel. Yields each file, once it is in the folder."""
    folder.mkdir(parents=True, exist_ok=True)
    fetch_tools()
    # Inside the clone, where ccache makes paths relative, and so knows the files again.
    TOOLBOX.work.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=TOOLBOX.work) as scratch:
        TOOLBOX.run(*_BUILD, scratch, "--sdist", ROOT)
        [sdist] = Path(scratch).glob("*.tar.gz")
        TOOLBOX.run("tar", "-xzf", sdist, "-C", scratch)
        source = sdist.with_name(sdist.name.removesuffix(".tar.gz"))
        (source / "src" / "pegwise" / "_native.NOTICE").write_text(_notices(), encoding="utf-8")
        yield _deliver(sdist, folder)
        for target in targets:
            wheel = _build_wheel(source, target, Path(scratch, target.tag))
            inspect_wheel(wheel, target)
            yield _deliver(wheel, folder)


def _build_wheel(source: Path, target: Target, work: Path) -> Path:
    """Builds the target's wheel in a folder of its own, and returns its file."""
    python = python_for(target)
    [header] = python.glob("include/**/Python.h")
    definitions = {
        "CMAKE_TOOLCHAIN_FILE": Path(__file__).with_name("zig.cmake"),
        "CMAKE_CXX_FLAGS": _COMPILE_FLAGS,
        "CMAKE_EXE_LINKER_FLAGS": f"-shared -s {target.system.link_flags.format(python=python)}",
        "PYTHON_HEADERS": header.parent,
        "NANOBIND": NANOBIND,
    }
    settings = [
        f"wheel.tags=cp{PYTHON.replace('.', '')}-abi3-{target.tag}",
        f"build-dir={work / 'objects'}",
        "install.strip=false",  # this machine's `strip` does not know the others' files
        *(f"cmake.define.{name}={value}" for name, value in definitions.items()),
    ]
    variables = {
        "ZIG": str(ZIG / "zig"),
        "ZIG_TARGET": target.zig,
        "ZIG_GLOBAL_CACHE_DIR": str(TOOLS / "zig-cache"),
        "ZIG_LOCAL_CACHE_DIR": str(work / "zig-cache"),
        "EXTENSION_SUFFIX": target.system.suffix,
    }
    options = [f"--config-setting={setting}" for setting in settings]
    TOOLBOX.run(*_BUILD, work, "--wheel", *options, source, variables=variables)
    [wheel] = work.glob("*.whl")
    return wheel


def _notices() -> str:
    """The licences of the work of others that is linked into the extension."""
    [nanobind] = LIBRARIES.glob("nanobind-*.dist-info/licenses/LICENSE")
    runtime = "libcxx", "libcxxabi", "libunwind"
    return notices_of(
        {
            "nanobind": nanobind,
            "robin_map, in nanobind": NANOBIND / "ext/robin_map/include/tsl/robin_map.h",
            **{f"LLVM's {name}": ZIG / "lib" / name / "LICENSE.TXT" for name in runtime},
            "Zig's compiler runtime": ZIG / "LICENSE",
            "MinGW-w64, on Windows": ZIG / "lib/libc/mingw/COPYING",
        }
    )


def _deliver(file: Path, folder: Path) -> Path:
    """Copies the file into the folder, whole or not at all, and returns the copy."""
    with tempfile.TemporaryDirectory(dir=folder, prefix=".pegwise-") as scratch:
        return Path(shutil.copy(file, scratch)).replace(folder / file.name)
