"""Finds the turns of a text, in whichever form it has: JSON, a table, or free text."""

import re
from typing import Literal

from pegwise.core.codes import split_code
from pegwise.core.errors import TranscriptError
from pegwise.core.feedback_rules import USUAL_FEEDBACK
from pegwise.core.grammar import counted
from pegwise.formats.markdown import FENCE
from pegwise.formats.transcripts.doubts import resolve_doubts
from pegwise.formats.transcripts.found import Place, Reading, Refusal
from pegwise.formats.transcripts.free_text import is_comment, read_free_text
from pegwise.formats.transcripts.guesses import GuessShape
from pegwise.formats.transcripts.plain import read_plain, starts_with_date
from pegwise.formats.transcripts.rearranging import SHARE_HEADING
from pegwise.formats.transcripts.replies.peg_marks import SQUARE_ROW, SQUARES
from pegwise.formats.transcripts.replies.shapes import reply_shape
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.replies.tags import with_tags_as_rows
from pegwise.formats.transcripts.short_cut import commonest_turns
from pegwise.formats.transcripts.tables import Header, find_header, read_table

Squares = Literal["coloured", "black and white"]

_AROUND_JSON = re.compile(rf"^(?:{FENCE}|#|//).*", re.MULTILINE)
_LINE_END = re.compile(r"\r\n?|\n")
_LOOKS_LIKE_JSON = re.compile(r"""\s*(\{\s*["'}]|\[\s*[\[{("'\]])""")
_LIST_AND_REPLY = re.compile(r"""\s*\[[^\[\]{}()]*\]\s*[^\s\[{#,]|\s*\[[^\[\]{}()]*\], *[\d(]""")
_TAGGED_LETTERS = re.compile(rf"(?:\b[A-Za-z] ?[{SQUARES}],? ?){{3}}")  # C⬛ R🟩 A⬛
_COLORED_PEG = re.compile("[🟥🟪🟫🔴🟢🔵🟡🟠🟣]")


def find_turns(text: str, shape: GuessShape, style: Style) -> Reading | Refusal:
    """The turns of the text, with their doubts resolved."""
    try:
        if text[:1] not in "[{" and (turns := commonest_turns(text, shape, style)):
            return resolve_doubts(Reading(turns, []), style)
        if reply_shape(style).is_a_row and not style.marks:
            text = with_tags_as_rows(text)
        if json_text := json_in(text):
            from pegwise.formats.transcripts.json_turns import read_json_turns

            return resolve_doubts(read_json_turns(json_text, style, shape.given_pegs), style)
        return read_table_or_text(text, shape, style)
    except TranscriptError as error:
        return Refusal(error)


def read_table_or_text(text: str, shape: GuessShape, style: Style) -> Reading | Refusal:
    """The turns of a table, or else of free text."""
    lines = [
        Place("Line", number, bare)
        for number, line in enumerate(_LINE_END.split(text), 1)
        if (bare := _unfenced(line)).strip()
    ]
    if not (header := find_header(lines, style)):
        return read_free_text(lines, shape, style)
    if isinstance(reading := _read_under(header, lines, shape, style), Refusal):
        return reading
    pegs = shape.given_pegs or (len(split_code(reading.turns[0].code)) if reading.turns else 1)
    titles = [place for place in lines[: header.line] if place.text.strip(" \t,;|")]
    for place in titles:
        above = read_plain([place], shape._replace(pegs=pegs), style)
        if above and above.turns and not starts_with_date(place.text):
            raise place.error("It looks like a turn, but stands above the header. Move it down.")
    if titles:
        reading.notes.append(f"Skipped {counted(len(titles), 'line')} above the header.")
    return reading


def holds_no_game(line: str, shape: GuessShape, style: Style) -> bool:
    """Whether a line of a log is blank, a Markdown fence or only a comment."""
    if not line.lstrip().startswith("#"):
        return not _unfenced(line).strip()
    return is_comment(Place("Line", 1, line), shape, style)


def squares_in(text: str, shape: GuessShape) -> Squares | None:
    """Which rows of squares the text has for its replies, if any."""
    squares = set("".join(SQUARE_ROW.findall(text)))
    if not squares and _TAGGED_LETTERS.search(text):
        squares = set(text).intersection(SQUARES)
    if not squares or squares & set(shape.alphabet):
        return None
    if not squares & set("🟩🟨🟧🟦"):
        return "black and white"
    are_pegs = _COLORED_PEG.search(text) and not (shape.symbols or SHARE_HEADING.search(text))
    rows = (SQUARE_ROW.sub("", line) for line in text.split("\n") if SQUARE_ROW.search(line))
    if are_pegs and not any(len(_COLORED_PEG.findall(row)) > 2 for row in rows):
        return None
    return "coloured"


def json_in(text: str) -> str | None:
    """The text less what stands around pasted JSON, or None if it does not look like JSON."""
    if text.startswith(('[["', '[{"', '{"')):
        return text
    if _AROUND_JSON.match(text.lstrip()):
        text = _AROUND_JSON.sub("", text)
    return text if _LOOKS_LIKE_JSON.match(text) and not _LIST_AND_REPLY.match(text) else None


def _unfenced(line: str) -> str:
    """The line less its Markdown fence. A fence is no turn, but one may share its line."""
    if not line.startswith(FENCE):
        return line
    text = line.strip("` \t")
    return text if re.search(r"\d.*\d", text) or line.rstrip().endswith(FENCE) else ""


def _read_under(
    header: Header, lines: list[Place], shape: GuessShape, style: Style
) -> Reading | Refusal:
    """The turns under a table's header."""
    reading = resolve_doubts(read_table(lines, header, shape, style), style)
    if not isinstance(reading, Refusal) or header.delimiter != " ":
        return reading
    # Under a header set out with spaces, a guess or a reply may hold spaces too.
    match [role for role in header.roles if role != "turn"]:
        case ["guess", "black", "white"]:
            style = style._replace(order="black-white", feedback=USUAL_FEEDBACK)
        case ["guess", "white", "black"]:
            style = style._replace(order="white-black", feedback=USUAL_FEEDBACK)
        case roles if roles != ["guess", "reply"]:
            return reading
    body = [place for place in lines[header.body :] if place.text.strip(" \t=-")]
    return read_free_text(body, shape, style)
