"""Fetches the pinned tools, once, and runs them."""

import json
import shutil
import sys

from build_tools import ROOT, BuildError, Toolbox, tools_folder

WORK = ROOT / "build" / "site"
TOOLS = tools_folder("site")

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

TOOLBOX = Toolbox(TOOLS, WORK, repr((PYODIDE, _FROM_CONDA, _FROM_PYPI, str(TOOLS))))
PYODIDE_FILES, LIBRARIES = TOOLS / "package", TOOLS / "libraries"
run = TOOLBOX.run


def fetch_tools() -> None:
    """Installs the tools, unless those of the same pins are there already."""
    if TOOLBOX.has_stamp(TOOLS):
        return
    print(f"Fetching 2 GB of tools into {TOOLS}, once.", file=sys.stderr)
    shutil.rmtree(TOOLS, ignore_errors=True)
    TOOLBOX.fetch_from_conda(TOOLS, *_FROM_CONDA)
    pure_python = "--no-deps", "--no-compile", "--only-binary", ":all:", "--platform", "any"
    run("python", "-m", "pip", "install", *pure_python, "--target", LIBRARIES, *_FROM_PYPI)
    _fetch_pyodide()
    TOOLBOX.write_stamp(TOOLS)


def _fetch_pyodide() -> None:
    [packed] = json.loads(run("npm", "pack", "--json", f"pyodide@{PYODIDE}"))
    if packed["integrity"] != f"sha512-{_SHA512}":
        raise BuildError(f"The registry's Pyodide {PYODIDE} is not the one that is pinned.")
    run("tar", "-xzf", packed["filename"], "-C", TOOLS)
    (WORK / packed["filename"]).unlink()
