"""What the parts of the reader share: rows of cells, and the record of what they left out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from pegwise.core.cures import Cure
from pegwise.core.errors import RulesError
from pegwise.core.quoting import quoted
from pegwise.core.rules import Role

_NUMBER = re.compile(r"[-+(#]?\.?\d[\d.,:/ -]*(?:[eE][-+]?\d+)?[%)]?")  # or a date
_LETTER, _DIGIT = re.compile(r"[^\W\d_]"), re.compile(r"\d")
SAMPLE = 1000  # lines or entries, which show what all are like


class Row(NamedTuple):
    """A line of the text, in pieces."""

    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        """The cell in a column, which is empty past the end of the row."""
        return self.cells[column] if column < len(self.cells) else ""

    def filled(self) -> list[str]:
        """The cells that are not empty."""
        return [*filter(None, self.cells)]

    def __str__(self) -> str:
        return quoted(" ".join(self.filled()))


@dataclass
class ListReading:
    """One list while it is read."""

    name: str
    text: str
    symbols: frozenset[str]  # those that the options give, if any, case-folded
    pegs: int | None  # likewise
    role: Role | None
    _notes: list[str] = field(default_factory=list)
    _passed_over: list[Row] = field(default_factory=list)

    def is_peg(self, text: str) -> bool:
        """Whether the text could be one peg: a character, or a given symbol."""
        return len(text) == 1 or text.casefold() in self.symbols

    def is_spelled(self, text: str) -> bool:
        """Whether each character is one of the given symbols."""
        return set(text.casefold()) <= self.symbols

    def note(self, text: str) -> None:
        """Record a note for the user."""
        self._notes.append(text)

    def pass_over(self, row: Row) -> None:
        """Record a row that is left out."""
        self._passed_over.append(row)

    def notes(self) -> list[str]:
        """The notes, with one for all that was passed over."""
        if not self._passed_over:
            return self._notes
        first = min(self._passed_over, key=attrgetter("line"))
        # An entry of an array knows only the line where the array starts.
        later = enumerate(self.text.split("\n")[first.line - 1 :], first.line)
        line = next((number for number, text in later if first.cells[0] in text), first.line)
        count = len(self._passed_over)
        more = f", and {count - 1:,} more that are no entries" if count > 1 else ": it is no entry"
        return [*self._notes, f"Passed over {first}, on line {line:,} of {self.name}{more}."]

    def error(self, line: int, cause: str, *cures: Cure) -> RulesError:
        """The error for a line. `cause` follows "line 3"."""
        return RulesError(f"In {self.name}, line {line:,} {cause}.", *cures)


def is_numeric(text: str) -> bool:
    """Whether the text is a number, a share or a date."""
    return bool(_NUMBER.fullmatch(text))


def has_letter(text: str) -> bool:
    """Whether it has a letter of any alphabet."""
    return bool(_LETTER.search(text))


def are_most(verdicts: Sequence[bool]) -> bool:
    """Whether more than half are true."""
    return 2 * sum(verdicts) > len(verdicts)


def are_mostly_words(texts: Sequence[str]) -> bool:
    """Whether half or more have letters and no digit, unlike codes of digits, signs or emoji."""
    # An odd step meets both kinds where words and counts take turns.
    sample = texts[:: len(texts) // SAMPLE // 2 * 2 + 1]
    return 2 * sum(has_letter(text) and not _DIGIT.search(text) for text in sample) >= len(sample)
