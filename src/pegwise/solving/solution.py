"""What `solve` reports, on the way and at the end."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from pegwise.core.results import Result
from pegwise.core.rules import Rules
from pegwise.records.strategy import Strategy


@dataclass(frozen=True, kw_only=True)
class Progress:
    """Where a running search stands. `fraction` is a rough estimate from 0 to 1."""

    fraction: float
    best_total: int | None = None
    lower_bound: int
    max_guesses: int | None = None  # the longest game now being allowed
    solution: "Solution | None" = None  # once the search is over, while a certificate is written


@dataclass(frozen=True, kw_only=True)
class Solution(Result):
    """A strategy and its figures, which are None if not feasible.

    `feasible` is None if time ran out with no strategy inside `max_guesses`, and no proof of that.
    `cost` is given under `prices`, and `win_rate` under the objective "duel". `lost` is the share
    of games, by weight, that go past `max_guesses`, for a tree that need not keep to it. Under
    weights, `average` is weighted too.
    """

    rules: Rules
    feasible: bool | None
    secrets: int
    total: int | None = None
    average: float | None = None
    worst: int | None = None
    histogram: tuple[int, ...] = ()
    lost: float | None = None
    first_guess: str | None = None
    proven: bool
    lower_bound: int | None = None
    cost: float | None = None
    win_rate: float | None = None
    seconds: float = field(compare=False)
    nodes: int = field(compare=False)
    _unpack: Callable[[], Strategy] | None = field(default=None, repr=False, compare=False)

    @cached_property
    def strategy(self) -> Strategy | None:
        """The tree with its rules, or None if there is none."""
        return self._unpack() if self._unpack else None

    def _repr_html_(self) -> str:
        from pegwise.drawing.notebook import framed, histogram, pegs

        if not self.first_guess:
            verdict = "exists" if self.proven else "was found in the time"
            return framed(self.rules, f"<p>No strategy {verdict}.</p>")
        figures = [f"{self.total:,} guesses in all, {self.average:.4f} on average"]
        if self.cost is not None:
            figures.append(f"cost {self.cost:,}")
        if self.win_rate is not None:
            figures.append(f"win rate {self.win_rate:.4%}")
        figures.append("proven optimal" if self.proven else "not proven optimal")
        summary = f"<p>Open with {pegs(self.rules, self.first_guess)}: {'; '.join(figures)}.</p>"
        return framed(self.rules, summary, histogram(self.histogram))


class SolveInterrupted(KeyboardInterrupt):
    """Ctrl-C under a time limit, or in writing a certificate. `solution` is the best so far."""

    def __init__(self, solution: Solution) -> None:
        super().__init__(solution)
        self.solution = solution
