"""The entries of a list whose lines may also hold counts, dates or meanings."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from pegwise.core.cures import Cure
from pegwise.formats.word_lists.headings import columns_named, is_total
from pegwise.formats.word_lists.loose import loose_entries
from pegwise.formats.word_lists.reading import (
    SAMPLE,
    ListReading,
    Row,
    are_most,
    are_mostly_words,
    is_numeric,
)

_MOST_TITLES = 20


def entries_in(rows: Sequence[Row], reading: ListReading, *, by_spaces: bool) -> list[str]:
    """The words of a table's column; or, if the rows are no table, all their pieces.

    `by_spaces` says that only white space parts the cells, which any list of words may do.
    """
    if len(rows) < 2 or all(len(row.filled()) == 1 for row in rows):
        return loose_entries(rows, reading)
    sample = rows[:: len(rows) // SAMPLE + 1]
    [(width, count)] = Counter(len(row.cells) for row in reversed(sample)).most_common(1)
    is_regular = 2 * count > len(sample)
    if by_spaces and width > 1 and _start_with_their_words(sample):
        return _entries_in_columns([0], rows, reading, None)
    if by_spaces and (width == 1 or not is_regular):
        return loose_entries(rows, reading)
    numbers = _columns_of_numbers(sample, width)
    start = _start_of_data(rows, numbers, width, by_spaces)
    if not (is_regular or numbers or start):
        return loose_entries(rows, reading)
    header = rows[start - 1].cells if start else []
    if by_spaces and len(header) != width:
        header = []
    body = [row for row in rows[start:] if not by_spaces or len(row.cells) == width]
    columns = columns_named(header) or likeliest_columns(body[:SAMPLE], numbers, width)
    # Columns that are all words, or all numbers, are only a way to lay out entries.
    if not (header or numbers) and (len(columns) == width or (by_spaces and not columns)):
        return loose_entries(rows, reading)
    if not columns and len(numbers) == width and (by_spaces or not header):
        return loose_entries(rows, reading)
    for row in rows[:start]:
        if row.cells != header or not columns_named(header):
            reading.pass_over(row)
    _require_one(columns, header, rows[start], reading)
    return _entries_in_columns(columns, rows[start:], reading, width if by_spaces else None)


def entries_under(header: Sequence[str], rows: Sequence[Row], reading: ListReading) -> list[str]:
    """The words of a table whose header is known."""
    if not rows:
        return []
    sample, width = rows[:SAMPLE], len(header)
    numbers = _columns_of_numbers(sample, width)
    columns = columns_named(header) or likeliest_columns(sample, numbers, width)
    _require_one(columns, header, rows[0], reading)
    return _entries_in_columns(columns, rows, reading, None)


def _require_one(columns: list[int], header: Sequence[str], row: Row, reading: ListReading) -> None:
    """Refuse to pick among columns. Only those with no header may all be words."""
    if not columns or (header and len(columns) > 1):
        raise reading.error(
            row.line,
            f"has several columns that could hold the words: {row}",
            Cure("Head one of them 'word', or leave only the words."),
            Cure("If they are the pegs of one code, give {}.", "symbols"),
        )


def _start_with_their_words(rows: Sequence[Row]) -> bool:
    """Whether each row is a word and then its meaning, to judge by the words' one length."""
    words = [row.cells[0] for row in rows]
    rest = [cell for row in rows for cell in row.cells[1:]]
    if not all(map(str.isalpha, words)) or len(set(map(len, words))) > 1:
        return False
    if _are_labels(words) or not are_mostly_words(rest):
        return False
    is_no_chance = len(rows) > 4 or ("".join(words).isupper() and not "".join(rest).isupper())
    return is_no_chance and not are_most([len(cell) == len(words[0]) for cell in rest])


def _columns_of_numbers(rows: Sequence[Row], width: int) -> set[int]:
    """The columns in which half or more of the filled cells are numbers."""
    filled = _filled_cells(rows, width).items()
    return {c for c, cells in filled if cells and 2 * sum(map(is_numeric, cells)) >= len(cells)}


def _filled_cells(rows: Sequence[Row], width: int) -> dict[int, list[str]]:
    """The cells that are not empty, by their columns."""
    return {c: [cell for row in rows if (cell := row.cell(c))] for c in range(width)}


