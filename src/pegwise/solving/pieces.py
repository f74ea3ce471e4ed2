"""The pieces of the exact search: work that needs nothing but the game to be done anywhere."""

import math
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


class Answer(NamedTuple):
    """What a piece has found: a fact about each of its first few guesses."""

    facts: list[Fact]
    dear: Code | None = None  # the next guess, if it was given up


class Piece(NamedTuple):
    """A job: find what each guess costs after the line, or show that it reaches the budget.

    It gives up on a guess after `seconds`, and leaves any that it would begin late.
    """

    line: Line
    guesses: tuple[Code, ...]  # or ANY_GUESS alone, for the best of all
    budget: int
    seconds: float = math.inf

    def run(self, solver: ExactSolver) -> Answer:
        """The facts that there was time for."""
        line, guesses, budget, seconds = self
        if guesses == (ANY_GUESS,):
            least = solver.solve_within(line, budget, seconds)
            costs, gave_up = ([], True) if least is None else ([least], False)
        else:
            costs, gave_up = solver.attempt_within(line, guesses, budget, seconds)
        facts = []
        for guess, cost in zip(guesses, costs, strict=False):
            facts.append(Fact(guess, cost, cost < budget))
            budget = min(budget, cost)
        return Answer(facts, guesses[len(costs)] if gave_up else None)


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
