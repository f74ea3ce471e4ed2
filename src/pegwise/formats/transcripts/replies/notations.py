"""The notations for blacks and whites: each is a pattern of token kinds, a reader and a writer."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from pegwise.core.feedback_rules import BLACK_WHITE
from pegwise.formats.transcripts.replies.said import LONE_ZERO, Doubt, Said
from pegwise.formats.transcripts.replies.style import ReplyOrder, Style
from pegwise.formats.transcripts.replies.tokens import Token, kinds_of
from pegwise.formats.transcripts.replies.wording import COUNT, QUALITY, read_clauses, write_sentence


class Notation(NamedTuple):
    pattern: str
    read: Callable[[Sequence[Token], Style, int], Said | None]
    write: Callable[[int, int], str]


def _in_order(first: int, second: int | None, order: ReplyOrder, notation: str) -> Said | None:
    if second is None:
        return Said((first, None), notation) if order.startswith("black") else None
    reply = {
        "black-white": (first, second),
        "white-black": (second, first),
        "black-total": (first, second - first),
        "total-black": (second, first - second),
    }.get(order)
    return reply and Said(reply, notation)


def _pair(tokens: Sequence[Token], style: Style, pegs: int) -> Said | None:
    first, second = tokens[0].number, tokens[-1].number
    if first is None and second is not None and style.order in ("white-black", "total-black"):
        return Said((second, None), "pair")
    return None if first is None else _in_order(first, second, style.order, "pair")


def _one_number(tokens: Sequence[Token], style: Style, pegs: int) -> Said | None:
    """Two digits run together, blacks alone, or a zero."""
    text, number = tokens[0].text, tokens[0].number or 0
    if pegs <= 9 and len(text) == 2 and text.isdigit():
        return _in_order(int(text[0]), int(text[1]), style.order, "compact")
    if style.order == "black":
        return Said((number, None), "count")
    if number:
        return None
    doubt = LONE_ZERO if text == "0" and not style.marks else None
    return Said((0, 0), "none", False, doubt)


def _signs(tokens: Sequence[Token], style: Style, pegs: int) -> Said | None:
    named = [Token({"+": "k", "-": "w"}.get(t.kind, t.kind), "sign", t.number) for t in tokens]
    said = read_clauses(named, style, pegs)
    return said and said._replace(notation="signs")


def _marks(tokens: Sequence[Token], style: Style, pegs: int) -> Said | None:
    kinds = kinds_of(tokens)
    black, white = kinds.count("K") + kinds.count("b"), kinds.count("W")
    reply = black, None if style.order == "black" and not white else white
    is_in_place = style.marks and re.search("_[KW]|WK", kinds)
    looks_like = "positions" if len(kinds) == pegs and (is_in_place or kinds == "b" * pegs) else ""
    doubt = Doubt("B", (("exact", reply),)) if "b" in kinds else None
    if not black + white:
        return Said(reply, "dash", False, None, "gap")
    return Said(reply, "marks", False, doubt, looks_like)


def write_marks(black: int, white: int, marks: str = "BW-", pegs: int = 1) -> str:
    """Filled out to `pegs` with the third mark."""
    return (marks[0] * black + marks[1] * white).ljust(pegs, marks[2])


NOTATIONS = {
    "pair": Notation("[n?]_?[n?]", _pair, "{} {}".format),
    "compact": Notation("[n0]", _one_number, "{}{}".format),
    "ab": Notation("([n0?][kKwWb]_?){1,2}", read_clauses, "{}A{}B".format),
    "words": Notation(
        f"({COUNT}{QUALITY}_?){{1,3}}", read_clauses, lambda *pair: BLACK_WHITE.in_words(pair)
    ),
    "sentence": Notation(f"({COUNT}{QUALITY}+_?){{1,4}}", read_clauses, write_sentence),
    "labels": Notation(
        f"({QUALITY}+{COUNT}_?){{1,4}}", read_clauses, "Black: {}, White: {}".format
    ),
    "signs": Notation("([+-]n){1,2}", _signs, "+{} -{}".format),
    "marks": Notation("[KWb_]+", _marks, write_marks),
}


def read_pair(tokens: Sequence[Token], style: Style, pegs: int) -> Said | None:
    """The reply that these tokens make, once the punctuation is gone."""
    kinds = kinds_of(tokens)
    readings = (notation.read(tokens, style, pegs) for notation in _fitting(kinds))
    return next(filter(None, readings), None)


@lru_cache(maxsize=1024)
def _fitting(kinds: str) -> list[Notation]:
    return [notation for notation in NOTATIONS.values() if re.fullmatch(notation.pattern, kinds)]
