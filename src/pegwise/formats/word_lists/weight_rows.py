"""A text of words and their weights, cut into rows of cells."""

import json
import re
from contextlib import suppress
from typing import Any

from pegwise.core.word_lists import require_few_entries
from pegwise.formats.word_lists.arrays import as_json
from pegwise.formats.word_lists.lines import (
    SPARE_LINES,
    csv_rows,
    delimiter_of,
    lines_with_content,
    sample_of,
    unquoted,
)
from pegwise.formats.word_lists.numbers import is_number
from pegwise.formats.word_lists.reading import ListReading, Row, are_most

_JSON_START = re.compile(r"\A\s*+(?:(?:#|//).*\n\s*+)*+(?:[\w ]++=\s*+)?(?=[\[{])")
_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*+"')
_COLON_OR_EQUALS = re.compile(r"[:=](?=\s*+[^\s:=]*+\s*+$)|\s[-\u2013\u2014](?=\s)")
_BETWEEN_PAIRS = re.compile(r"[;:=]|(?<!\d),|,(?!\d)")


class _Members(list[tuple[str, Any]]):
    """The keys and values of a JSON object. Unlike a dict, it keeps a key that comes twice."""


# Numbers stay as they are written, so that an error can quote them.
_DECODER = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=_Members
)


def rows_in_json(reading: ListReading) -> list[Row] | None:
    """The rows of an object, of pairs or of records. None if the text is no JSON."""
    text = reading.text
    if not (start := _JSON_START.match(text)) or reading.is_spelled(text[start.end()]):
        return None
    require_few_entries(reading.name, text.count(",") // 8)  # before any slow work
    text = "\n" * start[0].count("\n") + text[start.end() :]
    try:
        text, data = _decoded(text, reading)
    except RecursionError:
        raise reading.error(1, "starts brackets that are nested too deep") from None
    while isinstance(data, _Members) and len(data) == 1 and isinstance(data[0][1], list):
        data = data[0][1]  # as in {"weights": {...}}
    if isinstance(data, _Members):
        return _with_lines([[*pair] for pair in data], text)
    if data and all(isinstance(item, _Members) for item in data):
        if all(len(item) == 1 for item in data):
            return _with_lines([[*item[0]] for item in data], text)
        keys = list(dict.fromkeys(key for item in data for key, _ in item))[:100]
        table = [[dict(item).get(key) for key in keys] for item in data]
        return [Row(1, keys), *_with_lines(table, text)]
    return _with_lines([item if isinstance(item, list) else [item] for item in data], text)


def _decoded(text: str, reading: ListReading) -> tuple[str, Any]:
    """The text as JSON, and its value: that of JSON, of JSON Lines or of a program's literal."""
    with suppress(json.JSONDecodeError):
        return text, _DECODER.decode(text)
    with suppress(json.JSONDecodeError):
        return text, [_DECODER.decode(line) for line in text.split("\n") if line.strip()]
    text = as_json(text).rstrip().removesuffix(";")
    try:
        return text, _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise reading.error(error.lineno, "is not JSON, or is cut short") from None


def _with_lines(table: list[list[Any]], text: str) -> list[Row]:
    """The values as rows, each on the line of the text that has its first string."""
    strings = set(_STRING.findall(text))
    rows, at, line = [], 0, 1
    for values in table:
        cells = [
            one if isinstance(one, str) else "" if one is None else json.dumps(one)
            for one in values
        ]
        spelled = (json.dumps(one, ensure_ascii=plain) for one in cells for plain in (False, True))
        string = next((one for one in spelled if one in strings), None)
        if string and (found := text.find(string, at)) >= 0:
            line += text.count("\n", at, found)
            at = found + 1
        rows.append(Row(line, [cell.strip() for cell in cells]))
    return rows


def rows_in_lines(reading: ListReading) -> tuple[list[Row], str | None]:
    """The rows of a text with a word and its weight on each line, and their delimiter if any."""
    require_few_entries(reading.name, len([*filter(None, reading.text.split("\n"))]) - SPARE_LINES)
    lines = lines_with_content(reading.text, reading)
    if len(lines) == 1 and (pairs := _pairs_in(*next(iter(lines.items())), reading)):
        return pairs, None
    sample = sample_of(lines)
    delimiter = delimiter_of(sample, reading)
    # In "crane 0,5" and "red,blue 3" the comma parts no cells.
    if delimiter == "," and are_most([_is_parted_by_spaces(line, reading) for line in sample]):
        delimiter = None
    if delimiter:
        rows = csv_rows(lines, delimiter, reading)
        return [_with_one_code(row, reading) for row in rows], delimiter
    rows = [Row(number, _pieces(line, reading)) for number, line in lines.items()]
    return [_with_one_code(row, reading) for row in rows if row.cells], None


def _pairs_in(number: int, line: str, reading: ListReading) -> list[Row]:
    """The rows of a single line such as "batch 1, latch 9". Empty if it is not of that form."""
    pieces = [unquoted(piece) for piece in _BETWEEN_PAIRS.sub(" ", line).split()]
    if len(pieces) < 4 or len(pieces) % 2 or all(map(reading.is_peg, pieces[:-1])):
        return []
    return [Row(number, pieces[at : at + 2]) for at in range(0, len(pieces), 2)]


def _is_parted_by_spaces(line: str, reading: ListReading) -> bool:
    """Whether a number stands at one end of the line, with no comma between it and the rest."""
    pieces = _without_colon(line, reading).rstrip(", ").split()
    if len(pieces) < 2 or any(piece != piece.strip(",") for piece in pieces):
        return False
    return is_number(unquoted(pieces[-1])) or (len(pieces) == 2 and is_number(pieces[0]))


def _pieces(line: str, reading: ListReading) -> list[str]:
    """The cells of a line that has no delimiter."""
    pieces = _without_colon(line, reading).rstrip(",; ").split()
    return [
        piece if piece.isalnum() or reading.is_spelled(piece) else unquoted(piece)
        for piece in pieces
    ]


def _without_colon(line: str, reading: ListReading) -> str:
    """The line with a space for the sign in "crane: 12", "crane=12" or "crane - 12"."""
    if line.replace(" ", "").isalnum() or any(map(reading.is_spelled, ":=-")):
        return line
    head, *rest = line.split(None, 1)
    if rest and is_number(rest[0].strip()):
        return f"{head.rstrip(':=')} {rest[0]}"  # the sign in "1+2=3 12" is part of the code
    return _COLON_OR_EQUALS.sub(" ", line)


def _with_one_code(row: Row, reading: ListReading) -> Row:
    """The row with its pegs in one cell, if it is a code's pegs and then its weight."""
    *pegs, weight = row.cells
    is_code = len(pegs) == reading.pegs if reading.pegs else len(pegs) > 2
    if len(pegs) > 1 and is_code and all(map(reading.is_peg, pegs)):
        return Row(row.line, [",".join(pegs), weight])
    return row
