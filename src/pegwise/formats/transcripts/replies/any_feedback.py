"""Reads and writes one reply, under any feedback rule."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from pegwise.core.cures import Cure
from pegwise.core.errors import OptionError
from pegwise.core.feedback import AnyReply, Feedback
from pegwise.core.feedback_rules import POSITIONS, USUAL_FEEDBACK
from pegwise.formats.transcripts.replies.notations import NOTATIONS, read_pair
from pegwise.formats.transcripts.replies.peg_marks import (
    PEG_NOTATIONS,
    read_peg_marks,
    write_peg_marks,
)
from pegwise.formats.transcripts.replies.said import Said
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.replies.tokens import Token, kinds_of, meaning_of, tokens_in

_SEPARATOR = re.compile(r"[,;:|]*\s*(?:[-=]*>|[→⇒➜]|-+(?=\s+\S)|([^\W\d_]{3,})\b)")
_OUT_OF = re.compile("[^n0]*?(?<![kKwWb])([n0])T?/n")
_SILENT = frozenset("T&/:(),.")


def longest_reply(pegs: int) -> int:
    """In characters."""
    return 300 + 8 * pegs


def read_reply(text: str, style: Style, pegs: int) -> Said | None:
    """Read what follows a guess, separator and all. None unless all of it is one reply."""
    if len(text) > longest_reply(pegs):
        text = re.sub(r"\s+", " ", text)
    return _read_reply(text, style, pegs) if len(text) <= 4 * longest_reply(pegs) else None


@lru_cache(maxsize=4096)
def _read_reply(text: str, style: Style, pegs: int) -> Said | None:
    readings = list(_without_separators(text))
    # A mark may look like a separator, so then try the text as it stands first.
    for reading in (
        readings if style.marks or not style.feedback.tells_blacks else reversed(readings)
    ):
        if style.feedback.tells:
            tokens = _peg_marks(reading, style) or tokens_in(reading, style.marks)
            if said := said_by(tokens, style, pegs):
                return said
        elif (reply := style.feedback.read(reading.strip(" ,;:|="), pegs)) is not None:
            return Said(reply, "count")
    return None


def _without_separators(text: str) -> Iterator[str]:
    yield text
    if re.match(r"-\d+-", text):
        yield text[1:]  # 1234-1-2
    at = 0
    for _ in range(8):
        lead = _SEPARATOR.match(text, at)
        if not lead or (lead[1] and meaning_of(lead[1]) != "reply"):
            return
        yield text[(at := lead.end()) :]


def _peg_marks(text: str, style: Style) -> list[Token]:
    if not style.feedback.tells_marks:
        return []
    bare = text.strip().lstrip(" ,;:|=").rstrip(" ,;")
    rows = (read_peg_marks(one, style.marks) for one in (bare, bare.removesuffix(".")))
    return [Token("m", row) for row in rows if row]


def said_by(tokens: Sequence[Token], style: Style, pegs: int) -> Said | None:
    if style.feedback.tells_marks:
        rows = (token.text for token in tokens if token.kind in "m_" and len(token.text) == pegs)
        return next((Said(row, "marks") for row in rows), None)
    if any((token.number or 0) > max(99, pegs) for token in tokens):
        return None
    out_of = _OUT_OF.match(kinds_of(tokens))
    if not out_of or not tokens[out_of.end() - 1].number == pegs > 1:
        return _said_by(tokens, style, pegs)
    # 1/4 is blacks and whites, unless a word follows or only one number is expected.
    if said := _said_by(tokens, style, pegs):
        return said._replace(looks_like="black")
    rest = [*tokens[: out_of.end(1)], *tokens[out_of.end() :]]
    is_fraction = tokens[out_of.end() - 2].text == "/" and style.feedback.tells_whites
    if is_fraction and kinds_of(_spoken(rest)) == "nt":
        return Said((rest[out_of.start(1)].number or 0, None), "count", looks_like="black")
    return _said_by(rest, style, pegs)


def answer_to(tokens: Sequence[Token], style: Style, pegs: int) -> Said | None:
    """A reply among prose. It may be two numbers that a prompt has named: Bulls, cows? 0 2."""
    spoken = _spoken(tokens)
    if not re.fullmatch("[kKwWbext]{2}n{1,2}", kinds_of(spoken)):
        return said_by(tokens, style, pegs) if tokens else None
    first, second, *counts = spoken
    if len(counts) == 1 and re.fullmatch(r"\d\d", counts[0].text) and pegs <= 9:
        counts = [Token("n", digit, int(digit)) for digit in counts[0].text]
    if len(counts) == 1:
        return said_by(tokens, style, pegs)
    said = said_by([first, counts[0], second, counts[1]], style, pegs)
    return said and said._replace(notation="pair")


def _said_by(tokens: Sequence[Token], style: Style, pegs: int) -> Said | None:
    spoken = _spoken(tokens)
    if style.feedback.tells_blacks:
        return read_pair(spoken, style, pegs)
    if not re.fullmatch("[st]*[n0][st]*", kinds_of(spoken)):
        return None
    count = next(token for token in spoken if token.number is not None)
    # Two digits are more likely blacks and whites.
    is_pair = count.text.isdigit() and len(count.text) > len(str(pegs))
    return None if is_pair else Said(count.number or 0, "count")


def _spoken(tokens: Sequence[Token]) -> list[Token]:
    spoken: list[Token] = []
    for token in tokens:
        if token.kind not in _SILENT:
            spoken.append(token._replace(kind="?") if token.kind == "Q" else token)
        elif token.text in ",;" and len(spoken) == 1 and spoken[0].kind in "KWb":
            spoken.append(Token("_", ""))  # in "W; 1 2 3 4 ..." the W is a mark, not a name
    return spoken


def winning(style: Style, pegs: int) -> Said:
    reply = style.feedback.full_reply(pegs)
    black, white = style.feedback.pair(reply)
    return Said(reply if black is None else (black, white), "win")


def shows_win(said: Said, style: Style, pegs: int) -> bool:
    if style.feedback.tells_blacks:
        return said.pair[0] == pegs
    return style.feedback.shows_win(said.reply, pegs)


def write_said(said: Said, style: Style) -> str:
    """So that it reads back, whatever the order of two bare numbers."""
    if not style.feedback.tells_blacks:
        return write_reply(said.reply, style.feedback)
    if style.order == "black" and (said.pair[1] is None or said.notation == "win"):
        return str(said.pair[0])
    if style.order == "black-white":
        return write_reply(said.reply, USUAL_FEEDBACK)
    black, white = said.pair
    return f"{black}A{'?' if white is None else white}B"


def write_reply(reply: AnyReply, feedback: Feedback, notation: str = "") -> str:
    """By default, as a player would type it."""
    if not notation:
        return feedback.write(reply).replace(",", " ")
    if notation == "words":
        return feedback.in_words(reply)
    if feedback.tells_marks and notation in PEG_NOTATIONS:
        return write_peg_marks(feedback.marks(reply), notation)
    black, white = feedback.pair(reply)
    if black is None or white is None or notation not in NOTATIONS:
        owner = "blacks and whites" if notation in NOTATIONS else POSITIONS.summary
        raise OptionError(f"The {notation} notation is only for {owner}.")
    if notation == "compact" and max(black, white) > 9:
        cure = Cure("Use {}.", "notation", "ab")
        raise OptionError("The compact notation holds counts up to 9.", cure)
    return NOTATIONS[notation].write(black, white)
