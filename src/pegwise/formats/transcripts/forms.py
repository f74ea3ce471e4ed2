"""Tells the forms of a transcript apart: strict lines, JSON, a table, or free text."""

import re
from contextlib import suppress

from pegwise.core.codes import split_code
from pegwise.core.errors import TranscriptError
from pegwise.core.grammar import counted
from pegwise.formats.transcripts.entries import Note, Place, Reading
from pegwise.formats.transcripts.guesses import Shape
from pegwise.formats.transcripts.layouts import SHARE_HEADING
from pegwise.formats.transcripts.plain import read_plain, starts_with_date
from pegwise.formats.transcripts.readings import is_comment, read_free_text
from pegwise.formats.transcripts.replies.peg_marks import SQUARE_ROW
from pegwise.formats.transcripts.replies.style import ReplyOrder, Style
from pegwise.formats.transcripts.replies.tags import untagged
from pegwise.formats.transcripts.senses import settled
from pegwise.formats.transcripts.strict import strict_entries
from pegwise.formats.transcripts.tables import Header, find_header, read_table

_ASIDE = re.compile(r"^(?:```|#|//).*", re.MULTILINE)  # lines that stand around pasted JSON
_LINE_END = re.compile(r"\r\n?|\n")
_LOOKS_LIKE_JSON = re.compile(r"""\s*(\{\s*["'}]|\[\s*[\[{("'\]])""")
_LIST_AND_REPLY = re.compile(r"""\s*\[[^\[\]{}()]*\]\s*[^\s\[{#,]|\s*\[[^\[\]{}()]*\], *[\d(]""")
_COLORED_PEG = re.compile("[🟥🟪🟫🔴🟢🔵🟡🟠🟣]")


def read_any_form(
    text: str, pegs: int | None, shape: Shape, style: Style
) -> tuple[Reading, str | None]:
    """The turns, and the secret if a log in JSON names it."""
    if text[:1] not in "[{" and (entries := strict_entries(text, pegs, shape, style)):
        return settled(Reading(entries, []), style), None
    if style.feedback.tells_marks and not style.marks:
        text = untagged(text)
    if json_text := json_in(text):
        from pegwise.formats.transcripts.json_turns import read_json_turns

        reading, secret = read_json_turns(json_text, style, pegs)
        return settled(reading, style), secret
    return read_lines(text, pegs, shape, style), None


def read_lines(text: str, pegs: int | None, shape: Shape, style: Style) -> Reading:
    lines = [
        Place("Line", number, bare)
        for number, line in enumerate(_LINE_END.split(text), 1)
        if (bare := _unfenced(line)).strip()
    ]
    if not (header := find_header(lines, style)):
        return read_free_text(lines, pegs, shape, style)
    entries, notes = _table(lines, header, pegs, shape, style)
    length = pegs or (len(split_code(entries[0].code)) if entries else 1)
    titles = [place for place in lines[: header.line] if place.text.strip(" \t,;|")]
    for place in titles:
        above = read_plain([place], shape._replace(pegs=length), style)
        if above and above.entries and not starts_with_date(place.text):
            raise place.error("It looks like a turn, but stands above the header. Move it down.")
    if titles:
        notes.append(f"Skipped {counted(len(titles), 'line')} above the header.")
    return Reading(entries, notes)


def holds_no_game(line: str, pegs: int | None, shape: Shape, style: Style) -> bool:
    """Whether a line of a log is blank, a Markdown fence or only a comment."""
    if not line.lstrip().startswith("#"):
        return not _unfenced(line).strip()
    return is_comment(Place("Line", 1, line), pegs, shape, style)


def squares_in(text: str, shape: Shape) -> str:
    """Whether rows of squares are the replies: "coloured" ones, or only "black and white"."""
    squares = set("".join(SQUARE_ROW.findall(text)))
    if not squares or squares & set(shape.alphabet):
        return ""
    if not squares & set("🟩🟨🟧🟦"):
        return "black and white"
    are_pegs = _COLORED_PEG.search(text) and not (shape.symbols or SHARE_HEADING.search(text))
    rows = (SQUARE_ROW.sub("", line) for line in text.split("\n") if SQUARE_ROW.search(line))
    return "" if are_pegs and not any(_COLORED_PEG.findall(row)[2:] for row in rows) else "coloured"


def json_in(text: str) -> str | None:
    if text.startswith(('[["', '[{"', '{"')):
        return text
    if _ASIDE.match(text.lstrip()):
        text = _ASIDE.sub("", text)
    return text if _LOOKS_LIKE_JSON.match(text) and not _LIST_AND_REPLY.match(text) else None


def _unfenced(line: str) -> str:
    """A Markdown fence is no turn, but one may share its line."""
    if not line.startswith("```"):
        return line
    text = line.strip("` \t")
    return text if re.search(r"\d.*\d", text) or line.rstrip().endswith("```") else ""


def _table(
    lines: list[Place], header: Header, pegs: int | None, shape: Shape, style: Style
) -> Reading:
    roles = [role for role in header.roles if role != "turn"]
    orders: dict[str, ReplyOrder] = {
        "guess reply": style.order,
        "guess black white": "black-white",
        "guess white black": "white-black",
    }
    notes: list[Note] = []
    order = orders.get(" ".join(roles))
    # Under a header set out with spaces, a guess or a reply may hold spaces too.
    with suppress(*[TranscriptError] * bool(order and header.delimiter == " ")):
        return settled(Reading(read_table(lines, header, pegs, shape, style, notes), notes), style)
    body = [place for place in lines[header.body :] if place.text.strip(" \t=-")]
    return read_free_text(body, pegs, shape, style._replace(order=order or style.order))
