"""What `solve` reports, on the way and at the end."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from pegwise.core.rules import Rules
from pegwise.core.strategy import Strategy


@dataclass(frozen=True, kw_only=True)
class Progress:
    """Where a running search stands. `fraction` is a rough estimate from 0 to 1."""

    fraction: float
    best_total: int | None
    lower_bound: int
    max_guesses: int | None  # the longest game now being allowed


@dataclass(frozen=True, kw_only=True)
class Solution:
    """A strategy and its figures, which are None if not feasible.

    `feasible` is None if time ran out with no strategy inside `max_guesses`, and no proof of that.
    """

    rules: Rules
    feasible: bool | None
    secrets: int
    total: int | None = None
    average: float | None = None
    worst: int | None = None
    histogram: tuple[int, ...] = ()
    first_guess: str | None = None
    proven: bool
    lower_bound: int | None = None
    seconds: float = field(compare=False)
    nodes: int = field(compare=False)
    _unpack: Callable[[], Strategy] | None = field(default=None, repr=False, compare=False)

    @cached_property
    def strategy(self) -> Strategy | None:
        return self._unpack() if self._unpack else None


class SolveInterrupted(KeyboardInterrupt):
    """Ctrl-C during a search with a time limit. `solution` holds the best tree so far."""

    def __init__(self, solution: Solution) -> None:
        super().__init__(solution)
        self.solution = solution
