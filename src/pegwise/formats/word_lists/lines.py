"""A list that is lines of text: bare words, CSV, Markdown or a Hunspell dictionary."""

import csv
import re

from pegwise.core.cures import Cure
from pegwise.core.word_lists import require_few_entries
from pegwise.formats.word_lists.loose import loose_entries
from pegwise.formats.word_lists.reading import SAMPLE, ListReading, Row, are_most, are_mostly_words
from pegwise.formats.word_lists.tables import entries_in

LinesByNumber = dict[int, str]

_COMMENT = re.compile(r"^\s*\"?(?:#(?![,;\t|]|\d+\s)|//).*|\s(?:#|//)(?![\d,;\t|]).*")
_BLOCK_COMMENT = re.compile(r"^/\*.*?(?:\*/|\Z)", re.MULTILINE | re.DOTALL)
_BULLET = re.compile(r"^\s*(?:[-*+•]\s+|#\d+\s+|[A-Z]:\s+(?=\S+,)|\d+[.)](?:\s+|(?=[^\W\d])))")
_FRAME = re.compile(r"[\s,;]*|[\s|:+]*[-=_~]{3}[-=_~\s|:+]*|sep=.")  # around the entries
_MARKUP = re.compile(r"<[?!]?[A-Za-z]+[\s>]")
_FLAGS = re.compile(r"/.*|(?:^|\s)\w\w:.*")  # Hunspell's, and its fields such as po:noun
_FLAGGED_WORD = re.compile(r"[a-z]/[A-Z0-9]+$")
_QUOTE = re.compile("[*\"'`“\u2018]")
_QUOTED = re.compile(r"""(["'`]|\*\*)(.+)\1|“(.+)”|\u2018(.+)\u2019""")
SPARE_LINES = 1000  # for titles and comments, in a list that is at the limit
_DELIMITERS = "\t;|,"  # the comma is last, since it may also be a decimal point
# A word with its meaning or its count, either of which may hold a delimiter.
_WORD_AND_MORE = re.compile(
    r"\s*+([^\W\d_]{2}[^\s,;|:=]*+)(?:\s*+[:=]| ++[-\u2013\u2014] | ++(?=\d[\d.,]*+\s*+$))(.+)"
)


def entries_in_lines(text: str, reading: ListReading) -> list[str]:
    """The entries of a text, in the first layout that most of its lines fit."""
    require_few_entries(reading.name, len([*filter(None, text.split("\n"))]) - SPARE_LINES)
    lines = _stems(lines_with_content(text, reading), reading)
    sample = sample_of(lines)
    if 2 * sum(_has_pegs_by_commas(line, reading) for line in sample) >= len(sample):
        return [code.strip('",') for line in lines.values() for code in _codes_in(line)]
    if _have_pegs_by_spaces(sample, reading):
        return [",".join(line.split()) for line in lines.values()]
    if len(lines) > 1 and are_most([bool(_WORD_AND_MORE.fullmatch(line)) for line in sample]):
        rows = [Row(number, _word_and_more(line)) for number, line in lines.items()]
        return entries_in(rows, reading, by_spaces=False)
    if are_most([line.count(" - ") > 1 for line in sample]):
        lines = {number: line.replace(" - ", "\t") for number, line in lines.items()}
        sample = sample_of(lines)
    if delimiter := delimiter_of(sample, reading):
        return entries_in(csv_rows(lines, delimiter, reading), reading, by_spaces=False)
    rows = [Row(number, _pieces(line, reading)) for number, line in lines.items()]
    rows = [row for row in rows if row.cells]
    if any(map(str.isdigit, reading.symbols)) and any(map(str.isalpha, reading.symbols)):
        return loose_entries(rows, reading)  # a number may be a code like any other
    return entries_in(rows, reading, by_spaces=True)


def lines_with_content(text: str, reading: ListReading) -> LinesByNumber:
    """The lines without comments, bullets and frames."""
    has_comments = not (reading.is_spelled("#") or reading.is_spelled("//"))
    if has_comments:
        text = _BLOCK_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    lines = {}
    for number, line in enumerate(text.split("\n"), 1):
        if not line.isalnum():
            if _MARKUP.match(line) and not reading.is_spelled("<"):
                cure = Cure("Save the words alone, as plain text.")
                raise reading.error(number, "is markup, as of a web page", cure)
            line = _BULLET.sub("", _COMMENT.sub("", line) if has_comments else line)
            if _FRAME.fullmatch(line.strip()) and not reading.is_spelled(line.strip() or " "):
                continue
        lines[number] = line
    return lines


