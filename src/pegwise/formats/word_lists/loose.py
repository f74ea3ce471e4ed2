"""The entries of a list that has no columns: one a line, or many."""

import re
from collections import Counter
from collections.abc import Sequence

from pegwise.core.cures import Cure
from pegwise.core.quoting import quoted
from pegwise.core.word_lists import require_few_entries
from pegwise.formats.word_lists.headings import without_heading
from pegwise.formats.word_lists.reading import (
    ListReading,
    Row,
    are_most,
    are_mostly_words,
    has_letter,
    is_numeric,
)

_PUNCTUATION = re.compile(r'["()\[\]{}<>=!?:]')  # of prose or a program, and never of a word
_FEWEST_ROWS = 3  # that show what a list's lines are like


def loose_entries(rows: Sequence[Row], reading: ListReading) -> list[str]:
    """Each piece of each row, but for titles, phrases and numbers that stand among words."""
    rows = [Row(row.line, " ".join(row.cells).split()) for row in rows]
    has_pattern = len(rows) >= _FEWEST_ROWS
    is_one_a_line = has_pattern and are_most([len(row.cells) == 1 for row in rows])
    usual = [row for row in rows if len(row.cells) == 1] if is_one_a_line else rows
    pieces = [piece for row in usual for piece in row.cells]
    require_few_entries(reading.name, len(pieces))
    if not pieces:
        return []
    is_of_words = are_mostly_words(pieces)
    [(length, _)] = Counter(map(len, pieces)).most_common(1)
    is_even = has_pattern and are_most([set(map(len, row.cells)) == {length} for row in rows])
    kept: list[Row] = []
    for row in rows:
        may_be_a_title = is_one_a_line or (is_even and not kept)
        if row.cells[-1].endswith(":") or (may_be_a_title and _is_prose(row, length, reading)):
            reading.pass_over(row)
        else:
            kept.append(_words_of(row, reading) if is_of_words else row)
    kept = [row for row in kept if row.cells]
    if is_one_a_line and (crowded := next((row for row in kept if len(row.cells) > 1), None)):
        reading.note(f"Took each word of {crowded}, on line {crowded.line:,} of {reading.name}.")
    entries = [piece for row in kept for piece in row.cells]
    if len(kept) > 1 and len(kept[0].cells) == len(kept[-1].cells) == 1:
        return without_heading(entries, kept[0].line, reading)
    return entries


def _is_prose(row: Row, length: int, reading: ListReading) -> bool:
    """Whether a row is a title or a phrase, where entries mostly have this length."""
    if len(row.cells) == 1:
        return False
    if any(_is_punctuated(piece, reading) for piece in row.cells):
        return True
    return 2 * sum(len(piece) == length for piece in row.cells) <= len(row.cells)


def _is_punctuated(piece: str, reading: ListReading) -> bool:
    """Whether the piece has punctuation that the given symbols do not explain."""
    return bool(_PUNCTUATION.search(piece)) and not reading.is_spelled(piece)


def _words_of(row: Row, reading: ListReading) -> Row:
    """The row without its numbers, its rules of dashes or stars, and a heading in brackets."""
    words = []
    for piece in row.cells:
        if len(row.cells) > 1 and not is_numeric(piece) and _is_punctuated(piece, reading):
            raise reading.error(
                row.line,
                f"holds {quoted(piece)}, which is no word",
                Cure("If the line is a remark, put # before it."),
            )
        if (has_letter(piece) and not _is_punctuated(piece, reading)) or reading.is_spelled(piece):
            words.append(piece)
        else:
            reading.pass_over(Row(row.line, [piece]))
    return Row(row.line, words)
