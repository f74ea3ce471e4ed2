"""The best tree that the planner finds for secrets that differ in weight. It proves nothing."""

import math
import time
from functools import partial

from pegwise.audit.verifier import verify
from pegwise.core.codes import Code
from pegwise.core.cures import Cure
from pegwise.core.errors import OptionError
from pegwise.engine.packed_trees import PackedTree, count_nodes, unpack
from pegwise.engine.thread_pool import ThreadPool
from pegwise.records.strategy import Strategy, too_deep
from pegwise.solving.answers import TreeAnswer, answer_with
from pegwise.solving.counting import counting_bound
from pegwise.solving.planning import FIRST_EFFORT, Planning
from pegwise.solving.request import Request
from pegwise.solving.solution import Progress

_ALLOWANCE = 5 * 10**9  # in about nanoseconds, unless there is a time limit


def check_weighted(request: Request) -> None:
    """Raise OptionError if the request needs the exact search, which knows no weights."""
    refused = {
        "prices": request.objective_name == "prices",
        "objective": request.objective_name != "average",
        "checkpoint": request.checkpoint is not None,
        "scheduler": request.scheduler is not None,
    }
    if given := [option for option, is_given in refused.items() if is_given]:
        raise OptionError(
            "Under weights, solve looks for the least average on one machine, and proves nothing.",
            Cure("Leave out {}.", given[0]),
        )


class WeightedSearch:
    """One request's search. After Ctrl-C it still has an answer, once a tree has been found."""

    def __init__(self, request: Request) -> None:
        self._request, self._planning = request, Planning(request.position)
        self._first: Code | None = None  # of the best tree so far

    def run(self) -> None:
        """Search until the best tree is known, or the time or the allowance is spent."""
        request, stop = self._request, self._planning.planner.stop
        with ThreadPool(1, self._tick) as pool:
            pool.run([partial(self._search, None, FIRST_EFFORT)], stop)
            pool.run([partial(self._search, None if request.deadline else _ALLOWANCE)], stop)

    def answer(self) -> TreeAnswer | None:
        """The best tree so far, replayed. None if there is none yet."""
        position, planner = self._request.position, self._planning.planner
        if not self._first:
            return None
        planner.resume()
        planner.allowance = 0
        try:
            packed = planner.build(self._first)
        except OverflowError:
            raise too_deep() from None
        rules = position.rules
        replay = verify(Strategy(rules, unpack(rules, packed), position.transcript().turns))
        if not replay.valid:
            raise AssertionError(f"The planner's tree is not valid: {replay}.")
        tree = PackedTree(packed, replay.histogram[len(position.clues) :])
        return answer_with(position, tree, counting_bound(position), count_nodes(rules, packed))

    def _search(self, allowance: int | None, most_effort: float = math.inf) -> None:
        """Improve the tree. If that is stopped, what it has found stands."""
        if first := self._request.first:
            plans = self._planning.compare([first], allowance, most_effort)
            self._first = first if plans else self._first
        elif plan := self._planning.best(allowance, most_effort):
            self._first = plan.guess

    def _tick(self) -> None:
        """Report progress, and stop at the deadline."""
        request, planner = self._request, self._planning.planner
        share = planner.spent / _ALLOWANCE
        if request.deadline:
            share = (time.monotonic() - request.started) / (request.deadline - request.started)
            if share >= 1 and self._first:
                planner.stop()
        if request.progress:
            floor = counting_bound(request.position)
            request.progress(Progress(fraction=min(1.0, share), lower_bound=floor))
