"""An objective is a list of prices: what a secret costs when it is found on each turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from pegwise._native import NEVER
from pegwise.core.strategy import MAX_DEPTH

Objective = Literal["average", "worst", "crush"]
OBJECTIVES = ("average", "worst", "crush")


@dataclass(frozen=True)
class Prices:
    """Turn t costs t, counted from the position being solved."""

    last_turn: int | None = None  # later turns are forbidden
    surcharge: int = 0  # on the last turn; more than twice any total

    def as_list(self) -> list[int]:
        if self.last_turn is None:
            return []
        return [*range(1, self.last_turn), self.last_turn + self.surcharge]

    @property
    def first(self) -> int:
        """The price of turn 1."""
        return 1 + self.surcharge * (self.last_turn == 1)

    def cost_of(self, histogram: Sequence[int]) -> int:
        prices = self.as_list() or range(1, len(histogram) + 1)
        if len(histogram) > len(prices):
            return NEVER
        return sum(count * price for count, price in zip(histogram, prices, strict=False))

    def total_of(self, cost: int) -> int:
        return cost % self.surcharge if self.surcharge else cost

    def least_total(self, bound: int, best: int | None) -> int:
        """What a bound on the cost says of the total of any tree no worse than the best."""
        if self.surcharge and (best is None or bound // self.surcharge < best // self.surcharge):
            return 0
        return self.total_of(bound)


@dataclass(frozen=True)
class Aim:
    """What makes one tree better than another. Turns count from the position being solved."""

    objective: Objective
    turns_left: int | None

    def allows(self, histogram: Sequence[int]) -> bool:
        return self.turns_left is None or len(histogram) <= self.turns_left

    def rating(self, histogram: Sequence[int]) -> tuple[int, int, int]:
        """The lesser is the better. Of trees that are too long, the nearest miss is best."""
        total, worst = Prices().cost_of(histogram), len(histogram)
        if self.objective == "crush" or not self.allows(histogram):
            return worst, histogram[-1], total
        return worst * (self.objective == "worst"), 0, total


def prices_to_try(objective: Objective, turns_left: int | None, secrets: int) -> Iterator[Prices]:
    """The first of these under which a strategy exists is the one that serves the objective."""
    if objective == "average":
        if turns_left is None or turns_left > MAX_DEPTH:
            yield Prices()
        elif turns_left > 0:
            yield Prices(turns_left)
        return
    for turns in range(1, min(MAX_DEPTH, MAX_DEPTH if turns_left is None else turns_left) + 1):
        yield Prices(turns, 2 * secrets * turns + 2 if objective == "crush" else 0)


def perfect_histogram(secrets: int, pegs: int) -> list[int]:
    """Of a tree in which every guess earns every possible reply. No objective rates any higher."""
    losing_replies = max(1, (pegs + 1) * (pegs + 2) // 2 - 2)
    histogram: list[int] = []
    while left := secrets - sum(histogram):
        histogram.append(min(left, losing_replies ** len(histogram)))
    return histogram


def counting_bound(secrets: int, pegs: int) -> int:
    return Prices().cost_of(perfect_histogram(secrets, pegs))
