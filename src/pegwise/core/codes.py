"""Codes as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pegwise.core.errors import CodeError
from pegwise.core.quoting import quoted

Code = bytes
"""A code inside the package: one byte per peg, each the place of a symbol in the rules."""

CodeLike = str | Sequence[str] | Sequence[int]
"""A code as a caller gives it: its text, or its symbols one by one."""

# Normalising sorts the accents on a letter, in quadratic time, so a pile of them goes in pieces.
_PILE = re.compile(r"([^\w\x00-\x7f]{64})")
_EMOJI_STYLE = "\ufe0f"  # invisible, and keyboards add it to some symbols
_JAMO = re.compile("[\u1100-\u11ff]")  # Korean letters, of the kind that join into syllables
_SYLLABLES = re.compile("[\uac00-\ud7a3]+")


class Reply(NamedTuple):
    """Right symbols in the right place, and right symbols in another place."""

    black: int
    white: int


def tidy(text: str) -> str:
    """The text in one spelling for all that look the same."""
    if text.isascii():
        return text
    pieces = [unicodedata.normalize("NFC", piece) for piece in _PILE.split(text)]
    return "".join(pieces).replace(_EMOJI_STYLE, "")


def has_jamo(text: str) -> bool:
    """Whether the text has Korean letters that are not joined into syllables."""
    return not text.isascii() and bool(_JAMO.search(text))


def in_jamo(text: str) -> str:
    """The text with each Korean syllable as its letters, which `tidy` joins."""
    return _SYLLABLES.sub(lambda found: unicodedata.normalize("NFD", found[0]), text)


def split_code(code: CodeLike) -> list[str]:
    """The symbols of a code that is run together, or split by spaces or commas."""
    if isinstance(code, str):
        words = tidy(code).replace(",", " ").split()
        return list(words[0]) if len(words) == 1 and "," not in code else words
    if not isinstance(code, Iterable):
        raise CodeError(f"A code is a string such as '0042', not {quoted(code)}.")
    return [tidy(str(symbol)) for symbol in code]


def codes_in(joined: bytes, pegs: int) -> list[Code]:
    """The codes that are stored end to end."""
    return [joined[at : at + pegs] for at in range(0, len(joined), pegs)]


def code_bits(code: Code) -> tuple[int, int]:
    """A code as two sets of bits: one for each (symbol, peg), and one for each (symbol, nth use).

    Two codes have as many bits in common as they have blacks, and blacks plus whites.
    """
    pegs = len(code)
    placed = used = 0
    for peg, symbol in enumerate(code):
        first = 1 << symbol * pegs
        placed |= first << peg
        used |= used + first
    return placed, used
