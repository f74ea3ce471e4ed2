"""What a rule of inference is given, and what it finds."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from pegwise.core.clues import Clue
from pegwise.core.feedback import Count
from pegwise.deduction.knowledge import Claims, Grid, Known

if TYPE_CHECKING:
    from pegwise.deduction.voice import Voice


class OutOfWork(Exception):
    """The allowance is spent."""


class Allowance:
    """Of work, counted the same on every machine. A unit is one try of a rule in a small game."""

    def __init__(self, left: int) -> None:
        self.left = left

    def spend(self, units: int) -> None:
        self.left -= units
        if self.left < 0:
            raise OutOfWork


class Tally(NamedTuple):
    """By this turn, exactly so many of these claims are true."""

    turn: int
    is_shared: bool  # so the claims are copies; or else they are spots
    claims: Claims
    value: int

    def left(self, known: Known) -> tuple[Claims, int]:
        """The claims that are still open, and how many of them are true."""
        yes, no = known
        return self.claims & ~(yes | no), self.value - (self.claims & yes).bit_count()


def tally_of(grid: Grid, turn: int, clue: Clue, count: Count) -> Tally:
    guess = clue.guess
    if count.kind == "right":
        spots = [grid.spot(guess[peg], peg) for peg in count.pegs]
        return Tally(turn, False, sum(spots), count.value)
    played = [guess[peg] for peg in count.pegs]
    copies = [grid.copies_up_to(symbol, played.count(symbol)) for symbol in set(played)]
    return Tally(turn, True, sum(copies), count.value)


class Inference(NamedTuple):
    """New facts, or with none, a contradiction. It is put into words only if it is shown."""

    rule: str
    turns: tuple[int, ...]
    tell: Callable[["Voice"], str]
    yes: Claims = 0
    no: Claims = 0
    # Facts that may go unsaid if nothing needs them. Its `tell` must then take them from the voice.
    extras: Sequence[Claims] = ()
    case: Sequence["Move"] = ()  # from the opposite of its fact to a contradiction

    @property
    def is_contradiction(self) -> bool:
        return not self.yes | self.no


Rule = Callable[[Known], Inference | None]


class Move(NamedTuple):
    """A rule, applied. After a contradiction nothing is known."""

    rule: Rule
    before: Known
    inference: Inference
    after: Known | None


def move_by(grid: Grid, rule: Rule, known: Known, inference: Inference) -> Move:
    after = grid.learn(known, inference.yes, inference.no)
    is_end = after.yes & after.no or inference.is_contradiction
    return Move(rule, known, inference, None if is_end else after)
