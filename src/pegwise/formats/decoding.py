"""Bytes to text, however it was saved."""

import io
import math
from collections.abc import Iterator

from pegwise.core.errors import FileError

# Latin-1 takes the few bytes that Windows-1252 lacks, as in a remark in another code page.
_ENCODINGS = "utf_8 utf_16 utf_16_le utf_16_be utf_32 cp1252 latin_1"


def _encoding_of(data: bytes) -> str:
    from charset_normalizer import from_bytes

    readings = from_bytes(data, cp_isolation=_ENCODINGS.split(), threshold=math.inf)
    # The library's own order suits prose, and takes a row of emoji pegs for Chinese.
    return max(readings, key=lambda r: (_ascii_share(str(r)), r.encoding != "latin_1")).encoding


def _ascii_share(text: str) -> float:
    return (len(text.encode("ascii", "ignore")) - 2 * text.count("\0")) / max(1, len(text))


def decode(data: bytes, name: str) -> str:
    """The text, with no byte-order mark and with plain line ends."""
    text = data.decode(_encoding_of(data))
    if "\0" in text:
        raise FileError(f"{name} is not a text file. Save it as plain text, CSV or JSON.")
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def stream_lines(stream: io.BufferedReader, longest: int) -> Iterator[str | None]:
    """Each line as it arrives, or None for one that is too long to hold."""
    if not (start := stream.peek()):
        return
    encoding = _encoding_of(_whole_characters(start))
    text = io.TextIOWrapper(stream, encoding, errors="replace")
    while line := text.readline(longest + 1):
        if len(line) <= longest:
            yield line.lstrip("\ufeff").rstrip("\x1a")
            continue
        while line and not line.endswith("\n"):
            line = text.readline(longest)
        yield None


def _whole_characters(start: bytes) -> bytes:
    """No encoding has a character that goes on after four aligned ASCII bytes."""
    ends = range(len(start) // 4 * 4, 0, -4)
    return next((start[:end] for end in ends if start[end - 4 : end].isascii()), start)
