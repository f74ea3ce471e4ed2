"""Tells a comment from a turn that has a # in it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from pegwise.formats.transcripts.entries import Place
from pegwise.formats.transcripts.lines import LABEL_WORD, Shape, is_turn, starts_with_date
from pegwise.formats.transcripts.replies import Style

_HASH = re.compile(rf"(\b{LABEL_WORD} ?#\d)|#", re.IGNORECASE)  # but not that of "Guess #3"
_NUMBERED = re.compile(r"#(\d{1,3})(?:\s*[:.)]|\s+-(?=\s)|(?=[\s,;]))[\s,;]*(.*)")
_LIKE_A_TURN = re.compile(r"\W*(\d\d+\W+\S|[A-Z]{3,}\W*\d)")


def has_comments(shape: Shape, style: Style) -> bool:
    return "#" not in "".join((*(shape.symbols or ()), shape.blank or "", *(style.marks or ())))


def uncommented(place: Place, pegs: int | None, shape: Shape, style: Style) -> Iterator[Place]:
    """The parts of a line before its comment. In "#1 1234 1A1B" the # starts a label."""

    def reads(text: str) -> bool:
        return bool(text.strip()) and is_turn(place._replace(text=text), pegs, shape, style)

    if "#" not in (line := place.text):
        yield place
        return
    starts = [mark.start() for mark in _HASH.finditer(line) if not mark[1]]
    if (head := line[: starts[0]] if starts else line).strip():
        yield place._replace(text=head)
    for start, end in pairwise([*starts, len(line)]):
        if not (numbered := _NUMBERED.match(line, start, end)):
            return
        number, rest = numbered.groups()
        if starts_with_date(rest):
            return
        # A garbled turn must be refused, but "#123 1 0" is a whole turn that was struck out.
        is_garbled = not head.strip() and _LIKE_A_TURN.match(rest)
        if not (reads(rest) or (is_garbled and not reads(line[start + 1 : end]))):
            return
        yield place._replace(text=f"#{number}: {rest}")
