"""Says what was passed over, and what was joined."""

import re
from collections.abc import Iterator, Sequence

from pegwise.core.grammar import counted
from pegwise.core.quoting import quoted
from pegwise.formats.transcripts.prose.pairing import ProseTurn
from pegwise.formats.transcripts.prose.scanner import Aside
from pegwise.formats.transcripts.replies.kinds import Kind

_LINES_LISTED = 8


def notes_on_passed(
    passed: Sequence[Aside | ProseTurn], turns: Sequence[ProseTurn]
) -> Iterator[str]:
    """Notes on the lines and the words that were passed over."""
    repeats = {piece for piece in passed if isinstance(piece, ProseTurn)}
    of_turns = {line for turn in turns if turn not in repeats for line in turn.lines}
    lines, words = set(), dict[int, str]()
    for piece in passed:
        line = (piece.guess if isinstance(piece, ProseTurn) else piece).place.number
        if line not in of_turns:
            lines.add(line)
        elif isinstance(piece, ProseTurn):
            words.setdefault(line, piece.guess.code)
        elif piece.passage.is_wordy:
            words.setdefault(line, piece.text.strip())
    if lines:
        listed = ", ".join(map(str, sorted(lines)[:_LINES_LISTED]))
        more = ", ..." if len(lines) > _LINES_LISTED else "."
        yield f"Passed over {counted(len(lines), 'line')} with no new turn: {listed}{more}"
    if words:
        sample = quoted(words[min(words)], 40)
        yield f"Passed over some of the words on {counted(len(words), 'line')}, as in {sample}."


def notes_on_players(gaps: Sequence[Sequence[Aside]], turns: Sequence[ProseTurn]) -> Iterator[str]:
    """A note if two players' names take turns before the guesses."""
    leads = (gap[-1].text for gap in gaps[: len(turns)] if gap and gap[-1].leads)
    names = [" ".join(re.findall(r"[^\W\d_]+", lead[-40:])) for lead in leads]
    if len(names) > 3 and all(names) and names[0] != names[1] and names[2:] == names[:-2]:
        both = f"{quoted(names[0])} and {quoted(names[1])}"
        yield f"The guesses alternate between {both}, and are all read as one game."


def notes_on_parts(turns: Sequence[ProseTurn]) -> Iterator[str]:
    """Notes on replies that were put together from parts.

    Two halves may be what is left of two turns, unless every reply is set out so.
    """
    telling = Kind.AMOUNT + Kind.MARK
    replies = [[part for part in turn.parts if part.tells(telling)] for turn in turns]
    is_regular = len(replies) > 1 and len(set(map(len, replies))) == 1
    for parts in filter(None, replies):
        lines = sorted(part.place.number for part in parts)
        if len(parts) > 1 and not is_regular:
            yield f"Lines {lines[0]} to {lines[-1]} are read as one reply."
        elif parts[0].passage.has_two_sentences:
            yield f"Line {lines[0]}: two sentences are read as one reply."
