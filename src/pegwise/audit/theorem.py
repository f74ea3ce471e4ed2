"""What a certificate says, and the bounds on costs from which that follows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pegwise.audit.verifier import secrets_after
from pegwise.core.codes import Code
from pegwise.records.given_prices import GivenPrices
from pegwise.records.transcript import Transcript, clues_of

LATE = 2**40
"""The price of a forbidden turn. Any strategy that needs no such turn costs less than this."""


class ProofError(Exception):
    """A certificate does not prove its theorem. The message is a clause that says why."""


class Use(NamedTuple):
    """A use of an earlier lemma, whose set, once relabelled, is the part that has this secret."""

    lemma: int
    secret: int
    relabelling: tuple[int, ...]


class Symmetry(NamedTuple):
    """A relabelling that maps the lemma's set onto itself."""

    relabelling: tuple[int, ...]


class Cover(NamedTuple):
    """A proof that the lemma's set costs at least its value if this guess comes next."""

    guess: int
    uses: list[Use]


class Lemma(NamedTuple):
    """A claim that the secrets which reply to these guesses as this one does cost so much."""

    place: int  # its line in the file
    value: int
    secret: int
    guesses: tuple[int, ...]
    steps: Iterator[Symmetry | Cover]  # read as they are checked, since they may be millions


class Goal(NamedTuple):
    """A claim that the whole game costs at least the value. Turns count from the position."""

    prices: tuple[int, ...] | None  # later turns cost LATE; with None, turn t costs t for ever
    value: int


@dataclass(frozen=True)
class Theorem:
    """A claim: no strategy on these terms has a rating below `at_least`.

    If `at_least` is None, the claim is that no such strategy exists.
    """

    game: Transcript
    objective: str  # average, worst, crush, prices or duel
    prices: GivenPrices | None
    max_guesses: int | None
    consistent: bool
    first: Code | None
    at_least: tuple[int, ...] | None
    counts_misses: bool = False  # as for a Strategy

    @cached_property
    def secrets(self) -> list[Code]:
        """The secrets that a strategy must find, ascending."""
        return [secret for secret, _, _ in secrets_after(self.game, self.counts_misses)]

    @property
    def turns_left(self) -> int | None:
        """How many more guesses `max_guesses` allows, if it is set."""
        return None if self.max_guesses is None else self.max_guesses - self._played

    @property
    def last_turn(self) -> int | None:
        """The last turn that `max_guesses` and the prices allow, if either does."""
        priced = len(self.prices.by_turn) if self.prices else None
        return min(filter(None, (self.max_guesses, priced)), default=None)

    def rating(self, histogram: Sequence[int]) -> tuple[int, ...]:
        """A strategy's rating. The first figure in which two ratings differ decides."""
        total = sum(turn * count for turn, count in enumerate(histogram, 1))
        if self.prices:
            found = histogram[self._played :]
            return (sum(map(int.__mul__, self._whole_prices(self.prices), found)),)
        worst, crush = len(histogram), histogram[-1]
        ratings = {"average": (total,), "worst": (worst, total), "crush": (worst, crush, total)}
        return ratings[self.objective]

    def goals(self) -> list[Goal]:
        """The bounds on costs from which the theorem follows."""
        played, left = self._played, self.turns_left
        sunk = played * len(self.secrets)
        prices = self._whole_prices(self.prices) if self.prices else _within(left)
        if self.at_least is None:
            goals = [Goal(prices, LATE)]
        elif self.objective not in ("worst", "crush"):
            goals = [Goal(prices, self.at_least[0] - (0 if self.prices else sunk))]
        else:
            turns, total = self.at_least[0] - played, max(0, self.at_least[-1] - sunk)
            surcharge = crush = 0
            if self.objective == "crush":
                # One secret fewer on the last turn then saves more than any total.
                surcharge, crush = 2 * len(self.secrets) * turns + 2, self.at_least[1]
            prices, value = (*range(1, turns), turns + surcharge), surcharge * crush + total
            goals = [Goal(_within(turns - 1), LATE), Goal(prices, value)]
        # With no secret, or no turn that has a price, there is no strategy, and nothing to prove.
        return [goal for goal in goals if self.secrets and goal.prices != ()]

    @property
    def _played(self) -> int:
        return len(clues_of(self.game))

    def _whole_prices(self, prices: GivenPrices) -> tuple[int, ...]:
        return prices.in_units(self._played, self.turns_left, len(self.secrets))[0]


def _within(turns: int | None) -> tuple[int, ...] | None:
    """The prices under which turn t costs t, up to a last turn."""
    return None if turns is None else tuple(range(1, turns + 1))
