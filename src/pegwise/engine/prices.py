"""What a secret costs when it is found on each turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from pegwise import _native

NEVER = _native.NEVER
"""A cost this high means that some secret is not found in time."""


@dataclass(frozen=True)
class Prices:
    """They never fall, and later turns are forbidden. With none, turn t costs t, for ever.

    Turns count from the position being solved.
    """

    by_turn: tuple[int, ...] = ()

    @property
    def last_turn(self) -> int | None:
        return len(self.by_turn) or None

    @property
    def first(self) -> int:
        return self.of_turn(1)

    def of_turn(self, turn: int) -> int:
        if not self.by_turn:
            return turn
        return self.by_turn[turn - 1] if turn <= len(self.by_turn) else NEVER

    @property
    def steepest_rise(self) -> int:
        return max((b - a for a, b in pairwise((0, *self.by_turn))), default=1)

    def cost_of(self, histogram: Sequence[int]) -> int:
        prices = self.by_turn or range(1, len(histogram) + 1)
        if len(histogram) > len(prices):
            return NEVER
        return sum(count * price for count, price in zip(histogram, prices, strict=False))
