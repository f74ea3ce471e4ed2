"""Gathers the licences of all the work of others that the site holds.

A text comes from the pinned tools where they have it. The rest are copies, in `licences/`: from
Pyodide's repository, from bzip2, and from Python's Doc/license.rst and sources. When Pyodide's pin
changes, compare the list with the libraries that its Makefile.envs links.
"""

from pathlib import Path

from build_tools import ROOT, notices_of

from site_build.toolchain import EMSCRIPTEN, LIBRARIES, PYODIDE, PYTHON, TOOLS

_COPIES = Path(__file__).with_name("licences")
_EMSCRIPTEN = TOOLS / "lib" / f"emscripten-{EMSCRIPTEN}"
_RUNTIME = _EMSCRIPTEN / "system" / "lib"

_PYODIDE = (
    f"Pyodide {PYODIDE} and its library hiwire. Their sources are at\n"
    f"https://github.com/pyodide/pyodide/tree/{PYODIDE} and https://github.com/pyodide/hiwire"
)
_PYTHON = (
    f"Python {PYTHON}, with Pyodide's patches. Part of its library is compiled to bytecode here"
)
_LICENCES = {
    "The English words": ROOT / "src" / "pegwise" / "core" / "english" / "NOTICE",
    _PYODIDE: _COPIES / "pyodide.txt",
    "StackFrame and error-stack-parser, in Pyodide": _COPIES / "stackframe.txt",
    _PYTHON: TOOLS / "lib" / f"python{PYTHON}" / "LICENSE.txt",
    "Software that Python incorporates": _COPIES / "python-incorporated.txt",
    "libffi, in Python": TOOLS / "include" / "ffi.h",
    "bzip2, in Python": _COPIES / "bzip2.txt",
    "mimalloc, in Python": _RUNTIME / "mimalloc" / "LICENSE",
    f"Emscripten {EMSCRIPTEN}": _EMSCRIPTEN / "LICENSE",
    "musl, in Emscripten": _RUNTIME / "libc" / "musl" / "COPYRIGHT",
    "MiniLZ4, in Emscripten": _EMSCRIPTEN / "third_party" / "mini-lz4.js",
    **{
        f"LLVM's {name}, in Emscripten": _RUNTIME / name / "LICENSE.TXT"
        for name in ("libcxx", "libcxxabi", "libunwind", "compiler-rt")
    },
    "robin_map, in nanobind": LIBRARIES / "nanobind/ext/robin_map/include/tsl/robin_map.h",
}


def write_notices(target: Path) -> None:
    """Writes every licence into one text file, each under the name of its work."""
    from_pypi = sorted(LIBRARIES.glob("*.dist-info/licenses/*"))
    licences = _LICENCES | {path.parents[1].stem: path for path in from_pypi}
    # With a byte-order mark, since a host may not name the encoding of a text file.
    target.write_text(notices_of(licences), encoding="utf-8-sig")
