"""What the code maker tells. native/feedback/feedback.cpp has the same rules and numbers."""

import operator
import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from pegwise.core.codes import Code, Reply

AnyReply = Any
"""A hashable value that only its rule looks into: a Reply, a count, or marks such as "GY-Y"."""

Symbols = Sequence[Hashable]
RIGHT, ELSEWHERE, ABSENT = "GY-"

_EVERY_BIT = 2**64 - 1
_NO_SECRET_FITS = 1, 0
_DIGITS = ABSENT + ELSEWHERE + RIGHT


class Count(NamedTuple):
    """How many of these pegs of a guess are right, shared one for one, or present at all."""

    kind: Literal["right", "shared", "present"]
    pegs: Sequence[int]
    value: int


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Feedback:
    """A win is no reply: it is guessing the secret."""

    name: str
    summary: str  # as a clause of the rules
    manual: str  # for a player
    score: Callable[[Symbols, Symbols], AnyReply]
    write: Callable[[AnyReply], str] = str
    read: Callable[[str, int], AnyReply | None]  # for so many pegs
    in_words: Callable[[AnyReply], str] = str
    in_brief: Callable[[AnyReply], str] = str  # on a board
    # The engine's numbers. A told reply becomes a number and a mask for the bits that it tells.
    encode: Callable[[AnyReply], tuple[int, int]]
    decode: Callable[[int, int], AnyReply]
    numbers: Callable[[AnyReply], Sequence[int]] = lambda count: (count,)  # for a learner
    # All that a reply to the guess says, for the constraint solver.
    counts: Callable[[Code, AnyReply], list[Count]]

    fits: Callable[[AnyReply, AnyReply], bool] = operator.eq  # an earned reply, and a told one
    shows_win: Callable[[AnyReply, int], bool] = lambda reply, pegs: False
    # Where the reply follows from blacks and from blacks and whites together.
    of_counts: Callable[[int, int], AnyReply] | None = None
    # Where blacks are told: a reply from blacks and whites, and back.
    of_pair: Callable[[int, int | None], AnyReply] | None = None
    pair: Callable[[AnyReply], tuple[Any, Any]] = lambda reply: (None, None)

    @property
    def ignores_order(self) -> bool:
        """If so, only a win tells anagrams apart."""
        return bool(self.of_counts) and not self.of_pair


def _blacks(secret: Symbols, guess: Symbols) -> int:
    return sum(a == b for a, b in zip(secret, guess, strict=True))


def _shared(secret: Symbols, guess: Symbols) -> int:
    return sum([min(secret.count(symbol), guess.count(symbol)) for symbol in set(guess)])


def _black_white(secret: Symbols, guess: Symbols) -> Reply:
    black = _blacks(secret, guess)
    return Reply(black, _shared(secret, guess) - black)


def _marks(secret: Symbols, guess: Symbols) -> str:
    """Greens come first; then yellows go from left to right while unmatched copies last."""
    unmatched = [own for own, played in zip(secret, guess, strict=True) if own != played]
    marks = ""
    for own, played in zip(secret, guess, strict=True):
        if own == played:
            marks += RIGHT
        elif played in unmatched:
            unmatched.remove(played)
            marks += ELSEWHERE
        else:
            marks += ABSENT
    return marks


def _read_pair(text: str, pegs: int) -> tuple[int, int | None] | None:
    if not (match := re.fullmatch(r" *(\d{1,9}) *, *(?:(-?\d{1,9})|\?) *", text)):
        return None
    return Reply(int(match[1]), int(match[2])) if match[2] else (int(match[1]), None)


def _read_count(text: str, pegs: int) -> int | None:
    return int(text) if re.fullmatch(r" *\d{1,9} *", text) else None


def _read_marks(text: str, pegs: int) -> str | None:
    marks = text.strip().upper()
    return marks if len(marks) == pegs and not marks.strip(_DIGITS) else None


def _encode_pair(reply: tuple[int, int | None]) -> tuple[int, int]:
    black, white = reply
    if not (0 <= black < 256 and 0 <= (white or 0) < 256):
        return _NO_SECRET_FITS
    return (black << 8, 0xFF00) if white is None else (black << 8 | white, _EVERY_BIT)


def _encode_count(count: int) -> tuple[int, int]:
    return (count, _EVERY_BIT) if count < 256 else _NO_SECRET_FITS


