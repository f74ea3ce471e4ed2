"""The ways to write a mark for each peg."""

import json
import re
from functools import lru_cache

from pegwise.core.feedback import ABSENT, ELSEWHERE, RIGHT
from pegwise.formats.transcripts.vocabulary import phrases_of

SQUARES = "🟩🟨⬛⬜🟧🟦"
SQUARE_ROW = re.compile(f"[{SQUARES}](?: ?[{SQUARES}])+")
_SQUARE_NAMES = "green", "yellow", "black", "white", "orange", "blue"
_SHORTCODE = re.compile(f":(?:large_)?({'|'.join(_SQUARE_NAMES)})(?:_large)?_square:")
_ESCAPED = {json.dumps(square).strip('"'): square for square in SQUARES}

# Right, elsewhere and absent. W and a board's discs are left out: there they mean other things.
PEG_NOTATIONS = {"marks": "GY-", "digits": "210", "squares": "🟩🟨⬛"}
_MORE = "🟢🟧", "🟡🟦🟪", "_.·xb⬜"
_MEANINGS = RIGHT, ELSEWHERE, ABSENT
_AROUND = "\"'`()[]{} "


def with_squares(text: str) -> str:
    """The text with a square for each name such as :green_square:, as a chat copies them.

    JSON's escapes for the squares are undone too, so that they are seen before it is decoded.
    """
    for escape, square in _ESCAPED.items() if "\\u" in text else ():
        text = text.replace(escape, square)
    return _SHORTCODE.sub(lambda name: SQUARES[_SQUARE_NAMES.index(name[1])], text)


def write_peg_marks(marks: str, notation: str) -> str:
    """Marks such as GY-Y, in one of the PEG_NOTATIONS."""
    return marks.translate(str.maketrans("".join(_MEANINGS), PEG_NOTATIONS[notation]))


def read_peg_marks(text: str, own: tuple[str, str] | None) -> str | None:
    """The text as marks such as GY-Y, or None. `own` has the user's for right and elsewhere.

    The marks are all run together or all apart, and only one kind is for absent.
    """
    meanings = _meanings(own)
    text = text.casefold().strip("".join(set(_AROUND) - set(meanings)))
    words = re.split(r"[\s,|'\"]+", text)
    marks = list(text) if len(words) == 1 and text not in meanings else words
    absent = {mark for mark in marks if meanings.get(mark, ABSENT) == ABSENT}
    if own and all(len(mark) == 1 or mark in _meanings(None) for mark in absent):
        meanings = dict.fromkeys(absent, ABSENT) | meanings
    if len(absent) > 1 or not all(mark in meanings for mark in marks):
        return None
    return "".join(meanings[mark] for mark in marks)


@lru_cache(maxsize=16)
def _meanings(own: tuple[str, str] | None) -> dict[str, str]:
    """What each mark means."""
    if own:
        return dict(zip(own, _MEANINGS, strict=False))
    words = [phrases_of("en")[f"mark {name}"] for name in ("right", "elsewhere", "absent")]
    return {
        mark.casefold(): meaning
        for row in (*PEG_NOTATIONS.values(), _MORE, words)
        for meaning, marks in zip(_MEANINGS, row, strict=True)
        for mark in marks
    }
