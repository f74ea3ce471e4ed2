"""Zips the Python that the browser runs, as bytecode: compiling on each visit takes seconds."""

import tempfile
import zipfile
from collections.abc import Collection, Mapping
from pathlib import Path

from build_tools import ROOT

from site_build.extension import compile_target
from site_build.toolchain import LIBRARIES, PYODIDE_FILES, run

_LEFT_OUT = (
    "pegwise/_native.pyi",
    "pegwise/cli/",
    "pegwise/lab/",
    "pegwise/formats/logs/",
    "pegwise/web/site/",
    "charset_normalizer/cli/",
)


def write_package(target: Path) -> None:
    """Zips the package, its extension and the libraries that it needs in a browser."""
    files = _files_in(ROOT / "src", "pegwise")
    for library in ("charset_normalizer", "lazy_loader"):
        files |= _files_in(LIBRARIES, library)
    files["pegwise/_native.so"] = compile_target("_native").read_bytes()
    _write_zip(target, _with_bytecode(files, [name for name in files if name.endswith(".py")]))


def write_standard_library(target: Path, in_use: Collection[str]) -> None:
    """Zips Pyodide's standard library. Bytecode is larger, so only modules in use are compiled."""
    with zipfile.ZipFile(PYODIDE_FILES / "python_stdlib.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}
    _write_zip(target, _with_bytecode(files, in_use))


def _files_in(root: Path, package: str) -> dict[str, bytes]:
    """The contents of a package's files that the site needs, by their paths from `root`."""
    paths = {path.relative_to(root).as_posix(): path for path in (root / package).rglob("*")}
    return {
        name: path.read_bytes()
        for name, path in paths.items()
        if path.is_file() and path.suffix not in (".pyc", ".so") and not name.startswith(_LEFT_OUT)
    }


def _with_bytecode(files: Mapping[str, bytes], sources: Collection[str]) -> dict[str, bytes]:
    """The files, with `sources` compiled by the toolchain's Python, whose bytecode is Pyodide's."""
    with tempfile.TemporaryDirectory() as folder:
        for name in sources:
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(files[name])
        options = "-q", "-b", "-s", folder, "--invalidation-mode", "unchecked-hash"
        # Without columns for tracebacks, which no visitor sees, it is a sixth smaller.
        run("python", "-X", "no_debug_ranges", "-m", "compileall", *options, folder)
        bytecode = {f"{name}c": Path(folder, f"{name}c").read_bytes() for name in sources}
    return {name: data for name, data in files.items() if name not in sources} | bytecode


def _write_zip(target: Path, files: Mapping[str, bytes]) -> None:
    """Writes an archive with no dates, so that the same sources make the same version."""
    with zipfile.ZipFile(target, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED, 9)