def _encode_marks(marks: str) -> tuple[int, int]:
    places = enumerate(map(_DIGITS.index, marks))
    return sum(digit * 3 ** (peg % 5) << peg // 5 * 8 for peg, digit in places), _EVERY_BIT


def _decode_marks(number: int, pegs: int) -> str:
    return "".join(
        [_DIGITS[(number >> peg // 5 * 8 & 255) // 3 ** (peg % 5) % 3] for peg in range(pegs)]
    )


def _pair_counts(
    guess: Code, reply: tuple[int, int | None], kind: Literal["shared", "present"] = "shared"
) -> list[Count]:
    (black, white), pegs = reply, range(len(guess))
    total = [] if white is None else [Count(kind, pegs, black + white)]
    return [Count("right", pegs, black), *total]


def _greens(marks: str) -> list[Count]:
    return [Count("right", [peg], int(mark == RIGHT)) for peg, mark in enumerate(marks)]


def _mark_counts(guess: Code, marks: str) -> list[Count]:
    counts = _greens(marks)
    for symbol in dict.fromkeys(guess):
        pegs = [peg for peg, own in enumerate(guess) if own == symbol]
        own = "".join(marks[peg] for peg in pegs)
        is_in_order = ABSENT + ELSEWHERE not in own.replace(RIGHT, "")
        counts.append(Count("shared", pegs, len(own) - own.count(ABSENT) if is_in_order else -1))
    return counts


BLACK_WHITE = Feedback(
    name="black-white",
    summary="",
    manual="A black is a right symbol in the right place; a white is one in another place.\n"
    "Each peg earns one mark at most. Type a reply as '1 2': blacks, then whites.",
    score=_black_white,
    write=lambda reply: f"{reply[0]},{'?' if reply[1] is None else reply[1]}",
    read=_read_pair,
    in_words=lambda reply: f"{reply[0]} black" + f", {reply[1]} white" * (reply[1] is not None),
    in_brief=lambda reply: f"{reply[0]}B {reply[1]}W",
    encode=_encode_pair,
    decode=lambda number, pegs: Reply(*divmod(number, 256)),
    numbers=tuple,
    counts=_pair_counts,
    fits=lambda earned, told: earned[0] == told[0] and told[1] in (None, earned[1]),
    shows_win=lambda reply, pegs: reply[0] == pegs,
    of_counts=lambda black, shared: Reply(black, shared - black),
    of_pair=lambda black, white: (black, white),
    pair=lambda reply: reply,
)
BLACK = Feedback(
    name="black",
    summary="blacks only",
    manual="A reply is one number: how many pegs have the right symbol in the right place.",
    score=_blacks,
    read=_read_count,
    in_words="{} black".format,
    encode=_encode_count,
    decode=lambda number, pegs: number,
    counts=lambda guess, count: [Count("right", range(len(guess)), count)],
    shows_win=operator.eq,
    of_counts=lambda black, shared: black,
    of_pair=lambda black, white: black if white is None else None,
    pair=lambda count: (count, None),
)
TOTAL = Feedback(
    name="total",
    summary="totals only",
    manual="A reply is one number: how many symbols the codes share, wherever they stand.\n"
    "An anagram earns a full total, but only the code itself wins.",
    score=_shared,
    read=_read_count,
    in_words="{} shared".format,
    encode=_encode_count,
    decode=lambda number, pegs: number,
    counts=lambda guess, count: [Count("shared", range(len(guess)), count)],
    of_counts=lambda black, shared: shared,
)
POSITIONS = Feedback(
    name="positions",
    summary="a mark for each peg",
    manual="Each peg earns a mark, as in GY-Y: G is right, Y is elsewhere and - is absent.\n"
    "Greens come first; then yellows go from left to right while copies last.",
    score=_marks,
    read=_read_marks,
    encode=_encode_marks,
    decode=_decode_marks,
    numbers=lambda marks: [*map(_DIGITS.index, marks)],
    counts=_mark_counts,
    shows_win=lambda marks, pegs: marks == RIGHT * pegs,
)

FEEDBACKS = {rule.name: rule for rule in (BLACK_WHITE, BLACK, TOTAL, POSITIONS)}

# A common slip, which the referee looks for: one copy in the secret answers every use in the guess.
WHITES_PER_GUESS_PEG = replace(
    BLACK_WHITE,
    name="whites-per-guess-peg",
    score=lambda secret, guess: Reply(
        black := _blacks(secret, guess), sum(symbol in secret for symbol in guess) - black
    ),
    counts=lambda guess, reply: _pair_counts(guess, reply, "present"),
    of_counts=None,
)
YELLOWS_PER_GUESS_PEG = replace(
    POSITIONS,
    name="yellows-per-guess-peg",
    score=lambda secret, guess: "".join(
        _DIGITS[(own == played) + (played in secret)]
        for own, played in zip(secret, guess, strict=True)
    ),
    counts=lambda guess, marks: [
        *_greens(marks),
        *(Count("present", [peg], int(mark != ABSENT)) for peg, mark in enumerate(marks)),
    ],
)
