"""A turn as found in the text, before the rules are known."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from pegwise.core.cures import COMMAND, Cure
from pegwise.core.errors import Caution, TranscriptError, on_line, with_guesses
from pegwise.core.quoting import quoted
from pegwise.formats.transcripts.replies.any_feedback import write_said
from pegwise.formats.transcripts.replies.said import Said
from pegwise.formats.transcripts.replies.style import Style
from pegwise.records.turns import MAX_TURNS, too_many_turns

MANY_GAMES = Cure("For many games, use {}.", "each_line")
WHOLE_LOG = Cure("{} reads a whole file of results.", "grade", COMMAND)

Note = str | Caution


class Place(NamedTuple):
    unit: str  # "Line", or "Turn" in JSON
    number: int
    text: Any  # in JSON, the turn itself

    @property
    def as_a_comment(self) -> Note:
        return f"Line {self.number} starts with #, so it is taken for a comment."

    def error(self, problem: str, *cures: Cure) -> TranscriptError:
        text = self.text.strip() if self.unit == "Line" else repr(self.text)
        cause = f"{quoted(text)}:\n{problem}"
        if self.unit == "Line":
            return on_line(TranscriptError(cause, *cures), self.number)
        return TranscriptError(f"{self.unit} {self.number}, {cause}", *cures)


class Entry(NamedTuple):
    place: Place
    code: str
    said: Said
    may_lack_zeros: bool = False  # it is from a spreadsheet's cell


class Reading(NamedTuple):
    entries: list[Entry]
    notes: list[Note]


Unanswered = tuple[Place, str, Callable[[], Said]]  # a guess, and the way to read its reply


def gathered(turns: Iterable[Unanswered], style: Style, *, from_cells: bool = False) -> list[Entry]:
    """A bad reply does not stop the search for guesses."""
    entries, found, faults = [], list[tuple[str, Said | None]](), []
    try:
        for place, code, read in turns:
            if len(found) == MAX_TURNS:
                raise too_many_turns()
            try:
                entries.append(Entry(place, code, read(), from_cells))
                found.append((code, entries[-1].said))
            except TranscriptError as error:
                faults.append((error, len(found)))
                found.append((code, None))
    except TranscriptError as error:
        faults.append((error, len(found)))
    if faults:
        raise refusal(faults[0][0], found, style, faults[0][1])
    return entries


def refusal(
    error: TranscriptError, turns: Iterable[tuple[str, Said | None]], style: Style, understood: int
) -> TranscriptError:
    """The error, with all the turns that were found. So many of them stand before the fault."""
    written = [(code.rstrip(","), said and write_said(said, style)) for code, said in turns]
    return with_guesses(error, written, understood)
