"""The feedback rules. native/feedback/feedback.cpp has the same rules, with the same numbers."""

import re
from collections.abc import Sequence
from operator import eq
from typing import cast

from pegwise.core.codes import Code, Reply
from pegwise.core.feedback import (
    ABSENT,
    ELSEWHERE,
    NO_SECRET_FITS,
    RIGHT,
    BlacksAndWhites,
    Count,
    Encoded,
    Feedback,
    FeedbackRule,
    Symbols,
    Told,
)

_MARKS = ABSENT + ELSEWHERE + RIGHT  # in the order of their digits in the engine


def _count_blacks(secret: Symbols, guess: Symbols) -> int:
    assert len(secret) == len(guess)
    return sum(map(eq, secret, guess))


def _count_shared(secret: Symbols, guess: Symbols) -> int:
    both = set(guess).intersection(secret)
    return sum([min(secret.count(symbol), guess.count(symbol)) for symbol in both])


class BlackWhite(FeedbackRule[BlacksAndWhites]):
    """Mastermind's blacks and whites, which are also bulls and cows."""

    name = "black-white"
    summary = ""  # the usual rule goes without saying
    label = "Counts of right and wrong places"
    manual = (
        "A black is a right symbol in the right place; a white is one in another place.\n"
        "Each peg earns one mark at most."
    )
    how_to_type = "Type a reply as '1 2': blacks, then whites."
    tells = "black", "white"
    follows_from_counts = True

    def score(self, secret: Symbols, guess: Symbols) -> Reply:
        black = _count_blacks(secret, guess)
        return Reply(black, _count_shared(secret, guess) - black)

    def read(self, text: str, pegs: int) -> BlacksAndWhites | None:
        if not (match := re.fullmatch(r" *(\d{1,9}) *, *(?:(-?\d{1,9})|\?) *", text)):
            return None
        return Reply(int(match[1]), int(match[2])) if match[2] else (int(match[1]), None)

    def encode(self, reply: BlacksAndWhites) -> Encoded:
        black, white = reply
        if not (0 <= black < 256 and 0 <= (white or 0) < 256):
            return NO_SECRET_FITS
        return Encoded(black << 8, mask=0xFF00) if white is None else Encoded(black << 8 | white)

    def decode(self, number: int, pegs: int) -> Reply:
        return Reply(*divmod(number, 256))

    def implies(self, guess: Code, reply: BlacksAndWhites) -> list[Count]:
        (black, white), pegs = reply, range(len(guess))
        if white is None:
            return [Count("right", pegs, black)]
        return [Count("right", pegs, black), Count("shared", pegs, black + white)]

    def write(self, reply: BlacksAndWhites) -> str:
        black, white = reply
        return f"{black},{'?' if white is None else white}"

    def in_words(self, reply: BlacksAndWhites) -> str:
        black, white = reply
        return f"{black} black" if white is None else f"{black} black, {white} white"

    def in_brief(self, reply: BlacksAndWhites) -> str:
        return f"{reply[0]}B {reply[1]}W"

    def counters(self, reply: BlacksAndWhites) -> dict[Told, int | None]:
        return {"black": reply[0], "white": reply[1]}

    def fits(self, earned: BlacksAndWhites, told: BlacksAndWhites) -> bool:
        return earned[0] == told[0] and told[1] in (None, earned[1])

    def as_told(self, earned: BlacksAndWhites, told: BlacksAndWhites) -> BlacksAndWhites:
        return (earned[0], None) if told[1] is None else earned

    def of_counts(self, black: int, shared: int) -> Reply:
        return Reply(black, shared - black)

    def of_pair(self, black: int, white: int | None) -> BlacksAndWhites:
        return black, white

    def shows_win(self, reply: BlacksAndWhites, pegs: int) -> bool:
        return reply[0] == pegs


class OneCount(FeedbackRule[int]):
    """A rule whose reply is one number."""

    def read(self, text: str, pegs: int) -> int | None:
        return int(text) if re.fullmatch(r" *\d{1,9} *", text) else None

    def encode(self, reply: int) -> Encoded:
        return Encoded(reply) if reply < 256 else NO_SECRET_FITS

    def decode(self, number: int, pegs: int) -> int:
        return number

    def in_words(self, reply: int) -> str:
        return " ".join([str(reply), *self.tells])

    def counters(self, reply: int) -> dict[Told, int | None]:
        return dict.fromkeys(self.tells, reply)


class Black(OneCount):
    """Blacks alone, as in Number Mind."""

    name = "black"
    summary = "blacks only"
    label = "Only the count in the right place"
    manual = "A reply is one number: how many pegs have the right symbol in the right place."
    tells = ("black",)
    follows_from_counts = True

    def score(self, secret: Symbols, guess: Symbols) -> int:
        return _count_blacks(secret, guess)

    def implies(self, guess: Code, reply: int) -> list[Count]:
        return [Count("right", range(len(guess)), reply)]

    def of_counts(self, black: int, shared: int) -> int:
        return black

    def of_pair(self, black: int, white: int | None) -> int | None:
        return black if white is None else None

    def shows_win(self, reply: int, pegs: int) -> bool:
        return reply == pegs


