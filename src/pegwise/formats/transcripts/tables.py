"""CSV, TSV and Markdown tables, whose header names the columns."""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, repeat
from typing import NamedTuple

from pegwise.core.codes import split_code
from pegwise.core.errors import TranscriptError
from pegwise.core.grammar import counted
from pegwise.core.quoting import quoted
from pegwise.formats.transcripts.color_names import palette_in
from pegwise.formats.transcripts.fields import COUNT_ROLES, reply_in_fields, roles_of
from pegwise.formats.transcripts.found import (
    Note,
    Place,
    Reading,
    Refusal,
    Unanswered,
    read_replies,
)
from pegwise.formats.transcripts.guesses import GuessShape
from pegwise.formats.transcripts.plain import has_comments
from pegwise.formats.transcripts.prose.passages import passage_in
from pegwise.formats.transcripts.rearranging import in_order_of_play
from pegwise.formats.transcripts.replies.style import Style

_MAX_TITLE_LINES = 20
_HAS_A_NAME = re.compile(r"[^\W\d_]\w*[^\w\n]|\"")  # a line of digits is passed over quickly
_ENGLISH_NAME = re.compile(r"(?i)guess|code|combination|attempt|try|number|peg")
_FIRST_PEG = re.compile(r"[^\W\d_][ _]?1\b")
_REMARK = re.compile(r"\s*#(?![A-Z/0]+[!?]|N/A|#|\d)")  # but not #REF!, #N/A, ### or #1
# A cell that starts a turn: a number, or a label and a symbol, as in "Guess 1: [A".
_STARTS_A_TURN = re.compile(r"\d|.*\d\d|\w+(?:[ #]*\d\W+|\s*[:=]\W*)\w$")
_RULE = re.compile(r"[\s|:=+-]*")


class Header(NamedTuple):
    """The row that names a table's columns."""

    line: int  # its place among the lines
    body: int  # that of the first line after it
    delimiter: str
    names: list[str]
    roles: list[str]


def find_header(lines: Sequence[Place], style: Style) -> Header | None:
    """The header, if one of the first lines is one."""
    if len(lines) == 1 and not _ENGLISH_NAME.search(lines[0].text):
        return None  # a log has very many of these
    for index, place in enumerate(lines[:_MAX_TITLE_LINES]):
        if len(place.text) > 2000 or not _HAS_A_NAME.search(place.text):
            continue
        for delimiter in "\t|;, ":
            names, body = _row_at(lines, index, delimiter)
            if body > len(lines) or len(names) < 2:
                continue
            is_turn = any(_STARTS_A_TURN.match(name[:2000]) for name in names[:4])
            is_remark = place.text.lstrip().startswith("# ") and delimiter in ", "
            if not is_turn and not is_remark and (roles := roles_of(tuple(names), style)):
                if delimiter == " " and not all(roles):
                    continue  # a sentence
                if "guess" not in roles and not any(map(_FIRST_PEG.search, names)):
                    continue
                return Header(index, body, delimiter, names, roles)
    return None


def read_table(
    lines: Sequence[Place], header: Header, shape: GuessShape, style: Style
) -> Reading | Refusal:
    """The turns in the rows under the header."""
    notes: list[Note] = []
    return read_replies(_guesses(lines, header, shape, style, notes), style, notes, from_cells=True)


def _guesses(
    lines: Sequence[Place], header: Header, shape: GuessShape, style: Style, notes: list[Note]
) -> Iterator[Unanswered]:
    """The guess of each row, in the order of play."""
    roles, top = header.roles, lines[header.line]
    for role in ("guess", *COUNT_ROLES):
        if roles.count(role) > 1:
            raise top.error(f"Two columns give the {role}. Remove or rename one.")
    rows, last_turn = list(_rows(lines, header, shape, style, notes)), -1
    labels = [_fields(roles, cells).get("turn") for _, cells in rows]
    for place, cells in in_order_of_play(rows, labels, notes):
        if cells == header.names:
            continue
        if any(cells[len(roles) :]):
            raise place.error(
                f"It has {counted(len(cells), 'cell')}, and the header has {len(roles)}. Put "
                "quotes around a cell that holds the separator."
            )
        if _is_a_remark(cells, style, shape.pegs):
            notes.append(f"Passed over line {place.number}, which is no row.")
            continue
        fields = _fields(roles, cells)
        if not any(text for role, text in fields.items() if role not in ("", "turn")):
            continue
        if "guess" not in fields:
            fields["guess"] = " ".join(c for r, c in zip(roles, cells, strict=False) if r == "peg")
        if not (code := _code_in_cell(fields["guess"], place)):
            raise place.error("Its guess is empty.")
        if re.fullmatch(r"\d{1,9}", turn := fields.get("turn", "")):
            if int(turn) <= last_turn:
                raise place.error(
                    f"Turn {quoted(turn)} comes after turn {last_turn}. Give one game, with its "
                    "turns in the order of play."
                )
            last_turn = int(turn)
        length = shape.given_pegs or len(split_code(code))
        yield place, code, partial(reply_in_fields, fields, place, style, length)


