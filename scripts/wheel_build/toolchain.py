"""Fetches the pinned tools, and each target's Python, once."""

import shutil
import sys
from pathlib import Path

from build_tools import ROOT, Toolbox, tools_folder

from wheel_build.targets import Target

PYTHON = "3.12"  # the first whose stable ABI has all that nanobind needs
_FROM_CONDA = f"python={PYTHON}", "pip"
_FROM_PYPI = (
    "ziglang==0.17.1",
    "nanobind==3.1.0",
    "scikit-build-core==1.2.1",
    "cmake==4.*",
    "ninja==1.*",
    "build==1.*",
    "abi3audit==0.0.26",
    "auditwheel==6.8.2",
    "lief==1.0.0",
)

TOOLS = tools_folder("wheel")
TOOLBOX = Toolbox(TOOLS, ROOT / "build" / "wheel", repr((_FROM_CONDA, _FROM_PYPI, str(TOOLS))))
LIBRARIES = TOOLS / "lib" / f"python{PYTHON}" / "site-packages"
ZIG, NANOBIND = LIBRARIES / "ziglang", LIBRARIES / "nanobind"


def fetch_tools() -> None:
    """Installs the tools, unless those of the same pins are there already."""
    if TOOLBOX.has_stamp(TOOLS):
        return
    print(
        f"Fetching the tools into {TOOLS}, once. The first wheel for each system takes minutes, "
        "since Zig compiles its C++ library.",
        file=sys.stderr,
    )
    shutil.rmtree(TOOLS, ignore_errors=True)
    TOOLBOX.fetch_from_conda(TOOLS, *_FROM_CONDA)
    TOOLBOX.run("python", "-m", "pip", "install", "--only-binary", ":all:", *_FROM_PYPI)
    TOOLBOX.write_stamp(TOOLS)


def python_for(target: Target) -> Path:
    """The folder of a Python for the target, which is there for its headers and is never run."""
    folder = TOOLS / "pythons" / target.conda
    if not TOOLBOX.has_stamp(folder):
        shutil.rmtree(folder, ignore_errors=True)
        TOOLBOX.fetch_from_conda(folder, f"python={PYTHON}", platform=target.conda)
        TOOLBOX.write_stamp(folder)
    return folder
