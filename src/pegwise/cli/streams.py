"""The process's standard streams, made safe to use however they were left."""

import io
import os
import sys
from contextlib import suppress
from typing import Any, cast

from pegwise.core.errors import FileError
from pegwise.platform.streams import encoding_for, take_as_terminal, write_some

STANDARD_INPUT = "Standard input"  # as a message starts

_closed: set[int] = set()


class _Stream(io.RawIOBase):
    """A standard stream for output."""

    def __init__(self, descriptor: int) -> None:
        # `open`, and not FileIO, since a Windows console takes Unicode only through its own class.
        self._raw = open(descriptor, "wb", buffering=0, closefd=False)  # noqa: SIM115
        self._is_terminal = take_as_terminal(descriptor)

    def fileno(self) -> int:
        return self._raw.fileno()

    def isatty(self) -> bool:
        return self._is_terminal

    def writable(self) -> bool:
        return True


class _Output(_Stream):
    """Standard output, which names itself in its errors. After one, it drops the rest."""

    has_failed = False

    def write(self, data: Any) -> int:
        if self.has_failed:
            return len(data)
        try:
            return write_some(self._raw, data)
        except OSError as error:
            self.has_failed = True
            cause = "it is closed" if self.fileno() in _closed else str(error.strerror).lower()
            raise OSError(error.errno, f"Cannot write to standard output: {cause}") from None


class _Remarks(_Stream):
    """Standard error, which never fails: a note that cannot be shown must not cost the answer."""

    def write(self, data: Any) -> int:
        with suppress(OSError):
            return write_some(self._raw, data)
        return len(data)


def prepare_streams() -> None:
    """Replace standard output and error with the safe ones, and plug any stream that is closed."""
    for descriptor, stream in enumerate((sys.stdin, sys.stdout, sys.stderr)):
        if stream is None:
            # Opened the wrong way round, it still fails, and no file can take its number.
            os.dup2(os.open(os.devnull, os.O_RDONLY if descriptor else os.O_WRONLY), descriptor)
            _closed.add(descriptor)
    sys.stdout = _as_text(_Output(1), sys.stdout)
    sys.stderr = _as_text(_Remarks(2), sys.stderr)


def _as_text(raw: _Stream, old: Any) -> io.TextIOWrapper:
    """A text stream on the raw one, with the encoding and the buffering of the old one."""
    # Always with a buffer: without one, Python ignores a write that was cut short.
    return io.TextIOWrapper(
        io.BufferedWriter(raw),
        encoding_for(old),
        "backslashreplace",
        newline="\n",  # as in the files that Pegwise writes, on every system
        line_buffering=bool(old and (old.line_buffering or old.write_through)),
    )


def standard_input() -> io.BufferedReader:
    """The bytes of standard input. Raises FileError if it is closed."""
    if sys.stdin is None:
        raise FileError("Cannot read standard input: it is closed.")
    return cast(io.BufferedReader, sys.stdin.buffer)