def _rows(
    lines: Sequence[Place], header: Header, shape: GuessShape, style: Style, notes: list[Note]
) -> Iterator[tuple[Place, list[str]]]:
    """The cells of each row that is no rule and no comment."""
    at, roles = header.body, header.roles
    width = max(column for column, role in enumerate(roles, 1) if role)
    while at < len(lines):
        place = lines[at]
        if _RULE.fullmatch(place.text):
            at += 1
            continue
        if _REMARK.match(place.text) and has_comments(shape, style):
            cells, _ = _row_at([place], 0, header.delimiter)
            # A column of notes may start with anything.
            if roles[0] or not _has_reply(_fields(roles, cells), place, style, shape.pegs):
                if len(cells) >= width and header.delimiter != " ":
                    notes.append(place.as_a_comment)
                at += 1
                continue
        cells, at = _row_at(lines, at, header.delimiter)
        if at > len(lines):
            raise place.error("A quote is opened and never closed.")
        yield place, cells


def _is_a_remark(cells: Sequence[str], style: Style, pegs: int) -> bool:
    """Whether it is a sentence under the table, with nothing like a reply in it."""
    if any(cells[1:]) or not cells or not re.match(r"[^\W\d_]+ [^\W\d_]{2}", cells[0]):
        return False
    passage = passage_in(re.sub(r"\d{3,}", "", cells[0]), style, pegs, True, False)
    is_code = palette_in(cells[0]) or (len(cells[0].split()) == pegs and cells[0].islower())
    return not (passage.reply_tokens or passage.is_like_a_reply or is_code)


def _row_at(lines: Sequence[Place], at: int, delimiter: str) -> tuple[list[str], int]:
    """The cells and the next row's place, which is past the end if a quote is never closed."""
    if delimiter == "|":
        line = lines[at].text.strip().removeprefix("|").removesuffix("|")
        return [cell.strip(" \t`*") for cell in line.split("|")], at + 1
    texts = (lines[index].text for index in range(at, len(lines)))
    ended = (f"{text.strip() if delimiter == ' ' else text}\n" for text in chain(texts, [""]))
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True)
    try:
        return [cell.replace("\n", " ").strip() for cell in next(reader)], at + reader.line_num
    except csv.Error:
        return [lines[at].text], at + 1


def _fields(roles: Sequence[str], cells: Sequence[str]) -> dict[str, str]:
    """The first cell of each role."""
    return dict(reversed(list(zip(roles, chain(cells, repeat("")), strict=False))))


def _has_reply(fields: dict[str, str], place: Place, style: Style, pegs: int) -> bool:
    try:
        reply_in_fields(fields, place, style, pegs)
    except TranscriptError:
        return False
    return True


def _code_in_cell(cell: str, place: Place) -> str:
    """The code, less what spreadsheets do to one: ="0123", '0123, 1234.0, 1,234 and 1.234E+03."""
    if match := re.fullmatch(r"""="(.+)"|'(.+?)'?|\[(.+)\]|\((.+)\)""", cell):
        return next(filter(None, match.groups()))
    if match := re.fullmatch(r"(\d\d+)\.00?|(\d{1,3}(?:[,. ']\d{3})+)", cell):
        return re.sub(r"\D", "", match[1] or match[2])
    if match := re.fullmatch(r"(\d)[.,](\d+)[Ee]\+(\d\d)", cell):
        digits, length = match[1] + match[2], int(match[3]) + 1
        if len(digits) < length:
            raise place.error("A spreadsheet has rounded its guess. Save that column as text.")
        return cell if digits[length:].strip("0") else digits[:length]
    return cell
