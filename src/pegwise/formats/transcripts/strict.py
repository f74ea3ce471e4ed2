"""The quick way through the commonest text: only codes run together, each with its reply."""

import re
from collections.abc import Callable
from functools import lru_cache

from pegwise.formats.transcripts.entries import Entry, Place
from pegwise.formats.transcripts.guesses import Shape, letter_pattern
from pegwise.formats.transcripts.replies.any_feedback import read_reply
from pegwise.formats.transcripts.replies.said import Said
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.vocabulary import vocabulary
from pegwise.records.turns import MAX_TURNS

_LONGEST_TURN = 100

_Turn = tuple[str, Said]


def strict_entries(text: str, pegs: int | None, shape: Shape, style: Style) -> list[Entry] | None:
    """What the full reader would find, or None if the text is of another form."""
    if len(text) > _LONGEST_TURN * MAX_TURNS:
        return None
    read, entries = _turn_reader(pegs, shape, style), []
    for number, line in enumerate(text.rstrip().split("\n"), 1):
        place = Place("Line", number, line)
        for written in line.split(";"):
            pieces = written.split(",")
            turns = [read(written) if len(pieces) < 4 else None]
            if not turns[0] and len(pieces) > 1 and read(pieces[0]):
                turns = [turn if turn and turn[1].is_whole else None for turn in map(read, pieces)]
            for turn in turns:
                if not turn or len(turn[0]) != (pegs := pegs or len(turn[0])):
                    return None
                entries.append(Entry(place, turn[0], turn[1]))
    return entries if len(entries) <= MAX_TURNS else None


@lru_cache(maxsize=16)
def _turn_reader(pegs: int | None, shape: Shape, style: Style) -> Callable[[str], _Turn | None]:
    symbol = rf"(?:(?=[a-z0-9]){letter_pattern(shape)})"
    # A reply may touch its guess if the peg count or the first digit shows where it starts.
    code = (
        f"{symbol}{{{pegs}}}" if (pegs or 0) > 2 else rf"(?:(?!\d){symbol}){{3,}}+|{symbol}{{3,}}+"
    )
    pattern = re.compile(rf" *({code})([ \t:,][^#\r]*|[0-9][a-z0-9]*)", re.IGNORECASE | re.ASCII)
    replies = lru_cache(maxsize=1024)(lambda text, count: _reply(text, style, count))

    def read(written: str) -> _Turn | None:
        if len(written) > _LONGEST_TURN or not (turn := pattern.fullmatch(written)):
            return None
        code, reply = turn.groups()
        if code.isalpha() and (style.marks or _is_spoken(code.lower())):
            return None
        said = replies(reply, len(code))
        return said and (code, said)

    return read


def _reply(text: str, style: Style, pegs: int) -> Said | None:
    head, comma, _ = text.rpartition(",")
    if comma and (sooner := read_reply(head, style, pegs)) and sooner.is_whole:
        return None  # the comma ends the turn
    said = read_reply(text, style, pegs)
    return said if said and (said.is_whole or not comma) else None


def _is_spoken(word: str) -> bool:
    """Whether it could be a label, a column's name or more of the reply before it."""
    return word in vocabulary("en").words or not word.strip("bwc")
