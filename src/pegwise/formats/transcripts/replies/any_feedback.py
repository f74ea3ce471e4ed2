"""Reads and writes one reply, under any feedback rule."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from pegwise.core.cures import Cure
from pegwise.core.errors import OptionError
from pegwise.core.feedback import AnyReply, Feedback
from pegwise.formats.transcripts.replies.kinds import Kind, KindPattern
from pegwise.formats.transcripts.replies.named_feedback import ROW_FEEDBACK
from pegwise.formats.transcripts.replies.notations import NOTATIONS
from pegwise.formats.transcripts.replies.peg_marks import (
    PEG_NOTATIONS,
    write_peg_marks,
)
from pegwise.formats.transcripts.replies.shapes import Advice, reply_shape
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.replies.tokens import (
    Token,
    kinds_of,
    meaning_of,
    spoken,
)
from pegwise.formats.transcripts.replies.written import WrittenReply
from pegwise.formats.transcripts.writer import as_typed

_SEPARATOR = re.compile(r"[,;:|]*\s*(?:[-=]*>|[→⇒➜]|-+(?=\s+\S)|([^\W\d_]{3,})\b)")
_NAMED_NUMBERS = KindPattern("[HALF PLACING RIGHT]{2} NUMBER{1,2}")  # Bulls, cows? 0 2


def longest_reply(pegs: int) -> int:
    """The most characters that a reply may have."""
    return 300 + 8 * pegs


def read_reply(text: str, style: Style, pegs: int) -> WrittenReply | None:
    """The reply in what follows a guess, separator and all. None unless all of it is one."""
    if len(text) > longest_reply(pegs):
        text = re.sub(r"\s+", " ", text)
    return _read_reply(text, style, pegs) if len(text) <= 4 * longest_reply(pegs) else None


@lru_cache(maxsize=4096)
def _read_reply(text: str, style: Style, pegs: int) -> WrittenReply | None:
    shape, texts = reply_shape(style), list(_without_separators(text))
    # Where a mark may look like a separator, the text is first tried as it stands.
    if shape.has_halves and not style.marks:
        texts.reverse()
    return next(filter(None, (shape.read(one, style, pegs) for one in texts)), None)


def _without_separators(text: str) -> Iterator[str]:
    """The text, and then what is left of it after each separator at its start."""
    yield text
    if re.match(r"-\d+-", text):
        yield text[1:]  # 1234-1-2
    at = 0
    for _ in range(8):
        lead = _SEPARATOR.match(text, at)
        if not lead or (lead[1] and meaning_of(lead[1]) != "reply"):
            return
        yield text[(at := lead.end()) :]


def read_reply_among_prose(tokens: Sequence[Token], style: Style, pegs: int) -> WrittenReply | None:
    """The reply that the tokens make. It may be two numbers that a prompt has named."""
    read, words = reply_shape(style).read_tokens, spoken(tokens)
    if not _NAMED_NUMBERS.fullmatch(kinds_of(words)):
        return read(tokens, style, pegs) if tokens else None
    first, second, *counts = words
    if len(counts) == 1 and re.fullmatch(r"\d\d", counts[0].text) and pegs <= 9:
        counts = [Token(Kind.NUMBER, digit, int(digit)) for digit in counts[0].text]
    if len(counts) == 1:
        return read(tokens, style, pegs)
    reply = read([first, counts[0], second, counts[1]], style, pegs)
    return reply._replace(notation="pair") if reply else None


def advice_for(text: str, style: Style, pegs: int) -> Advice:
    """What is wrong with a reply that could not be read, and what to do."""
    reply = re.sub(r"^\s*-\s+(?=\S)", "", text[: 4 * longest_reply(pegs)]).strip(" \t,;:|=>→")
    return reply_shape(style).advice(reply, style, pegs)


def write_reply(reply: AnyReply, feedback: Feedback, notation: str = "") -> str:
    """The reply in a notation, or by default as a player would type it."""
    if not notation:
        return as_typed(feedback.write(reply))
    if notation == "words":
        return feedback.in_words(reply)
    if notation in PEG_NOTATIONS and (marks := feedback.marks(reply)):
        return write_peg_marks(marks, notation)
    black, white = feedback.pair(reply)
    if black is None or white is None or notation not in NOTATIONS:
        owner = "blacks and whites" if notation in NOTATIONS else ROW_FEEDBACK.summary
        raise OptionError(f"The {notation} notation is only for {owner}.")
    if notation == "compact" and max(black, white) > 9:
        cure = Cure("Use {}.", "notation", "ab")
        raise OptionError("The compact notation holds counts up to 9.", cure)
    return NOTATIONS[notation].write(black, white)
