"""The best guesses under weights by their exact values, however long that takes."""

from collections.abc import Callable
from functools import partial

from pegwise.coach.choices import Choice
from pegwise.core.cures import Cure
from pegwise.core.errors import LimitError
from pegwise.core.space import how_many
from pegwise.engine.thread_pool import ThreadPool
from pegwise.position import Position
from pegwise.records.strategy import too_deep
from pegwise.solving.counting import counting_bound
from pegwise.solving.planning import MOST_PROBES, Planning
from pegwise.solving.solution import Progress


def rank_plans_exactly(
    position: Position, count: int, progress: Callable[[Progress], object] | None
) -> tuple[list[Choice], Choice]:
    """So many of the best guesses, and the best that could be the secret."""
    planning = Planning(position, is_exact=True)
    if not planning.has_all_probes:
        raise LimitError(
            f"Exact values under weights are limited to about {MOST_PROBES:,} guesses; these rules "
            f"have {how_many(position.rules.guess_count)}.",
            Cure("Leave out {}.", "exact"),
        )

    def report() -> None:
        if progress:  # nothing tells how far it has come
            progress(Progress(fraction=0, lower_bound=counting_bound(position)))

    def rank(count: int, *, only_candidates: bool = False) -> list[Choice]:
        if count == 1 and not only_candidates and (plan := planning.best(None)):
            return [Choice.planned(plan)]
        most = min(position.rules.guess_count, 2**30)
        plans = planning.compare(planning.shortlist(most, only_candidates=only_candidates), None)
        plans.sort(
            key=lambda plan: (planning.rating(plan.guesses, plan.lost), plan.guess not in position)
        )
        if not plans:
            raise too_deep()
        return [*map(Choice.planned, plans[:count])]

    # On a thread of its own, so that Ctrl-C can stop it.
    with ThreadPool(1, report) as pool:
        [best] = pool.run([partial(rank, count)], planning.planner.stop)
        if best[0].guess in position:
            return best, best[0]
        [[rival]] = pool.run([partial(rank, 1, only_candidates=True)], planning.planner.stop)
        return best, rival
