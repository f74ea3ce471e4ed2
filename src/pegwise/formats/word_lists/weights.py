"""The reader of a list that gives each word a weight."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pegwise.core.cures import Cure
from pegwise.core.errors import RulesError
from pegwise.core.quoting import quoted
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.weights import why_no_weight
from pegwise.core.word_lists import WeightedList
from pegwise.formats.word_lists.headings import columns_named, columns_of_weights, is_rank, is_total
from pegwise.formats.word_lists.numbers import decimal_sign, is_number, number_in
from pegwise.formats.word_lists.reader import finished_list, start_reading
from pegwise.formats.word_lists.reading import SAMPLE, ListReading, Row
from pegwise.formats.word_lists.tables import counts_rows, is_entry, likeliest_columns
from pegwise.formats.word_lists.weight_rows import rows_in_json, rows_in_lines

_MOST_TITLES = 20
_AS_A_REMARK = Cure("If the line is a remark, put # before it.")


class _Layout(NamedTuple):
    """How many cells a row has, and which hold its word and its weight."""

    width: int
    word: int
    weight: int


def parse_weights(text: str, name: str, given: RuleChoices) -> WeightedList:
    """The words of a list, with their weights. Raises RulesError, with the line, for a bad one."""
    reading = start_reading(text, name, given, "secret")
    in_json = rows_in_json(reading)
    rows, delimiter = rows_in_lines(reading) if in_json is None else (in_json, ",")
    header, rows = _header_and_body(rows, reading)
    if not rows:
        raise RulesError(f"{name} has no weights. Write each line as in 'crane 12'.")
    layout = _layout_of(header, rows, reading)
    if not header:
        rows = _without_titles(rows, layout, reading)
    rows = _entries_among(rows, header, layout, reading, by_spaces=delimiter is None)
    cells = [(row.line, row.cell(layout.weight)) for row in rows]
    point = decimal_sign(cells, reading, doubts_points=delimiter in (";", "\t"))
    weights = [_weight_in(row, layout, point, reading) for row in rows]
    if any(len(row.filled()) > 2 for row in rows):
        example = Row(0, [rows[0].cell(layout.word), rows[0].cell(layout.weight)])
        reading.note(f"Took {example} and the like from {name}, and nothing beside them.")
    entries = [",".join(row.cell(layout.word).split()) for row in rows]
    words = finished_list(entries, reading, text)
    return WeightedList(words, weights, [row.line for row in rows])


def _header_and_body(rows: list[Row], reading: ListReading) -> tuple[list[str], list[Row]]:
    """The row that names the columns, if there is one, and the rows below it."""
    for at, row in enumerate(rows[:_MOST_TITLES]):
        below = rows[at + 1 : at + SAMPLE]
        if _is_header(row, below):
            for title in rows[:at]:
                reading.pass_over(title)
            if len(row.cells) == 2 and all(row.cells) and not columns_named(row.cells):
                reading.note(f"Took {row}, on line {row.line:,} of {reading.name}, for a header.")
            return row.cells, rows[at + 1 :]
        if below and _has_number(row) and _has_number(below[0]):
            break
    return [], rows


def _is_header(row: Row, below: Sequence[Row]) -> bool:
    """Whether the row names columns, and is no title, nor a word with a bad weight."""
    names = row.filled()
    if len(names) < 2 or _has_number(row):
        return False
    has_words, has_weights = columns_named(names), columns_of_weights(names)
    is_as_wide = any(len(other.cells) == len(row.cells) for other in below[:2])
    if has_words and has_weights:
        return is_as_wide or len(names) == 2
    if not ((has_words or has_weights) and is_as_wide and _has_number(below[0])):
        return False
    # "guess nan" is a fault among words of five letters.
    lengths = {len(cell) for other in below for cell in other.filled() if not is_number(cell)}
    return bool(has_weights) or len(names) > 2 or lengths != {len(names[0])}


def _has_number(row: Row) -> bool:
    return any(map(is_number, row.cells))


def _layout_of(header: list[str], rows: Sequence[Row], reading: ListReading) -> _Layout:
    """The columns, by their headings, and else by what they hold."""
    sample = rows[:SAMPLE]
    sample = [row for row in sample if len(row.cells) > 1 and _has_number(row)] or sample
    widths = Counter(len(row.cells) for row in sample)
    width = len(header) or min(widths, key=lambda width: (-widths[width], width))
    sample = [row for row in sample if len(row.cells) == width] or sample
    columns = {column: [row.cell(column) for row in sample] for column in range(width)}
    numbers = [c for c, cells in columns.items() if 2 * sum(map(is_number, cells)) >= len(cells)]
    named = columns_of_weights(header)
    words = columns_named(header) or likeliest_columns(sample, {*numbers, *named}, width)
    if not (numbers or named):
        return _Layout(max(width, 2), 0, 1)  # under which the first row is at fault
    if len(numbers) == width == 2 and not columns_named(header):  # codes of digits
        even = [c for c in numbers if set(map(len, columns[c])) == {reading.pegs}]
        words = [c for c in numbers if c not in named] if named else even[:1] or words or [0]
    weights = [column for column in named or numbers if column not in words]
    if not named:
        ranks = [c for c in weights if _holds_ranks(c, header, columns[c], words, len(weights))]
        weights = [column for column in weights if column not in ranks]
    if width == 1 or (len(words) == 1 and not weights):
        cure = Cure("For words that are equally likely, use {}.", "secrets")
        raise reading.error(sample[0].line, f"has no weight: {sample[0]}", cure)
    if len(words) != 1 or len(weights) != 1:
        what = "words" if len(words) != 1 else "weights"
        raise reading.error(
            sample[0].line,
            f"has several columns that could hold the {what}: {sample[0]}",
            Cure("Head two of them 'word' and 'weight', or leave only those."),
        )
    return _Layout(width, words[0], weights[0])


def _holds_ranks(
    column: int, header: Sequence[str], cells: list[str], words: Sequence[int], rivals: int
) -> bool:
    """Whether a column of numbers only puts the rows in order. `rivals` counts such columns."""
    if header and is_rank(header[column]):
        return True
    is_before_the_words = bool(words) and column < words[0]
    return counts_rows(cells) and is_before_the_words and (rivals > 1 or len(cells) > 2)


def _without_titles(rows: list[Row], layout: _Layout, reading: ListReading) -> list[Row]:
    """The rows, less those at the top that have no weight and nothing that is like a word."""
    weighed = [row for row in rows[:SAMPLE] if is_number(row.cell(layout.weight))]
    lengths = {len(row.cell(layout.word)) for row in weighed}
    for at, row in enumerate(rows[:_MOST_TITLES] if weighed else ()):
        word = row.cell(layout.word)
        is_like_a_word = len(word) in lengths and " " not in word and len(row.cells) <= layout.width
        if is_like_a_word or is_number(row.cell(layout.weight)):
            for title in rows[:at]:
                reading.pass_over(title)
            return rows[at:]
    return rows


def _entries_among(
    rows: Sequence[Row], header: list[str], layout: _Layout, reading: ListReading, by_spaces: bool
) -> list[Row]:
    """The rows, less a repeated header, phrases and a closing total."""
    entries: list[Row] = []
    for row in rows:
        if row.cells == header:
            continue
        word, beyond = row.cell(layout.word), row.cells[layout.width :]
        has_own_weight = is_number(row.cell(layout.weight))
        if by_spaces and beyond and sum(map(is_number, row.cells)) == 1:
            is_phrase = layout.weight < layout.word or not has_own_weight
        elif any(map(is_number, beyond)):
            raise reading.error(row.line, f"has more numbers than the others: {row}", _AS_A_REMARK)
        else:
            is_phrase = not is_entry(word, reading)
        is_sum = row is rows[-1] and entries and is_total(word, entries[-1].cell(layout.word))
        if is_phrase or is_sum or (row is rows[-1] and not word):
            reading.pass_over(row)
        elif not word:
            raise reading.error(row.line, f"has no word: {row}")
        else:
            entries.append(row)
    return entries


def _weight_in(row: Row, layout: _Layout, point: str, reading: ListReading) -> float:
    """The row's weight. Raises RulesError if it has none, or a bad one."""
    word, cell = quoted(row.cell(layout.word)), row.cell(layout.weight)
    if not cell:
        cure = Cure("Write each line as in 'crane 12'.")
        raise reading.error(row.line, f"has no weight for {word}", cure, _AS_A_REMARK)
    weight = number_in(cell, point)
    if weight is None and is_number(cell):
        raise reading.error(
            row.line, f"has {quoted(cell)}, where others have {quoted(point)} before their decimals"
        )
    if fault := why_no_weight(weight):
        raise reading.error(row.line, f"gives {word} the weight {quoted(cell)}, which {fault}")
    assert weight
    return weight