def _start_of_data(rows: Sequence[Row], numbers: set[int], width: int, by_spaces: bool) -> int:
    """How many rows are titles or the header."""

    def is_data(row: Row) -> bool:
        if by_spaces and len(row.cells) != width:
            return False
        is_title = len(row.filled()) == 1 and " " in "".join(row.cells)
        return not is_title and not any(_is_text(row.cell(column)) for column in numbers)

    def is_header(row: Row, below: Row) -> bool:
        names = row.filled()
        if len(names) < 2 or not columns_named(names) or any(map(is_numeric, names)):
            return False
        # With no numbers below it, 'word,warm,cord' may be words like any others.
        is_like_the_next = len(set(map(len, [*names, *below.filled()]))) == 1
        return not is_data(row) or not (is_like_the_next or (by_spaces and width > 2))

    top = rows[:_MOST_TITLES]
    for place, (row, below) in enumerate(pairwise(top), 1):
        if is_data(below) and is_header(row, below):
            return place
        if all(row.cells) and len(row.cells) >= width and is_data(row) and is_data(below):
            break
    if not numbers:
        return 0
    if 0 in numbers and not rows[0].cell(0) and is_data(rows[1]):
        return 1  # a data frame leaves its index unnamed
    # One row alone may be a title that looks like data, as 'Version 2' does.
    verdicts = [*map(is_data, top), True]
    return next((at for at, pair in enumerate(pairwise(verdicts)) if all(pair)), 0)


def _is_text(cell: str) -> bool:
    """Whether a cell in a column of numbers is more than a gap."""
    return cell.casefold() not in ("", "-", "n/a", "na", "nan", "null") and not is_numeric(cell)


def likeliest_columns(rows: Sequence[Row], numbers: set[int], width: int) -> list[int]:
    """The columns of the entries, by what they hold. Empty if that cannot be told."""
    cells = _filled_cells(rows, width)
    full = [column for column in cells if 2 * len(cells[column]) > len(rows)]
    lengths = {column: set(map(len, cells[column])) for column in full}
    texts = [column for column in full if column not in numbers]
    if not texts:
        even = [c for c in full if len(lengths[c]) == 1 and not counts_rows(cells[c])]
        is_alone = sum(lengths[column] == lengths[even[0]] for column in even) == 1
        return even[:1] if is_alone else []
    texts = [column for column in texts if not _are_labels(cells[column])] or texts
    if len(texts) == 1 or len(set().union(*(lengths[column] for column in texts))) == 1:
        return texts
    # Meanings are mostly phrases.
    single = [c for c in texts if 2 * sum(" " in cell for cell in cells[c]) < len(rows)]
    return single if len(single) == 1 else []


def _are_labels(cells: Sequence[str]) -> bool:
    """Whether a column keeps repeating itself, as one of 'noun' and 'verb' does."""
    names = set(map(str.casefold, cells))
    return names <= {"true", "false"} or (len(cells) > 2 and 2 * len(names) <= len(cells))


def counts_rows(cells: Sequence[str]) -> bool:
    """Whether a column only numbers the rows."""
    return any(cells == [str(n) for n in range(first, first + len(cells))] for first in (0, 1))


def _entries_in_columns(
    columns: Sequence[int], rows: Sequence[Row], reading: ListReading, width: int | None
) -> list[str]:
    """The cells of these columns. With a `width`, a longer row has a phrase for its word."""
    entries: list[str] = []
    has_more = False
    is_of_words = are_mostly_words([row.cell(columns[0]) for row in rows])
    for row in rows:
        words = [word for column in columns if (word := row.cell(column))]
        if (
            not words
            or (width and len(row.cells) > width)
            or not all(is_entry(word, reading) for word in words)
            or (is_of_words and is_numeric(words[0]) and not reading.is_spelled(words[0]))
            or (row is rows[-1] and entries and is_total(words[0], entries[-1]))
        ):
            reading.pass_over(row)
        else:
            entries += [",".join(word.split()) for word in words]
            has_more = has_more or len(row.filled()) > len(words)
    if has_more:
        reading.note(
            f"Took {Row(0, entries[:1])} and the like from {reading.name}, and nothing beside them."
        )
    return entries


def is_entry(cell: str, reading: ListReading) -> bool:
    """Whether a cell is one word, or the pegs of one code, and so no phrase."""
    return " " not in cell or all(map(reading.is_peg, cell.split()))
