"""What a secret costs when it is found on each turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from pegwise import _native

NEVER = _native.NEVER
"""A cost this high means that some secret is not found in time."""


@dataclass(frozen=True)
class Prices:
    """The prices that a search works with: whole numbers, for the turns from its position on.

    They never fall, and later turns are forbidden. With none, turn t costs t, for ever.
    """

    by_turn: tuple[int, ...] = ()

    def of_turn(self, turn: int) -> int:
        """The price of a turn, counted from 1."""
        if not self.by_turn:
            return turn
        return self.by_turn[turn - 1] if turn <= len(self.by_turn) else NEVER

    @property
    def steepest_rise(self) -> int:
        """The most by which a turn costs more than the one before."""
        return max((b - a for a, b in pairwise((0, *self.by_turn))), default=1)

    def cost_of(self, histogram: Sequence[int]) -> int:
        """The cost of a tree that finds so many secrets on each turn."""
        prices = self.by_turn or range(1, len(histogram) + 1)
        if len(histogram) > len(prices):
            return NEVER
        return sum(count * price for count, price in zip(histogram, prices, strict=False))
