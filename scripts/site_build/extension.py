"""Compiles the extension to WebAssembly."""

import re
import shutil
from pathlib import Path

from site_build.toolchain import LIBRARIES, PYTHON, ROOT, TOOLS, WORK, run

_OBJECTS = WORK / "objects"


def compiled(target: str) -> Path:
    """A target of CMakeLists.txt. Only what has changed is compiled again."""
    if not (_OBJECTS / "build.ninja").exists():
        folders = f"-DPYTHON_HEADERS={_python_headers()}", f"-DNANOBIND={LIBRARIES / 'nanobind'}"
        options = "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Release", *folders
        run("emcmake", "cmake", "-S", ROOT, "-B", _OBJECTS, *options)
    run("ninja", "-C", _OBJECTS, target)
    return _OBJECTS / f"{target}.so"


def _python_headers() -> Path:
    """This machine's, changed to suit 32 bits and no assembly."""
    folder = WORK / "headers"
    shutil.copytree(TOOLS / "include" / f"python{PYTHON}", folder, dirs_exist_ok=True)
    text = (folder / "pyconfig.h").read_text()
    narrow = "LONG|SIZE_T|VOID_P|UINTPTR_T|PTHREAD_T"
    text = re.sub(rf"(#define (?:SIZEOF|ALIGNOF)_(?:{narrow})) 8\b", r"\1 4", text)
    text = re.sub(r"#define HAVE_(?:GCC_ASM_FOR_\w+|\w+UINT128_T) 1", "", text)
    (folder / "pyconfig.h").write_text(text)
    return folder
