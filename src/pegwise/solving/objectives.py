"""An objective is a list of prices: what a secret costs when it is found on each turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from pegwise.core.arguments import require_choice
from pegwise.core.errors import OptionError
from pegwise.core.rules import Rules
from pegwise.engine.extension import count_losing
from pegwise.engine.prices import Prices
from pegwise.engine.ranking import MEASURES, Measure
from pegwise.records.strategy import MAX_DEPTH

ObjectiveName = Literal["average", "worst", "crush"]
OBJECTIVES = ("average", "worst", "crush")
WHOLE_GAME_OBJECTIVES = (*OBJECTIVES, "duel")
STRATEGIES = ("optimal", *MEASURES)


@dataclass(frozen=True)
class Aim:
    """What makes one tree better than another. Turns count from the position being solved."""

    objective: ObjectiveName
    turns_left: int | None
    prices: Prices | None = None  # the caller's own, in place of the objective

    def prices_to_try(self, secrets: int) -> list[Prices]:
        if self.prices:
            return [self.prices] if self.prices.by_turn else []
        return list(prices_to_try(self.objective, self.turns_left, secrets))

    def allows(self, histogram: Sequence[int]) -> bool:
        return self.turns_left is None or len(histogram) <= self.turns_left

    def rating(self, histogram: Sequence[int]) -> tuple[int, int, int]:
        """The lesser is the better. Of trees that are too long, the nearest miss is best."""
        total, worst = Prices().cost_of(histogram), len(histogram)
        if self.objective == "crush" or not self.allows(histogram):
            return worst, histogram[-1], total
        if self.prices:
            return 0, self.prices.cost_of(histogram), total
        return worst * (self.objective == "worst"), 0, total


def check_aim(
    strategy: str | Measure, objective: str, choices: tuple[str, ...] = OBJECTIVES
) -> None:
    require_choice("The objective", objective, choices)
    if not callable(strategy):
        require_choice("The strategy", strategy, STRATEGIES)
    if strategy != "optimal" and objective != "average":
        raise OptionError("A one-step strategy has no objective. Give only one of the two.")


def prices_to_try(
    objective: ObjectiveName, turns_left: int | None, secrets: int
) -> Iterator[Prices]:
    """The first of these under which a strategy exists is the one that serves the objective."""
    if objective == "average":
        if turns_left is None or turns_left > MAX_DEPTH:
            yield Prices()
        elif turns_left > 0:
            yield _within(turns_left)
        return
    for turns in range(1, min(MAX_DEPTH, MAX_DEPTH if turns_left is None else turns_left) + 1):
        yield _within(turns, 2 * secrets * turns + 2 if objective == "crush" else 0)


def _within(turns: int, surcharge: int = 0) -> Prices:
    """A surcharge of more than twice any total makes the last turn count first."""
    return Prices((*range(1, turns), turns + surcharge))


def late_and_total(prices: Prices, cost: int) -> tuple[int, int]:
    """Reads a cost under `prices_to_try`: the secrets that paid a surcharge, and the total."""
    surcharge = prices.steepest_rise - 1
    return divmod(cost, surcharge) if surcharge else (0, cost)


def perfect_histogram(secrets: int, rules: Rules) -> list[int]:
    """Of a tree in which every guess earns every possible reply. No objective rates any higher."""
    losing_replies = count_losing(rules)
    histogram: list[int] = []
    while left := secrets - sum(histogram):
        histogram.append(min(left, losing_replies ** len(histogram)))
    return histogram


def counting_bound(secrets: int, rules: Rules) -> int:
    return Prices().cost_of(perfect_histogram(secrets, rules))
