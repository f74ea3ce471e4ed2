"""The best guesses under weights by their exact values, however long that takes."""

from functools import partial

from pegwise.coach.choices import Choice
from pegwise.core.cures import Cure
from pegwise.core.errors import LimitError
from pegwise.engine.thread_pool import ThreadPool
from pegwise.position import Position
from pegwise.solving.planning import MOST_PROBES, Planning


def rank_plans_exactly(position: Position, count: int) -> tuple[list[Choice], Choice]:
    """So many of the best guesses, and the best that could be the secret."""
    if position.rules.guess_count > MOST_PROBES and not position.consistent:
        raise LimitError(
            f"Exact values under weights are limited to {MOST_PROBES:,} guesses; these rules have "
            f"{position.rules.guess_count:,}.",
            Cure("Leave out {}.", "exact"),
        )
    planning = Planning(position, is_exact=True)

    def rank(count: int, *, only_candidates: bool = False) -> list[Choice]:
        if count == 1 and not only_candidates and (plan := planning.best(None)):
            return [Choice.planned(plan)]
        most = position.count + MOST_PROBES
        plans = planning.compare(planning.shortlist(most, only_candidates=only_candidates), None)
        plans.sort(key=lambda plan: (planning.rating(plan), plan.guess not in position))
        return [*map(Choice.planned, plans[:count])]

    # On a thread of its own, so that Ctrl-C can stop it.
    with ThreadPool(1) as pool:
        [best] = pool.run([partial(rank, count)], planning.planner.stop)
        if best[0].guess in position:
            return best, best[0]
        [[rival]] = pool.run([partial(rank, 1, only_candidates=True)], planning.planner.stop)
        return best, rival
