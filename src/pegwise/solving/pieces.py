"""The pieces of the exact search: work that needs nothing but the game to be done anywhere."""

from typing import Any, NamedTuple, Protocol

from pegwise.core.codes import Code
from pegwise.engine.exact_solver import ExactSolver

Line = tuple[tuple[Code, int], ...]
"""The guesses played since the position being solved, each with its reply's number."""

ANY_GUESS = b""
TRIVIAL_SIZE = 2
"""Up to so many secrets, a part costs just its floor."""


class Fact(NamedTuple):
    """A guess's cost at a position, or if not exact, a bound that the cost is not below."""

    guess: Code
    cost: int
    exact: bool


class Piece(NamedTuple):
    """A job: find what each guess costs after the line, or show that it reaches the budget."""

    line: Line
    guesses: tuple[Code, ...]  # or ANY_GUESS alone, for the best of all
    budget: int

    def run(self, solver: ExactSolver) -> list[Fact]:
        """A fact about each guess."""
        line, guesses, budget = self
        if guesses == (ANY_GUESS,):
            costs = [solver.solve(line, budget)]
        else:
            costs = solver.attempt(line, guesses, budget)
        facts = []
        for guess, cost in zip(guesses, costs, strict=True):
            facts.append(Fact(guess, cost, cost < budget))
            budget = min(budget, cost)
        return facts


class Build(NamedTuple):
    """A job: build the optimal strategy after the line."""

    line: Line

    def run(self, solver: ExactSolver) -> bytes:
        """The packed tree."""
        return solver.build(self.line)


Job = Piece | Build


class Work(Protocol):
    """A source of jobs. Its user calls one method at a time."""

    def take(self) -> Job | None:
        """A job worth starting now. With none and the work not done, wait for an answer."""

    def give(self, job: Any, answer: Any) -> None:
        """Take in what a job's `run` returned."""

    @property
    def is_done(self) -> bool:
        """Whether the work is over, so that jobs still running are of no use."""