class Total(OneCount):
    """Blacks and whites as one number, as in Jotto."""

    name = "total"
    summary = "totals only"
    label = "Only the count in common (Jotto)"
    manual = (
        "A reply is one number: how many symbols the codes share, wherever they stand.\n"
        "An anagram earns a full total, but only the code itself wins."
    )
    tells = ("shared",)
    hides_win = True
    follows_from_counts = True

    def score(self, secret: Symbols, guess: Symbols) -> int:
        return _count_shared(secret, guess)

    def implies(self, guess: Code, reply: int) -> list[Count]:
        return [Count("shared", range(len(guess)), reply)]

    def of_counts(self, black: int, shared: int) -> int:
        return shared


class Positions(FeedbackRule[str]):
    """A mark for each peg, as in Wordle."""

    name = "positions"
    summary = "a mark for each peg"
    label = "A mark for each peg (Wordle)"
    manual = (
        "Each peg earns a mark, as in GY-Y: G is right, Y is elsewhere and - is absent.\n"
        "Greens come first; then yellows go from left to right while copies last."
    )
    tells = ("marks",)

    def score(self, secret: Symbols, guess: Symbols) -> str:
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

    def read(self, text: str, pegs: int) -> str | None:
        marks = text.strip().upper()
        return marks if len(marks) == pegs and not marks.strip(_MARKS) else None

    def encode(self, reply: str) -> Encoded:
        # Digits in base 3, five to a byte, with the first peg lowest.
        digits = enumerate(self.numbers(reply))
        return Encoded(sum(digit * 3 ** (peg % 5) << peg // 5 * 8 for peg, digit in digits))

    def decode(self, number: int, pegs: int) -> str:
        return "".join(
            [_MARKS[(number >> peg // 5 * 8 & 255) // 3 ** (peg % 5) % 3] for peg in range(pegs)]
        )

    def implies(self, guess: Code, reply: str) -> list[Count]:
        counts = _greens(reply)
        for symbol in dict.fromkeys(guess):
            pegs = [peg for peg, own in enumerate(guess) if own == symbol]
            marks = "".join(reply[peg] for peg in pegs)
            # No secret gives a yellow after a grey of the same symbol, as none shares -1 copies.
            is_in_order = ABSENT + ELSEWHERE not in marks.replace(RIGHT, "")
            shared = len(marks) - marks.count(ABSENT) if is_in_order else -1
            counts.append(Count("shared", pegs, shared))
        return counts

    def marks(self, reply: str) -> str:
        return reply

    def numbers(self, reply: str) -> Sequence[int]:
        return [*map(_MARKS.index, reply)]

    def shows_win(self, reply: str, pegs: int) -> bool:
        return reply == RIGHT * pegs


def _greens(marks: str) -> list[Count]:
    """For each peg, whether it is right."""
    return [Count("right", [peg], int(mark == RIGHT)) for peg, mark in enumerate(marks)]


class WhitesPerGuessPeg(BlackWhite):
    """A slip: one copy of a symbol in the secret answers every use of it in the guess."""

    name = "whites-per-guess-peg"
    follows_from_counts = False

    def score(self, secret: Symbols, guess: Symbols) -> Reply:
        black = _count_blacks(secret, guess)
        return Reply(black, sum(symbol in secret for symbol in guess) - black)

    def implies(self, guess: Code, reply: BlacksAndWhites) -> list[Count]:
        right, *shared = super().implies(guess, reply)
        return [right, *(count._replace(kind="present") for count in shared)]


class YellowsPerGuessPeg(Positions):
    """The same slip with marks."""

    name = "yellows-per-guess-peg"

    def score(self, secret: Symbols, guess: Symbols) -> str:
        return "".join(
            RIGHT if own == played else ELSEWHERE if played in secret else ABSENT
            for own, played in zip(secret, guess, strict=True)
        )

    def implies(self, guess: Code, reply: str) -> list[Count]:
        present = (Count("present", [peg], int(mark != ABSENT)) for peg, mark in enumerate(reply))
        return [*_greens(reply), *present]


BLACK_WHITE, BLACK, TOTAL, POSITIONS = BlackWhite(), Black(), Total(), Positions()
BLACK_WHITE.slip, POSITIONS.slip = WhitesPerGuessPeg(), YellowsPerGuessPeg()

# Each takes only replies of its own type, and is only ever given those.
FEEDBACKS = {rule.name: cast(Feedback, rule) for rule in (BLACK_WHITE, BLACK, TOTAL, POSITIONS)}
"""The rules that users can choose, by name."""

USUAL_FEEDBACK = FEEDBACKS[BLACK_WHITE.name]
