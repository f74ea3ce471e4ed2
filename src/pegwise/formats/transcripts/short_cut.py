"""The quick way through the commonest text: only codes run together, each with its reply.

It finds just what `free_text.py` would. Without it, checking a long log takes half as long again.
"""

import re
from collections.abc import Callable
from functools import lru_cache

from pegwise.formats.transcripts.found import FoundTurn, Place
from pegwise.formats.transcripts.guesses import GuessShape, letter_pattern
from pegwise.formats.transcripts.replies.any_feedback import read_reply
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.replies.written import WrittenReply
from pegwise.formats.transcripts.vocabulary import vocabulary
from pegwise.records.turns import MAX_TURNS

_LONGEST_TURN = 100

_Turn = tuple[str, WrittenReply]


def commonest_turns(text: str, shape: GuessShape, style: Style) -> list[FoundTurn] | None:
    """The turns, or None if the text is of any other form."""
    if len(text) > _LONGEST_TURN * MAX_TURNS:
        return None
    read, pegs, found = _turn_reader(shape, style), shape.given_pegs, []
    for number, line in enumerate(text.rstrip().split("\n"), 1):
        place = Place("Line", number, line)
        for written in line.split(";"):
            turns = [read(written) if written.count(",") < 3 else None]
            if not turns[0] and len(pieces := written.split(",")) > 1 and read(pieces[0]):
                turns = [turn if turn and turn[1].is_whole else None for turn in map(read, pieces)]
            for turn in turns:
                if not turn or len(turn[0]) != (pegs := pegs or len(turn[0])):
                    return None
                found.append(FoundTurn(place, turn[0], turn[1]))
    return found if len(found) <= MAX_TURNS else None


@lru_cache(maxsize=16)
def _turn_reader(shape: GuessShape, style: Style) -> Callable[[str], _Turn | None]:
    """A function that reads the text of one turn."""
    symbol, pegs = rf"(?:(?=[a-z0-9]){letter_pattern(shape)})", shape.given_pegs
    # A reply may touch its guess if the peg count or the first digit shows where it starts.
    code = (
        f"{symbol}{{{pegs}}}" if (pegs or 0) > 2 else rf"(?:(?!\d){symbol}){{3,}}+|{symbol}{{3,}}+"
    )
    pattern = re.compile(rf" *({code})([ \t:,][^#\r]*|[0-9][a-z0-9]*)", re.IGNORECASE | re.ASCII)
    replies = lru_cache(maxsize=1024)(lambda text, count: _reply(text, style, count))
    words = vocabulary("en").words

    def read(written: str) -> _Turn | None:
        if len(written) > _LONGEST_TURN or not (turn := pattern.fullmatch(written)):
            return None
        code, rest = turn.groups()
        # A word could be a label, a column's name or more of the reply before it.
        if code.isalpha() and (style.marks or code.lower() in words or not code.strip("bwcBWC")):
            return None
        reply = replies(rest, len(code))
        return (code, reply) if reply else None

    return read


def _reply(text: str, style: Style, pegs: int) -> WrittenReply | None:
    """The reply, unless a comma in it could also end the turn."""
    head, comma, _ = text.rpartition(",")
    if comma and (sooner := read_reply(head, style, pegs)) and sooner.is_whole:
        return None  # the comma ends the turn
    reply = read_reply(text, style, pegs)
    return reply if reply and (reply.is_whole or not comma) else None
