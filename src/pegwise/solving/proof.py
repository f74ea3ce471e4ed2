"""Runs the pieces of one exact search, and saves what they find."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from pegwise.core.codes import Code
from pegwise.engine.exact_solver import ExactSolver
from pegwise.engine.packed_trees import packed_node
from pegwise.engine.prices import NEVER, Prices
from pegwise.engine.thread_pool import ThreadPool
from pegwise.solving.pieces import Build, Line, Work
from pegwise.solving.request import Request
from pegwise.solving.runners import local
from pegwise.solving.schedule import Schedule

if TYPE_CHECKING:
    from pegwise.solving.checkpoint import Checkpoint
    from pegwise.solving.runners.cluster import Cluster


class Proof:
    """The exact search under one list of prices. It can be broken off and taken up again.

    Its schedule hands out pieces, threads or a cluster run them, and a checkpoint keeps the facts.
    """

    def __init__(
        self,
        request: Request,
        solver: ExactSolver,
        prices: Prices,
        pool: ThreadPool,
        checkpoint: "Checkpoint | None",
        cluster: "Cluster | None",
    ) -> None:
        self.prices, self.solver, self._rules = prices, solver, request.position.rules
        self._pool, self._checkpoint, self._cluster = pool, checkpoint, cluster
        self._subtrees = checkpoint.subtrees(prices) if checkpoint else {}
        self._start = start = request.start
        plan = partial(Schedule, solver, prices, request.position.count, request.first, start=start)
        if checkpoint:
            solver.restore(checkpoint.most_memo_entries, checkpoint.memo(prices))
            plan = partial(plan, checkpoint.facts(prices), partial(checkpoint.keep_facts, prices))
        [self.schedule] = pool.run([plan], solver.stop)

    def search(self, ceiling: int = NEVER) -> None:
        """Find the least cost, or show that it is not below the ceiling."""
        self.schedule.aim_below(ceiling)
        try:
            self._work_through(self.schedule)
        finally:
            self.keep_memo()

    def tree(self) -> bytes:
        """The packed tree of the cheapest first guess that is solved so far."""
        chosen = self.schedule.chosen()
        lines = list(self._preorder((), chosen))
        unbuilt = [line for line in lines if line not in chosen and line not in self._subtrees]
        self._work_through(_Building(unbuilt, self._keep_subtree))

        def packed(line: Line) -> bytes:
            if line not in chosen:
                return self._subtrees[line]
            if guess := chosen[line]:
                return packed_node(self._rules, len(line), line[-1][1] if line else 0, guess)
            start = self._start and self._start.after(line)
            assert start
            return start.packed(self._rules).packed

        return b"".join(map(packed, lines))

    def keep_memo(self) -> None:
        """Hand the checkpoint the memo's new entries."""
        if self._checkpoint:
            self._checkpoint.keep_memo(self.prices, *self.solver.take_news())

    def _preorder(self, line: Line, chosen: dict[Line, Code | None]) -> Iterator[Line]:
        """The lines at and below this one, as far as guesses are chosen."""
        yield line
        if guess := chosen.get(line):
            for reply, _ in self.solver.parts(line, guess):
                yield from self._preorder((*line, (guess, reply)), chosen)

    def _work_through(self, work: Work) -> None:
        """Run the work's jobs on the cluster, or with none, on this machine."""
        self.solver.resume()
        if self._cluster:
            self._cluster.work_through(work, self.prices, self._pool, self.solver.stop)
        else:
            local.work_through(work, self.solver, self._pool)

    def _keep_subtree(self, line: Line, packed: bytes) -> None:
        self._subtrees[line] = packed
        if self._checkpoint:
            self._checkpoint.keep_subtree(self.prices, line, packed)


class _Building:
    """The work of building the subtrees at some lines."""

    def __init__(self, lines: list[Line], keep: Callable[[Line, bytes], None]) -> None:
        self._idle, self._missing, self._keep = lines[::-1], len(lines), keep

    def take(self) -> Build | None:
        return Build(self._idle.pop()) if self._idle else None

    def give(self, job: Build, answer: bytes) -> None:
        self._keep(job.line, answer)
        self._missing -= 1

    @property
    def is_done(self) -> bool:
        return not self._missing
