"""Reading a game as people write it down."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from pegwise.core.codes import split_code, tidy
from pegwise.core.errors import CodeError, Cure, LimitError, TranscriptError, counted, quoted
from pegwise.core.feedback import BLACK, AnyReply
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Rules, feedback_of, read_legal, require_rules, spelling
from pegwise.core.transcript import (
    Clue,
    Clues,
    Transcript,
)
from pegwise.formats.transcripts.assumed_rules import known_in, rules_for
from pegwise.formats.transcripts.comments import has_comments, uncommented
from pegwise.formats.transcripts.entries import MANY_GAMES, Entry, Place
from pegwise.formats.transcripts.lines import Shape, is_turn, read_lines, starts_with_date
from pegwise.formats.transcripts.replies import ReplyOrder, Style
from pegwise.formats.transcripts.tables import Header, find_header, read_table

MAX_MEGABYTES = 1


_ASIDE = re.compile(r"^(?:```|#|//).*", re.MULTILINE)  # lines that stand around pasted JSON

_LINE_END = re.compile(r"\r\n?|\n")
_LOOKS_LIKE_JSON = re.compile(r"""\s*(\{\s*["'}]|\[\s*[\[{("'\]])""")

# What word processors and East Asian keyboards put in place of plain characters.
_LOOKALIKES = {
    **{0xFEE0 + plain: chr(plain) for plain in range(0x21, 0x7F)},
    **dict.fromkeys([0xA0, 0x3000, 0x202F, *range(0x2000, 0x200B)], " "),
    **dict.fromkeys([*range(0x200B, 0x2010), 0x2060, 0xFEFF, 0xAD], ""),
    **dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-"),
    **dict.fromkeys([0x2018, 0x2019], "'"),
    **dict.fromkeys([0x201C, 0x201D], '"'),
    0x3001: ",",
}


def parse_transcript(
    text: str,
    rules: Rules | None = None,
    *,
    reply: ReplyOrder = "black-white",
    marks: str | Sequence[str] | None = None,
) -> Transcript:
    """Read a game from text, CSV, a Markdown table or JSON, in any common notation.

    Without rules, they are assumed from the codes. `reply` says what two bare numbers mean, and
    `marks` gives the marks for exact and near, such as ("X", "O"). With reply="black" and no whites
    in the text, the game's feedback is "black".
    """
    if rules is not None:
        require_rules(rules)
    return read_transcript(text, RuleChoices() if rules is None else rules, Style.of(reply, marks))


def read_transcript(text: str, given: Rules | RuleChoices, style: Style) -> Transcript:
    if not isinstance(text, str):
        raise TranscriptError(f"A transcript is text, not {quoted(text)}.")
    if len(text) > MAX_MEGABYTES * 2**20:
        raise LimitError(f"A transcript may be {MAX_MEGABYTES} MB at most.", MANY_GAMES)
    pegs, shape = known_in(given)
    style = style.under(_feedback_in(given))
    if not text.isascii():
        text = tidy(text).translate(_lookalikes(shape))
    notes: list[str] = []
    if json_text := _json_in(text):
        from pegwise.formats.transcripts.json_turns import read_json_turns

        entries, secret = read_json_turns(json_text, style, pegs)
    else:
        entries, secret = _entries_in(text, pegs, shape, style, notes), None
    replies = _replies_in(entries, style)
    may_imply = style.order == "black" and (isinstance(given, Rules) or not given.feedback)
    if may_imply and all(white is None for _, white in replies):
        given = _with_blacks_only(given)
    rules, on_rules = rules_for(given, entries)
    notes += on_rules
    clues = _clues_in(entries, replies, rules, pegs, notes)
    secret = secret and _checked_secret(secret, rules, notes)
    return Transcript(rules, Clues(clues, secret), notes=notes)


def _feedback_in(given: Rules | RuleChoices) -> str | None:
    return given.feedback if isinstance(given, Rules) else given.known_feedback


@lru_cache(maxsize=16)
def _with_blacks_only(given: Rules | RuleChoices) -> Rules | RuleChoices:
    return replace(given, feedback=BLACK.name)


def is_comment(line: str, given: Rules | RuleChoices, style: Style) -> bool:
    """Whether a line of a log is blank, a Markdown fence or only a comment."""
    if not line.lstrip().startswith("#"):
        return not _unfenced(line).strip()
    pegs, shape = known_in(given)
    parts = uncommented(Place("Line", 1, line), pegs, shape, style.under(_feedback_in(given)))
    return has_comments(shape, style) and not any(parts)


def _checked_secret(secret: str, rules: Rules, notes: list[str]) -> str | None:
    try:
        return spelling(rules).write(read_legal(rules, secret, "secret"))
    except CodeError as error:
        notes.append(f"The replies are not compared with the log's secret. {error}")
        return None


def _json_in(text: str) -> str | None:
    if _ASIDE.match(text.lstrip()):
        text = _ASIDE.sub("", text)
    return text if _LOOKS_LIKE_JSON.match(text) else None


@lru_cache(maxsize=16)
def _lookalikes(shape: Shape) -> dict[int, str]:
    own = "".join((*(shape.symbols or ()), shape.blank or ""))
    return {odd: plain for odd, plain in _LOOKALIKES.items() if chr(odd) not in own}


def _entries_in(
    text: str, pegs: int | None, shape: Shape, style: Style, notes: list[str]
) -> list[Entry]:
    lines = [
        Place("Line", number, bare)
        for number, line in enumerate(_LINE_END.split(text), 1)
        if (bare := _unfenced(line)).strip()
    ]
    header = find_header(lines, style)
    if not header:
        return _free_text(lines, pegs, shape, style)
    entries = _table(lines, header, pegs, shape, style, notes)
    length = pegs or (len(split_code(entries[0].code)) if entries else 1)
    titles = [place for place in lines[: header.line] if place.text.strip(" \t,;|")]
    for place in titles:
        if _is_turn(place, length, shape, style):
            raise place.error("It looks like a turn, but stands above the header. Move it down.")
    if titles:
        notes.append(f"Skipped {counted(len(titles), 'line')} above the header.")
    return entries


def _unfenced(line: str) -> str:
    """A Markdown fence is no turn, but one may share its line."""
    if not line.startswith("```"):
        return line
    text = line.strip("` \t")
    return text if re.search(r"\d.*\d", text) or line.rstrip().endswith("```") else ""


def _is_turn(place: Place, pegs: int, shape: Shape, style: Style) -> bool:
    return not starts_with_date(place.text) and any(
        is_turn(part, pegs, shape, style) for part in _uncommented([place], pegs, shape, style)
    )


def _table(
    lines: list[Place],
    header: Header,
    pegs: int | None,
    shape: Shape,
    style: Style,
    notes: list[str],
) -> list[Entry]:
    roles = [role for role in header.roles if role != "turn"]
    orders: dict[str, ReplyOrder] = {
        "guess reply": style.order,
        "guess black white": "black-white",
        "guess white black": "white-black",
    }
    # Under a header set out with spaces, a guess or a reply may hold spaces too.
    if header.delimiter == " " and (order := orders.get(" ".join(roles))):
        with suppress(TranscriptError):
            return read_table(lines, header, pegs, shape, style, notes)
        body = [place for place in lines[header.body :] if place.text.strip(" \t=-")]
        return _free_text(body, pegs, shape, replace(style, order=order))
    return read_table(lines, header, pegs, shape, style, notes)


def _free_text(lines: list[Place], pegs: int | None, shape: Shape, style: Style) -> list[Entry]:
    lines = _uncommented(lines, pegs, shape, style)
    return read_lines(lines, pegs, shape, style) if lines else []


def _uncommented(lines: list[Place], pegs: int | None, shape: Shape, style: Style) -> list[Place]:
    if not has_comments(shape, style):
        return lines
    return [part for place in lines for part in uncommented(place, pegs, shape, style)]


def _replies_in(entries: list[Entry], style: Style) -> list[AnyReply]:
    """Where blacks are told, they are pairs."""
    if not style.feedback.of_pair:
        return [entry.said.reply for entry in entries]
    b_means = {entry.said.b_means for entry in entries} - {""}
    if style.order == "black":
        b_means = b_means or {"k"}
    return [_lone_b(entry, b_means) if entry.said.lone_b else entry.said[:2] for entry in entries]


def _lone_b(entry: Entry, b_means: set[str]) -> tuple[int, int | None]:
    count = entry.said.lone_b
    if len(b_means) != 1:
        raise entry.place.error(
            f"{count}B may mean blacks, as in 1B2W, or whites, as in 1A2B. Write both "
            f"halves: {count}B0W or 0A{count}B."
        )
    return (count, entry.said.white) if "k" in b_means else (0, count)


def _clues_in(
    entries: list[Entry], replies: list[AnyReply], rules: Rules, pegs: int | None, notes: list[str]
) -> list[Clue]:
    read, of_pair = spelling(rules).read, feedback_of(rules).of_pair
    clues = []
    for (place, code, _, may_lack_zeros), said in zip(entries, replies, strict=True):
        is_short = may_lack_zeros and pegs and len(code) < pegs and code.isdigit()
        if is_short and "0" in spelling(rules).places and not spelling(rules).separator:
            notes.append(f"Line {place.number}: read {code} as {code.zfill(rules.pegs)}.")
            code = code.zfill(rules.pegs)
        if (reply := of_pair(*said) if of_pair else said) is None:
            raise place.error("It tells whites, and the rules have blacks only.")
        try:
            clues.append((read(code), reply))
        except CodeError as error:
            cure = Cure("If a spreadsheet dropped zeros, give {}.", "pegs")
            is_likely = may_lack_zeros and not pegs and code.isdigit()
            raise place.error(str(error), *[cure] * is_likely) from None
    return clues
