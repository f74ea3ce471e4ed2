"""Fetches the pinned tools, once, and runs them."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WORK = ROOT / "build" / "site"
_CACHE = os.environ.get("PEGWISE_CACHE")  # a folder in which clones share the tools
TOOLS = Path(_CACHE, "site-tools").resolve() if _CACHE else WORK / "tools"

# A Pyodide loads only modules from the Emscripten and for the Python that it was built with.
PYODIDE, EMSCRIPTEN, PYTHON = "0.29.5", "4.0.9", "3.13"
_SHA512 = "TkYrUv9m8QmfImADKRmpwZulL48E0uUaBSO+dvRQKyAJc0qh9gu7jn8btyHPh3NZm1r2IH2YrJhIr7Q2B9urAw=="
_FROM_CONDA = (
    f"emscripten={EMSCRIPTEN}",
    f"python={PYTHON}",
    "pip",
    "cmake",
    "ninja",
    "resvg=0.47",
    "esbuild=0.28",
)
_FROM_PYPI = "nanobind==2.15.0", "charset-normalizer==3.5.3", "lazy-loader==0.6"
_PINS = repr((PYODIDE, _FROM_CONDA, _FROM_PYPI, str(TOOLS)))

PYODIDE_FILES, LIBRARIES = TOOLS / "package", TOOLS / "libraries"


class BuildError(Exception):
    """A failure of the build, with a message for whoever ran it."""


def run(*command: str | Path, given: str = "") -> str:
    """Runs a command with the tools first on the path and `given` as input. Returns its output."""
    path = os.pathsep.join([str(TOOLS / "bin"), os.environ.get("PATH", "")])
    # A compiler or flags meant for this machine would break the cross-compilation.
    unset = {"CC", "CXX", "CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS", "PYTHONPATH", "EM_CONFIG"}
    env = {name: value for name, value in os.environ.items() if name not in unset} | {"PATH": path}
    done = subprocess.run(command, env=env, cwd=WORK, input=given, capture_output=True, text=True)
    if done.returncode:
        said = "\n".join((done.stdout + done.stderr).splitlines()[-30:])
        raise BuildError(f"{Path(command[0]).name} failed:\n{said[-4000:]}")
    return done.stdout


def fetch_tools() -> None:
    """Installs the tools, unless those of the same pins are there already."""
    WORK.mkdir(parents=True, exist_ok=True)
    if has_stamp(TOOLS):
        return
    installer = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if not installer:
        raise BuildError(
            "Building the site needs micromamba, mamba or conda, to fetch Emscripten. Install one: "
            "https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
        )
    print(f"Fetching 2 GB of tools into {TOOLS}, once.", file=sys.stderr)
    shutil.rmtree(TOOLS, ignore_errors=True)
    channel = "--override-channels", "--channel", "conda-forge"
    run(installer, "create", "--yes", "--prefix", TOOLS, *channel, *_FROM_CONDA)
    pure_python = "--no-deps", "--no-compile", "--only-binary", ":all:", "--platform", "any"
    run("python", "-m", "pip", "install", *pure_python, "--target", LIBRARIES, *_FROM_PYPI)
    _fetch_pyodide()
    write_stamp(TOOLS)


def has_stamp(folder: Path) -> bool:
    """Whether a folder was completed with the tools that are pinned now."""
    stamp = folder / "pins"
    return stamp.exists() and stamp.read_text() == _PINS


def write_stamp(folder: Path) -> None:
    """Records that a folder was completed with the tools that are pinned now."""
    (folder / "pins").write_text(_PINS)


def _fetch_pyodide() -> None:
    [packed] = json.loads(run("npm", "pack", "--json", f"pyodide@{PYODIDE}"))
    if packed["integrity"] != f"sha512-{_SHA512}":
        raise BuildError(f"The registry's Pyodide {PYODIDE} is not the one that is pinned.")
    run("tar", "-xzf", packed["filename"], "-C", TOOLS)
    (WORK / packed["filename"]).unlink()
