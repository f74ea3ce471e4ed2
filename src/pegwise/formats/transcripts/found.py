"""What is found in a text before the rules are known: its turns, or a refusal."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NamedTuple

from pegwise.core.cures import COMMAND, Cure, Naming
from pegwise.core.errors import Caution, TranscriptError, cause_of, on_line, with_guesses
from pegwise.core.quoting import quoted
from pegwise.formats.transcripts.replies.shapes import reply_shape
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.replies.written import WrittenReply
from pegwise.records.turns import MAX_TURNS, too_many_turns

MANY_GAMES = Cure("For many games, use {}.", "each_line")
WHOLE_LOG = Cure("{} reads a whole file of results.", "grade", COMMAND)

Note = str | Caution


def worded_notes(notes: Iterable[Note], naming: Naming) -> list[str]:
    """The notes as text, with their cures as the front end names them."""
    return [n if isinstance(n, str) else cause_of(n, naming).replace("\n", " ") for n in notes]


class Place(NamedTuple):
    """A line of the text, or a turn of its JSON."""

    unit: Literal["Line", "Turn"]
    number: int
    text: Any  # in JSON, the turn itself

    @property
    def as_a_comment(self) -> Note:
        """The note that says it was passed over."""
        return f"Line {self.number} starts with #, so it is taken for a comment."

    def error(self, problem: str, *cures: Cure) -> TranscriptError:
        """An error that names and quotes it."""
        if self.unit == "Turn":
            cause = f"Turn {self.number}, {quoted(repr(self.text))}:\n{problem}"
            return TranscriptError(cause, *cures)
        cause = f"{quoted(self.text.strip())}:\n{problem}"
        return on_line(TranscriptError(cause, *cures), self.number)


class FoundTurn(NamedTuple):
    """A guess as it is spelled, and its reply."""

    place: Place
    code: str
    reply: WrittenReply
    may_lack_zeros: bool = False  # it is from a spreadsheet's cell


def stand_in_for(code: str, place: Place | None = None) -> FoundTurn:
    """A turn by which a code has a say in the rules. Any reply will do for that."""
    nowhere = Place("Line", 0, code)  # an error then names no line
    return FoundTurn(place or nowhere, code, WrittenReply((0, 0), "fields"))


class Reading(NamedTuple):
    """The turns that a text is taken to hold."""

    turns: list[FoundTurn]
    notes: list[Note]
    secret: str | None = None  # if JSON names it


class Refusal(NamedTuple):
    """Why a text is no game, with as much of one as was read."""

    error: TranscriptError
    turns: Sequence[tuple[str, WrittenReply | None]] = ()  # each guess, and its reply if understood
    before_fault: int = 0  # how many of them stand before the fault
    style: Style = Style()  # that they were read in

    @property
    def guesses(self) -> tuple[str, ...]:
        """The guesses that were found."""
        return tuple(code.rstrip(",") for code, _ in self.turns)

    @property
    def reply_count(self) -> int:
        """How many replies were understood. Of two refusals, the one with more says more."""
        return sum(reply is not None for _, reply in self.turns)

    def as_error(self) -> TranscriptError:
        """The error, with the guesses and a word on the turns that stand before the fault."""
        write, turns = reply_shape(self.style).write, self.turns[: self.before_fault]
        pairs = zip(self.guesses, turns, strict=False)
        understood = [f"{guess} {write(reply, self.style)}" for guess, (_, reply) in pairs if reply]
        return with_guesses(self.error, self.guesses, understood)


Unanswered = tuple[Place, str, Callable[[], WrittenReply]]
"""A guess, and the way to read its reply."""


def read_replies(
    guesses: Iterable[Unanswered], style: Style, notes: list[Note], *, from_cells: bool = False
) -> Reading | Refusal:
    """The guesses with their replies. A bad reply does not stop the search for guesses."""
    # A refusal shares the list `found`, and so has the guesses after its fault too.
    turns, found, faults = [], list[tuple[str, WrittenReply | None]](), []
    try:
        for place, code, read in guesses:
            if len(found) == MAX_TURNS:
                raise too_many_turns()
            try:
                turns.append(FoundTurn(place, code, read(), from_cells))
                found.append((code, turns[-1].reply))
            except TranscriptError as error:
                faults.append(Refusal(error, found, len(found), style))
                found.append((code, None))
    except TranscriptError as error:
        faults.append(Refusal(error, found, len(found), style))
    return faults[0] if faults else Reading(turns, notes)
