"""Sets each guess before its reply, where a post has joined, parted or reordered its turns."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from pegwise.core.feedback import RIGHT
from pegwise.formats.transcripts.found import Note, Place
from pegwise.formats.transcripts.plain import starts_with_date
from pegwise.formats.transcripts.replies.any_feedback import read_reply
from pegwise.formats.transcripts.replies.named_feedback import ROW_FEEDBACK
from pegwise.formats.transcripts.replies.peg_marks import read_peg_marks
from pegwise.formats.transcripts.replies.shapes import reply_shape
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.vocabulary import phrases_of

_T = TypeVar("_T")
_MOST_ROWS = 30

# Daily Quordle 1187, or any name before 1836 1/6, since that is no reply to four pegs
_NAMES, _LABELS = ("|".join(phrases_of("en")[heading]) for heading in ("share names", "turn"))
_DAY, _SCORE = r" +(?:#|no\. ?)?(?:\d[,. ]\d{3}|\d{2,4})\b", r"\W{1,6}[\dx]/[5-9]\b\*?"
SHARE_HEADING = re.compile(
    rf"\b(?:daily )?\w{{0,12}}(?:{_NAMES})(?: \(.{{1,20}}\))?{_DAY}(?:{_SCORE})?"
    rf"|\b(?!{_LABELS})[^\W\d]{{1,20}}\)?{_DAY}{_SCORE}",
    re.IGNORECASE,
)
_CHAIN = re.compile(r"(?<![^\s'\"])(\w{3,12})([./|])[^\s'\"]{3,999}")  # slate.BGBBB.mould.YBGYB
# The ways in which words of PEGS letters stand out as guesses, the surest first
_GUESSES = (
    r"\b(?:(?![a-z])\w){PEGS}\b",  # in capitals
    r"(?:(?<![^\W\d] )|(?<=and )|(?<=then ))\b\w{PEGS}\b"  # with no other word on either side
    r"(?! (?!and|then)[^\W\d]|[ #\d]*:|[!?](?!<))",
)


def rearranged(lines: Sequence[Place], style: Style, notes: list[Note]) -> list[Place]:
    """The lines as the readers expect them: each guess before its reply, and turns apart."""
    # The readers know that "Game 1" starts a game, and take none of it for a guess.
    texts = (SHARE_HEADING.sub("Game 1.", place.text) for place in lines)
    texts = (_CHAIN.sub(lambda chain: _unchained(chain, style), text) for text in texts)
    lines = [place._replace(text=text) for place, text in zip(lines, texts, strict=True)]
    return _with_grid_filled(lines, style, notes) if reply_shape(style).is_a_row else lines


def in_order_of_play(turns: list[_T], labels: Sequence[object], notes: list[Note]) -> list[_T]:
    """The turns by their labels, if those count from 0 or 1 in another order, as newest first."""
    numbers = [int(str(one)) if re.fullmatch(r"\d{1,9}", str(one)) else None for one in labels]
    written = [number for number in numbers if number is not None]
    ordered, count = sorted(written), len(written)
    if ordered == written or ordered not in ([*range(count)], [*range(1, count + 1)]):
        return turns
    notes.append("The turns are put in the order of their numbers.")
    unlabelled = [turn for turn, number in zip(turns, numbers, strict=True) if number is None]
    return [turns[numbers.index(number)] for number in ordered] + unlabelled


def _unchained(chain: re.Match[str], style: Style) -> str:
    """Turns that one sign joins, set apart. Anything else, such as a date, stays as it is."""
    pegs, joint = len(chain[1]), re.escape(chain[2])
    code = rf"\w{{{pegs}}}"
    turns = re.findall(rf"({code}){joint}(.+?)(?:{joint}(?={code}{joint})|$)", chain[0])
    is_a_game = len(turns) > 1 or (chain[1].isalpha() and reply_shape(style).is_a_row)
    are_replies = all(read_reply(f" {reply}", style, pegs) for _, reply in turns)
    if is_a_game and are_replies and not starts_with_date(chain[0]):
        return "; ".join(f"{guess} {reply}" for guess, reply in turns)
    return chain[0]


def _with_grid_filled(lines: list[Place], style: Style, notes: list[Note]) -> list[Place]:
    """Each row of a grid after its guess, if just as many guesses stand above or below it."""
    rows = {place: read_peg_marks(place.text.strip(), style.marks) or "" for place in lines}
    runs = (list(run) for pegs, run in groupby(lines, lambda p: len(rows[p])) if pegs > 2)
    if not 2 <= len(grid := max(runs, key=len, default=[])) <= _MOST_ROWS:
        return lines
    prose = [place for place in lines if not rows[place]]
    if not (guesses := next(_guesses_of([rows[place] for place in grid], prose), None)):
        return lines
    notes.append(f"{', '.join(guesses)} are taken for the guesses of the grid's rows.")
    used = {place for place in prose if set(re.findall(r"\w+", place.text.upper())) & set(guesses)}
    turns = {place: f"{guess} {place.text}" for place, guess in zip(grid, guesses, strict=True)}
    return [p._replace(text=turns.get(p, p.text)) for p in lines if p not in used]


def _guesses_of(rows: list[str], prose: list[Place]) -> Iterator[list[str]]:
    """Words that could be the guesses. A won game names its secret, so they must earn its rows."""
    text, is_won = "\n".join(place.text for place in prose), set(rows[-1]) == {RIGHT}
    # Three such rows tell the guesses from any other words. Two might fit by chance.
    is_telling = is_won and len(rows) > 2
    for way in (*_GUESSES, r"\b\w{PEGS}\b") if is_telling else _GUESSES:
        found = re.findall(way.replace("PEGS", str(len(rows[0]))), text)
        words = list(dict.fromkeys(word.upper() for word in found))
        for start in range(len(words) - len(rows) + 1):
            guesses = words[start : start + len(rows)]
            codes = [list(map(ord, guess)) for guess in guesses]
            fits = not is_won or [ROW_FEEDBACK.score(codes[-1], code) for code in codes] == rows
            if fits and (is_telling or guesses == words):
                yield guesses
