"""The strategy with which the computer plays for most wins."""

from collections.abc import Callable
from typing import NamedTuple

from pegwise.audit.verifier import verify
from pegwise.coach.book_moves import book_for
from pegwise.core.cures import Cure
from pegwise.core.errors import OptionError
from pegwise.core.grammar import counted
from pegwise.core.rules import Rules
from pegwise.records.strategy import Node
from pegwise.solving.opponents import Opponent, prices_against
from pegwise.solving.solution import Progress
from pegwise.solving.solve import solve

SECONDS = 20  # a player is waiting


class DuelPlan(NamedTuple):
    """A tree for the computer to follow, with the share of duels that it wins."""

    tree: Node | None  # None where the shipped strategy does better
    win_rate: float
    proven: bool


def plan_duel(
    rules: Rules,
    against: Opponent | None,
    seconds: float | None,
    progress: Callable[[Progress], object] | None,
) -> DuelPlan:
    """The best plan that can be found in so many seconds."""
    found = solve(rules, objective="duel", against=against, time_limit=seconds, progress=progress)
    prices = prices_against(against, rules)
    if not found.strategy:
        limit = counted(rules.max_guesses or 0, "guess")
        raise OptionError(
            f"To play for most wins, the computer must find every code within {limit}, and it "
            "found no way to.",
            Cure("Raise {}.", "max_guesses"),
        )
    assert found.win_rate is not None
    if rules.max_guesses:  # a tree that lets some codes go might win more
        return DuelPlan(found.strategy.tree, found.win_rate, proven=False)
    plan = DuelPlan(found.strategy.tree, found.win_rate, found.proven)
    if not found.proven and (book := book_for(rules, "average")):
        shipped = DuelPlan(None, prices.figures(verify(book).histogram)["win_rate"], False)
        return max(shipped, plan, key=lambda one: one.win_rate)
    return plan
