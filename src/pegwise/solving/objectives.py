"""What makes one tree better than another, and the prices under which a search finds the best."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pegwise.core.arguments import require_choice
from pegwise.core.errors import OptionError
from pegwise.engine.prices import Prices
from pegwise.engine.ranking import MEASURES, Measure
from pegwise.records.strategy import MAX_COST, MAX_DEPTH

ObjectiveName = Literal["average", "worst", "crush"]
OBJECTIVES = ("average", "worst", "crush")
WHOLE_GAME_OBJECTIVES = (*OBJECTIVES, "duel")
STRATEGIES = ("optimal", *MEASURES)

# Charges that steer widening off a turn. They need not be exact: trees are compared by rating.
_ON_THE_TURN, _PAST_THE_TURN = 2**12, 2**19


class Rating(NamedTuple):
    """How good a tree is: the lesser, the better. A figure that the objective ignores is 0."""

    worst: int
    penalty: int  # the secrets found on the last turn; or under given prices, the cost
    total: int


@dataclass(frozen=True)
class Objective:
    """What the best tree for a position is best at. Turns count from that position."""

    name: ObjectiveName | Literal["prices", "duel"]
    secrets: int  # how many candidates there are
    turns_left: int | None = None
    prices: Prices | None = None  # for "prices" and "duel", with one for each turn left

    @property
    def limit(self) -> int | None:
        """The turns left, unless they are more than any strategy may take."""
        return None if self.turns_left is None or self.turns_left > MAX_DEPTH else self.turns_left

    def allows(self, histogram: Sequence[int]) -> bool:
        """Whether a tree that finds so many secrets on each turn ends in time."""
        return self.turns_left is None or len(histogram) <= self.turns_left

    def rating(self, histogram: Sequence[int]) -> Rating:
        """The rating of such a tree. Of trees that are too long, the nearest miss is best."""
        total, worst = Prices().cost_of(histogram), len(histogram)
        if self.name == "crush" or not self.allows(histogram):
            return Rating(worst, histogram[-1], total)
        if self.prices:
            return Rating(0, self.prices.cost_of(histogram), total)
        return Rating(worst if self.name == "worst" else 0, 0, total)

    def prices_to_try(self) -> Iterator[Prices]:
        """Prices to search under. The best tree is the cheapest under the first that has one."""
        limit = self.limit
        if limit is not None and limit <= 0:
            return
        if self.prices:
            yield self.prices
        elif self.name == "average":
            yield _within(limit) if limit else Prices()
        else:
            for turns in range(1, (limit or MAX_DEPTH) + 1):
                # A surcharge of more than twice any total makes the last turn count first.
                surcharge = 2 * self.secrets * turns + 2 if self.name == "crush" else 0
                yield _within(turns, surcharge)

    def rating_at(self, prices: Prices, cost: int) -> Rating:
        """The rating that a cost stands for, or a bound on it, under one of `prices_to_try`.

        A cost under given prices says nothing of the total.
        """
        if self.prices:
            return Rating(0, cost, 0)
        if self.name == "average":
            return Rating(0, 0, cost)
        surcharge = prices.steepest_rise - 1
        on_last_turn, total = divmod(cost, surcharge) if surcharge else (0, cost)
        return Rating(len(prices.by_turn), on_last_turn, total)

    def prices_to_race(self, worst: int) -> list[Prices]:
        """Prices under which widening can improve a tree of so many turns. They forbid no turn."""
        limit = self.turns_left
        if self.prices and worst <= len(own := self.prices.by_turn):
            past = own[-1] + MAX_COST // self.secrets
            return [Prices((*own, *[past] * (MAX_DEPTH - len(own))))]
        # To shorten the worst case, first empty the last turn.
        if self.name == "crush" or (limit is not None and worst > limit):
            return [_steered_off(worst, _ON_THE_TURN)]
        if self.name == "worst":
            return [_steered_off(worst, _ON_THE_TURN), _steered_off(worst, 0)]
        return [Prices() if limit is None else _steered_off(limit, 0)]


def check_aim(
    strategy: str | Measure, objective: str, choices: tuple[str, ...] = OBJECTIVES
) -> None:
    """Raise OptionError unless a caller's strategy and objective exist, and go together."""
    require_choice("The objective", objective, choices)
    if not callable(strategy):
        require_choice("The strategy", strategy, STRATEGIES)
    if strategy != "optimal" and objective != "average":
        raise OptionError("A one-step strategy has no objective. Give only one of the two.")


def _within(turns: int, surcharge: int = 0) -> Prices:
    """Turn t costs t, the last has a surcharge, and later ones are forbidden."""
    return Prices((*range(1, turns), turns + surcharge))


def _steered_off(last_turn: int, charge: int) -> Prices:
    """Turn t costs t, with a charge from the last turn on, and far more for each turn past it."""
    return Prices(
        tuple(
            turn if turn < last_turn else turn + charge + _PAST_THE_TURN * (turn - last_turn)
            for turn in range(1, MAX_DEPTH + 1)
        )
    )
