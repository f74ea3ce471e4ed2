"""The first step: a text without the characters that only get in the way."""

import re
from functools import lru_cache

from pegwise.core.codes import has_jamo, in_jamo, tidy
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Rules
from pegwise.formats.transcripts.guesses import GuessShape
from pegwise.formats.transcripts.replies.peg_marks import with_squares

_TERMINAL_STYLE = re.compile(r"\x1b\[[\d;]*[mK]")  # in the saved output of a program

# What word processors and East Asian keyboards put in place of plain characters.
_LOOKALIKES = {
    **{0xFEE0 + plain: chr(plain) for plain in range(0x21, 0x7F)},
    **dict.fromkeys([0xA0, 0x3000, 0x202F, *range(0x2000, 0x200B)], " "),
    **dict.fromkeys([*range(0x200B, 0x2010), 0x2060, 0xFEFF, 0xAD, 0x20E3], ""),
    **dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-"),
    **dict.fromkeys([0x2018, 0x2019], "'"),
    **dict.fromkeys([0x201C, 0x201D], '"'),
    0x3001: ",",
}


def cleaned(text: str, given: Rules | RuleChoices, shape: GuessShape) -> str:
    """The text with no terminal styles, and with its characters as the symbols have them."""
    text = with_squares(_TERMINAL_STYLE.sub("", text))
    if text.isascii():
        return text
    text = tidy(text).translate(_lookalikes(shape))
    listed = given.shape_of_lists[1] if isinstance(given, RuleChoices) and given.lists else ()
    return in_jamo(text) if has_jamo("".join(shape.symbols or listed)) else text


@lru_cache(maxsize=16)
def _lookalikes(shape: GuessShape) -> dict[int, str]:
    """Those that are no symbols of the game."""
    own = "".join(shape.alphabet)
    return {odd: plain for odd, plain in _LOOKALIKES.items() if chr(odd) not in own}
