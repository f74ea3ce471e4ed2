"""What `solve` is asked."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from pegwise.core.codes import Code
from pegwise.core.rules import spelling
from pegwise.engine.prices import NEVER, Prices
from pegwise.engine.ranking import Measure
from pegwise.position import Position
from pegwise.solving.counting import guesses_made
from pegwise.solving.objectives import Objective, ObjectiveName
from pegwise.solving.solution import Progress
from pegwise.solving.starting_trees import StartingTree

if TYPE_CHECKING:  # slow to import, and an exact hint needs neither
    from pegwise.formats.files import PathLike
    from pegwise.records.given_prices import GivenPrices


@dataclass(frozen=True, kw_only=True)
class Request:
    """The tree that is wanted for a position, and the means with which to find it."""

    position: Position
    strategy: str | Measure = "optimal"
    objective_name: ObjectiveName | Literal["prices", "duel"] = "average"
    given_prices: "GivenPrices | None" = None  # for "prices" and "duel"
    max_guesses: int | None = None  # from the start of the game
    first: Code | None = None
    below: int | None = None  # a total, the turns already played included
    start: StartingTree | None = None
    threads: int
    memory: int  # bytes
    worker_memory: int | None = None  # the same for each worker of a cluster, if it is given
    started: float  # by the monotonic clock
    deadline: float | None = None
    checkpoint: "PathLike | None" = None
    scheduler: str | None = None
    certificate: "PathLike | None" = None
    progress: Callable[[Progress], object] | None = None

    @property
    def turns_left(self) -> int | None:
        """How many more turns `max_guesses` allows. There may be none, or fewer."""
        return None if self.max_guesses is None else self.max_guesses - len(self.position.clues)

    @property
    def ceiling(self) -> int:
        """The cost, from the position on, that a tree must be below."""
        return NEVER if self.below is None else min(NEVER, self.below - guesses_made(self.position))

    @cached_property
    def objective(self) -> Objective:
        """The objective from the position on. Raises LimitError if the prices are too fine."""
        played, secrets = len(self.position.clues), self.position.count
        if not self.given_prices:
            return Objective(self.objective_name, secrets, self.turns_left)
        by_turn, _ = self.given_prices.in_units(played, self.turns_left, secrets)
        return Objective(self.objective_name, secrets, len(by_turn), Prices(by_turn))

    @property
    def made_by(self) -> dict[str, object]:
        """The request, as strategy files and checkpoints record it."""
        return {
            "strategy": self.strategy if isinstance(self.strategy, str) else "custom",
            "objective": self.objective_name if self.strategy == "optimal" else None,
            "max_guesses": self.max_guesses,
            "consistent": self.position.consistent,
            "first": self.first and spelling(self.position.rules).write(self.first),
            **(self.given_prices.given if self.given_prices else {}),
        }