def _stems(lines: LinesByNumber, reading: ListReading) -> LinesByNumber:
    """The lines of a Hunspell dictionary without its count and its flags. Others as they are."""
    flagged = [line for line in lines.values() if "/" in line]
    if not flagged:
        return lines
    top, first = next(iter(lines.items()))
    has_count = first.split()[0].isdigit()
    flagged_words = sum(bool(_FLAGGED_WORD.search(line)) for line in flagged)
    if not (has_count or 10 * flagged_words > len(lines)):
        return lines
    # There, a line that starts with a tab is a comment.
    stems = {n: _FLAGS.sub("", line).strip() for n, line in lines.items() if line[0] != "\t"}
    if has_count:
        stems.pop(top, None)
    if not are_mostly_words(list(stems.values())):
        return lines
    reading.note(f"Took the stems in {reading.name}, a Hunspell dictionary, without endings.")
    return {number: stem for number, stem in stems.items() if stem}


def sample_of(lines: LinesByNumber) -> list[str]:
    """Some of the lines, evenly spread."""
    return list(lines.values())[:: len(lines) // SAMPLE + 1]


def delimiter_of(sample: list[str], reading: ListReading) -> str | None:
    """The character that parts the cells of most lines, if there is one."""
    for delimiter in _DELIMITERS:
        if are_most([delimiter in line for line in sample]) and not reading.is_spelled(delimiter):
            return delimiter
    return None


def _codes_in(line: str) -> list[str]:
    """The codes on a line whose commas part pegs."""
    return ",".join(map(str.strip, line.split(","))).split()


def _has_pegs_by_commas(line: str, reading: ListReading) -> bool:
    """Whether the line's commas part the pegs of codes, and not entries."""
    codes = [code.strip('",').split(",") for code in _codes_in(line)]
    pegs = [peg for code in codes for peg in code]
    return len(pegs) > len(codes) and all(map(reading.is_peg, pegs))


def _have_pegs_by_spaces(lines: list[str], reading: ListReading) -> bool:
    """Whether most lines are each one code, with spaces between its pegs."""
    rows = [line.split() for line in lines]
    pegs = reading.pegs or (len(rows[0]) if len(rows) > 1 and len(rows[0]) == len(rows[-1]) else 1)
    return pegs > 1 and are_most(
        [len(row) == pegs and all(map(reading.is_peg, row)) for row in rows]
    )


def _word_and_more(line: str) -> list[str]:
    """The line as a word and what is said of it, or else as one cell."""
    match = _WORD_AND_MORE.fullmatch(line)
    return [match[1], match[2].strip()] if match else [line.strip()]


def csv_rows(lines: LinesByNumber, delimiter: str, reading: ListReading) -> list[Row]:
    """The rows of a CSV text, without quotes and bullets."""
    numbers = list(lines)
    records = csv.reader(lines.values(), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, done = [], 0
    try:
        for record in records:
            cells = [unquoted(_BULLET.sub("", cell).strip()) for cell in record]
            rows.append(Row(numbers[done], cells))
            done = records.line_num
    except csv.Error as error:
        raise reading.error(numbers[done], f"cannot be read as CSV: {error}") from None
    return [row for row in rows if any(row.cells)]


def _pieces(line: str, reading: ListReading) -> list[str]:
    """The words of a line that has no columns, without their quotes."""
    if line.isalnum():
        return [line]
    for delimiter in ",;":
        if not reading.is_spelled(delimiter):
            line = line.replace(delimiter, " ")
    if not _QUOTE.search(line):
        return line.split()
    return [piece if reading.is_spelled(piece) else unquoted(piece) for piece in line.split()]


def unquoted(text: str) -> str:
    """The text less any quotes or stars around it."""
    match = _QUOTED.fullmatch(text)
    return match[match.lastindex or 0] if match else text
