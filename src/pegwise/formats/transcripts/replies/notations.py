"""The notations for blacks and whites. To add one, add a line to NOTATIONS.

Its words go in a file of vocabulary/, and its signs in `_SIGNS` of tokens.py. Give them kinds that
exist, such as EXACT and NEAR, so that the reply is found among prose too. The tests write games
in every notation here, and read them back.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from pegwise.core.feedback import BlacksAndWhites
from pegwise.formats.transcripts.replies.kinds import Kind, KindPattern
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.replies.tokens import Token, kinds_of
from pegwise.formats.transcripts.replies.wording import read_clauses, write_sentence
from pegwise.formats.transcripts.replies.written import LONE_ZERO, Doubt, WrittenReply


class ReplyNotation(NamedTuple):
    """A way to write blacks and whites.

    `read` is given tokens that fit the pattern, less the `Kind.SILENT` ones, with the style and the
    peg count. If it returns None, the next notation that fits is tried.
    """

    pattern: KindPattern
    read: Callable[[Sequence[Token], Style, int], WrittenReply | None]
    write: Callable[[int, int], str]


# Blacks that do not come first, so that each mark may belong to the peg in its place
_UNSORTED = KindPattern("DASH [EXACT_MARK NEAR_MARK] | NEAR_MARK EXACT_MARK")


def _in_order(first: int, second: int | None, style: Style, notation: str) -> WrittenReply | None:
    """The reply that two bare numbers are, in the style's order."""
    if second is None:
        return None if style.has_blacks_last else WrittenReply((first, None), notation)
    replies: dict[str | None, BlacksAndWhites] = {
        "black-white": (first, second),
        "white-black": (second, first),
        "black-total": (first, second - first),
        "total-black": (second, first - second),
    }
    return WrittenReply(replies[style.order], notation) if style.order in replies else None


def _read_pair(tokens: Sequence[Token], style: Style, pegs: int) -> WrittenReply | None:
    """The reply in two bare numbers, of which one may be unknown: 1 2, or 1 ?."""
    first, second = tokens[0].number, tokens[-1].number
    if first is None and second is not None and style.has_blacks_last:
        return WrittenReply((second, None), "pair")
    return None if first is None else _in_order(first, second, style, "pair")


def _read_one_number(tokens: Sequence[Token], style: Style, pegs: int) -> WrittenReply | None:
    """The reply in one number: two digits run together, blacks alone, or a zero."""
    text, number = tokens[0].text, tokens[0].number or 0
    if pegs <= 9 and len(text) == 2 and text.isdigit():
        return _in_order(int(text[0]), int(text[1]), style, "compact")
    if style.is_blacks_only:
        return WrittenReply((number, None), "count")
    if number:
        return None
    doubt = LONE_ZERO if text == "0" and not style.marks else None
    return WrittenReply((0, 0), "none", False, doubt)


def _read_signs(tokens: Sequence[Token], style: Style, pegs: int) -> WrittenReply | None:
    """The reply in +1 -2."""
    halves = {Kind.PLUS: Kind.EXACT, Kind.MINUS: Kind.NEAR}
    named = [Token(halves.get(kind, kind), "sign", number) for kind, _, number in tokens]
    reply = read_clauses(named, style, pegs)
    return reply._replace(notation="signs") if reply else None


def _read_marks(tokens: Sequence[Token], style: Style, pegs: int) -> WrittenReply | None:
    """The reply in a mark for each black and white: BWW, ●○○ or a dash."""
    kinds = kinds_of(tokens)
    letters, white = kinds.count(Kind.LETTER_B), kinds.count(Kind.NEAR_MARK)
    black = kinds.count(Kind.EXACT_MARK) + letters
    reply = black, None if style.is_blacks_only and not white else white
    if not black + white:
        return WrittenReply(reply, "dash", False, None, "gap")
    is_a_row = len(kinds) == pegs and (letters == pegs or (style.marks and _UNSORTED.search(kinds)))
    doubt = Doubt("B", (("exact", reply),)) if letters else None
    return WrittenReply(reply, "marks", False, doubt, "row" if is_a_row else None)


def write_marks(black: int, white: int, marks: str = "BW-", pegs: int = 1) -> str:
    """A mark for each black and each white, filled out to `pegs` with the third mark."""
    return (marks[0] * black + marks[1] * white).ljust(pegs, marks[2])


def _clauses(pattern: str, write: Callable[[int, int], str]) -> ReplyNotation:
    """A notation in which each count has a word for what it counts."""
    return ReplyNotation(KindPattern(pattern), read_clauses, write)


NOTATIONS = {
    "pair": ReplyNotation(
        KindPattern("[NUMBER UNTOLD] DASH? [NUMBER UNTOLD]"), _read_pair, "{} {}".format
    ),
    "compact": ReplyNotation(KindPattern("AMOUNT"), _read_one_number, "{}{}".format),
    "ab": _clauses("([AMOUNT UNTOLD] HALF DASH?){1,2}", "{}A{}B".format),
    "words": _clauses("([COUNT UNTOLD] QUALITY DASH?){1,3}", "{} black, {} white".format),
    "sentence": _clauses("([COUNT UNTOLD] QUALITY+ DASH?){1,4}", write_sentence),
    "labels": _clauses("(QUALITY+ [COUNT UNTOLD] DASH?){1,4}", "Black: {}, White: {}".format),
    "signs": ReplyNotation(
        KindPattern("([PLUS MINUS] NUMBER){1,2}"), _read_signs, "+{} -{}".format
    ),
    "marks": ReplyNotation(KindPattern("[MARK DASH]+"), _read_marks, write_marks),
}


def read_any_notation(tokens: Sequence[Token], style: Style, pegs: int) -> WrittenReply | None:
    """The blacks and whites that these tokens make, in the first notation that reads them."""
    readings = (notation.read(tokens, style, pegs) for notation in _fitting(kinds_of(tokens)))
    return next(filter(None, readings), None)


@lru_cache(maxsize=1024)
def _fitting(kinds: str) -> list[ReplyNotation]:
    """The notations whose patterns fit."""
    return [notation for notation in NOTATIONS.values() if notation.pattern.fullmatch(kinds)]
