"""A turn as found in the text, before the rules are known."""

from typing import NamedTuple

from pegwise.core.errors import Cure, TranscriptError, on_line, quoted
from pegwise.formats.transcripts.replies import Said

MANY_GAMES = Cure("For many games, use {}.", "each_line")


class Place(NamedTuple):
    unit: str  # "Line", or "Turn" in JSON
    number: int
    text: str

    def error(self, problem: str, *cures: Cure) -> TranscriptError:
        cause = f"{quoted(self.text.strip())}:\n{problem}"
        if self.unit == "Line":
            return on_line(TranscriptError(cause, *cures), self.number)
        return TranscriptError(f"{self.unit} {self.number}, {cause}", *cures)


class Entry(NamedTuple):
    place: Place
    code: str
    said: Said
    may_lack_zeros: bool = False  # it is from a spreadsheet's cell
