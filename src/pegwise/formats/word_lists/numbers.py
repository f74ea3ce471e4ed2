"""A column of numbers as people write them: 1e-7, 12%, 0,5 or 1,234,567."""

import re
from collections.abc import Sequence

from pegwise.core.cures import Cure
from pegwise.formats.word_lists.reading import ListReading

_PLAIN = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?", re.IGNORECASE)
_SPACED_THOUSANDS = re.compile(r"(?<=\d)[ \u00a0\u202f'\u2019_](?=\d{3}(?!\d))")
_THOUSANDS = {
    ",": re.compile(r"[-+]?[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d*)?"),  # India's 12,34,567 too
    ".": re.compile(r"[-+]?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d*)?"),
}


def number_in(cell: str, point: str) -> float | None:
    """The number in a cell whose decimal sign is `point`, or None if it is no such number."""
    if cell.isdecimal():
        return float(cell)
    text = _SPACED_THOUSANDS.sub("", cell.removesuffix("%").rstrip())
    other = "," if point == "." else "."
    if other in text:
        if not _THOUSANDS[other].fullmatch(text):
            return None
        text = text.replace(other, "")
    if not _PLAIN.fullmatch(text := text.replace(",", ".")):
        return None
    return float(text) / 100 if cell.endswith("%") else float(text)


def is_number(cell: str) -> bool:
    """Whether the cell is a number under either decimal sign."""
    return number_in(cell, ".") is not None or number_in(cell, ",") is not None


def decimal_sign(
    cells: Sequence[tuple[int, str]], reading: ListReading, *, doubts_points: bool
) -> str:
    """The point or the comma, by the first of these lines' cells that shows which it is.

    Raises RulesError if none does, and the choice matters. But 1.234 is taken as it stands, with a
    note, unless `doubts_points`: for a table that a spreadsheet with decimal commas may have saved.
    """
    doubtful = []
    for line, cell in cells:
        if "," in cell or "." in cell:
            signs = [sign for sign in ".," if number_in(cell, sign) is not None]
            if len(signs) == 1:
                return signs[0]
            if signs:
                doubtful.append((line, cell))
    has_commas = {"," in cell for _, cell in doubtful}
    # If all have the same sign, either reading gives them the same shares.
    if not doubtful or (len(doubtful) == len(cells) and len(has_commas) == 1):
        return "."
    line, cell = max(doubtful, key=lambda found: "," in found[1])
    if len(has_commas) == 1 and any(other.isdecimal() and len(other) > 3 for _, other in cells):
        return "," if "," in cell else "."  # the thousands have no sign
    if doubts_points or "," in cell:
        raise reading.error(
            line,
            f"has {cell}, which may be {number_in(cell, '.'):g} or {number_in(cell, ','):g}",
            Cure("Save the numbers with no sign between the thousands, or with more decimals."),
        )
    reading.note(f"Took the point in {cell}, on line {line:,} of {reading.name}, as a decimal one.")
    return "."
