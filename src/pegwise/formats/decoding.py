"""Bytes to text, however it was saved."""

import io
import math
import os
import re
import stat
from collections.abc import Iterator
from typing import TYPE_CHECKING

from pegwise.core.errors import FileError

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

LARGEST_READ_WHOLE = 100 * 2**20  # bytes; a larger file is streamed, like a pipe

_BAD_BYTE = re.compile(r"[\0\udc80-\udcff]")  # as "surrogateescape" marks them


def decode(data: bytes, name: str) -> str:
    """The text, with no byte-order mark and with plain line ends."""
    text = str(_verdict(data, name))
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def decode_lines(stream: io.BufferedReader, name: str, longest: int) -> Iterator[str | None]:
    """Each line, or None for one that has more than `longest` characters.

    A pipe or a very large file must be UTF-8, since its lines are wanted before its end is seen.
    """
    encoding, size = "utf_8", size_of(stream)
    if size is not None and size <= LARGEST_READ_WHOLE:
        start = stream.tell()
        encoding = _verdict(stream.read(), name).encoding
        stream.seek(start)
    # A strict decoder fails on a whole block, and cannot tell the line.
    text = io.TextIOWrapper(stream, encoding, errors="surrogateescape")
    try:
        yield from _lines(text, name, longest)
    finally:
        if not text.closed:
            text.detach()  # or it would close the caller's stream


def size_of(stream: io.BufferedReader) -> int | None:
    """The size in bytes of an ordinary file. None for any other stream, such as a pipe."""
    try:
        status = os.fstat(stream.fileno())
    except io.UnsupportedOperation:
        return None
    return status.st_size if stat.S_ISREG(status.st_mode) else None


def _verdict(data: bytes, name: str) -> "CharsetMatch":
    """The encoding that the library finds, with the text. Raises FileError if it finds none."""
    from charset_normalizer import from_bytes

    verdict = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"],
        preemptive_behaviour=False,
        # The library's measure of mess suits prose. It takes "5084 ⚫⚫⚪" in UTF-8 for
        # Windows-1252, and refuses a list of accented words. So it gets next to nothing to
        # measure, and goes by the byte-order mark and by what decodes without a fault.
        steps=1,
        chunk_size=1,
        threshold=math.inf,
    ).best()
    if verdict is None or "\0" in str(verdict):
        raise FileError(f"{name} is not a text file in a known encoding. Save it as UTF-8 text.")
    return verdict


def _lines(text: io.TextIOWrapper, name: str, longest: int) -> Iterator[str | None]:
    """The lines as `decode_lines` yields them. Raises FileError at a byte that did not decode."""
    number = 0
    while line := text.readline(longest + 1):
        number += 1
        if _BAD_BYTE.search(line):
            raise FileError(f"{name} is not UTF-8 text on line {number}. Save it as UTF-8.")
        if len(line) <= longest:
            yield line.lstrip("\ufeff").rstrip("\x1a")
            continue
        while line and not line.endswith("\n"):
            line = text.readline(longest)
        yield None
