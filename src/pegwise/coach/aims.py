"""What a hint aims at: the objective, but under a limit, first the most wins within it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from pegwise.coach.choices import Outlook
from pegwise.engine.prices import Prices
from pegwise.position import Position
from pegwise.records.strategy import MAX_DEPTH
from pegwise.solving.objectives import Objective, ObjectiveName, Rating


@dataclass(frozen=True)
class Aim(Objective):
    """An objective under which games may be lost, if they cannot all be won.

    A tree that loses some is rated as if each were found on the turn after the limit: that is its
    `worst`, and its `penalty` counts them.
    """

    @classmethod
    def at(cls, position: Position, name: ObjectiveName) -> Self:
        """The aim from the position on. Past the limit, it is as if there were none."""
        turns = position.turns_left
        return cls(name, position.count, turns if turns and turns < MAX_DEPTH else None)

    def rating(self, histogram: Sequence[int]) -> Rating:
        if self.limit and len(histogram) > self.limit:
            histogram = [*histogram[: self.limit], sum(histogram[self.limit :])]
        return super().rating(histogram)

    def prices_to_try(self) -> Iterator[Prices]:
        yield from super().prices_to_try()
        if limit := self.limit:
            lost = limit + 1 + self._price_of_loss
            yield Prices((*range(1, limit + 1), *[lost] * (MAX_DEPTH - limit)))

    def rating_at(self, prices: Prices, cost: int) -> Rating:
        if self.limit and len(prices.by_turn) > self.limit:
            return Rating(self.limit + 1, *divmod(cost, self._price_of_loss))
        return super().rating_at(prices, cost)

    def outlook(self, rating: Rating) -> Outlook:
        """What a tree of that rating means for a player."""
        lost = rating.penalty if self.limit and rating.worst > self.limit else 0
        return Outlook(rating.total / self.secrets, lost / self.secrets)

    @property
    def _price_of_loss(self) -> int:
        """More than any total, so that one more win outweighs all else."""
        return self.secrets * ((self.limit or 0) + 1) + 1
