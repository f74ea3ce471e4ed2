"""The ways to write a mark for each peg."""

import re
from functools import lru_cache

from pegwise.core.feedback import ABSENT, ELSEWHERE, RIGHT

# W and the black and white discs are left out: on a Mastermind board they mean other things.
_USUAL = {
    mark: meaning
    for meaning, marks in [
        (RIGHT, "g 2 🟩 🟢 🟧 green correct"),
        (ELSEWHERE, "y 1 🟨 🟡 🟦 🟪 yellow present"),
        (ABSENT, "- _ . · x b 0 ⬛ ⬜ gray grey absent"),
    ]
    for mark in marks.split()
}
_AROUND = "\"'`()[]{} "


def plain_marks(text: str, own: tuple[str, str] | None) -> str | None:
    """As GY-Y. The marks are all run together or all apart, and only one kind is for absent."""
    meanings = _meanings(own)
    text = text.strip("".join(set(_AROUND) - set(meanings)))
    words = re.split(r"[\s,|'\"]+", text)
    marks = list(text) if len(words) == 1 and text not in meanings else words
    absent = {mark for mark in marks if meanings.get(mark, ABSENT) == ABSENT}
    if own and all(len(mark) == 1 or mark in _USUAL for mark in absent):
        meanings = dict.fromkeys(absent, ABSENT) | meanings
    if len(absent) > 1 or not all(mark in meanings for mark in marks):
        return None
    return "".join(meanings[mark] for mark in marks)


@lru_cache(maxsize=16)
def _meanings(own: tuple[str, str] | None) -> dict[str, str]:
    return dict(zip(own, (RIGHT, ELSEWHERE), strict=True)) if own else _USUAL
