"""Compiles the extension to WebAssembly."""

import re
import shutil
from pathlib import Path

from build_tools import ROOT

from site_build.toolchain import LIBRARIES, PYTHON, TOOLBOX, TOOLS, WORK, run

_OBJECTS = WORK / "objects"


def compile_target(target: str) -> Path:
    """Builds a target of CMakeLists.txt, as far as it has changed, and returns its file."""
    if not TOOLBOX.has_stamp(_OBJECTS):
        shutil.rmtree(_OBJECTS, ignore_errors=True)
        headers = _write_python_headers()
        folders = f"-DPYTHON_HEADERS={headers}", f"-DNANOBIND={LIBRARIES / 'nanobind'}"
        options = "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Release", *folders
        run("emcmake", "cmake", "-S", ROOT, "-B", _OBJECTS, *options)
        TOOLBOX.write_stamp(_OBJECTS)
    run("ninja", "-C", _OBJECTS, target)
    return _OBJECTS / f"{target}.so"


def _write_python_headers() -> Path:
    """Copies the toolchain's headers, changed for 32 bits and no assembly. Returns their folder."""
    folder = WORK / "headers"
    shutil.copytree(TOOLS / "include" / f"python{PYTHON}", folder, dirs_exist_ok=True)
    text = (folder / "pyconfig.h").read_text()
    narrow = "LONG|SIZE_T|VOID_P|UINTPTR_T|PTHREAD_T"
    text = re.sub(rf"(#define (?:SIZEOF|ALIGNOF)_(?:{narrow})) 8\b", r"\1 4", text)
    text = re.sub(r"#define HAVE_(?:GCC_ASM_FOR_\w+|\w+UINT128_T) 1", "", text)
    (folder / "pyconfig.h").write_text(text)
    return folder
