"""The best guesses in a position by their exact values, however long that takes."""

import threading
from collections.abc import Callable, Sequence
from functools import partial

from pegwise.coach.best_play import ShortGame, Value
from pegwise.coach.chooser import Choice
from pegwise.core.codes import Code, codes_in
from pegwise.core.cures import Cure
from pegwise.core.errors import LimitError
from pegwise.core.space import how_many
from pegwise.engine import machine
from pegwise.engine.prices import NEVER, Prices
from pegwise.engine.reply_tables import (
    MAX_GUESSES,
    MAX_TABLE_PEGS,
    Solver,
    build_table,
    fits_a_table,
    new_solver,
)
from pegwise.engine.thread_pool import ThreadPool
from pegwise.position import Position
from pegwise.records.strategy import too_deep
from pegwise.solving.objectives import ObjectiveName, counting_bound, prices_to_try
from pegwise.solving.proof_limits import LEAST_MEMO, memo_size
from pegwise.solving.solution import Progress

_NOT_EXACT = Cure("Leave out {}.", "exact")


def ranked_exactly(
    position: Position,
    objective: ObjectiveName,
    consistent: bool,
    count: int,
    progress: Callable[[Progress], object] | None,
) -> tuple[list[Choice], Choice]:
    """So many of the best guesses, and the best that could be the secret.

    Guesses with the same value and the same sizes of parts count as one.
    """
    ranking = _Ranking(position, objective, consistent, progress)
    try:
        with ranking.pool:
            return ranking.run(count)
    except LimitError as error:  # its cures are for `solve`
        raise LimitError(error._cause, _NOT_EXACT) from None


class _Ranking:
    def __init__(
        self,
        position: Position,
        objective: ObjectiveName,
        consistent: bool,
        progress: Callable[[Progress], object] | None,
    ) -> None:
        self._position, self._objective, self._consistent = position, objective, consistent
        self._progress, self._fraction = progress, 0.0
        self._lock = threading.Lock()
        self._members: set[Code] = set()
        self._valued: set[Code] = set()
        self.pool = ThreadPool(machine.thread_count(None), self._report)

    def run(self, count: int) -> tuple[list[Choice], Choice]:
        position, rules, pool = self._position, self._position.rules, self.pool
        game = ShortGame(position) if position.count <= MAX_GUESSES else None
        if not (game and fits_a_table(game.guesses)):
            raise LimitError(
                f"The exact search is limited to {MAX_TABLE_PEGS} pegs and {MAX_GUESSES:,} "
                f"guesses; this position has {rules.pegs} and "
                f"{how_many(game.guesses.size if game else rules.guess_count)}."
            )
        memory = machine.memory_bytes(None)
        memo = memo_size(rules, position.count, pool.threads, memory, game.guesses)
        table = build_table(game.guesses, rules.feedback, game.secrets, pool)
        lister = new_solver(table, Prices(), self._consistent, LEAST_MEMO)
        guesses = [guess for guess, _ in pool.run([partial(lister.options, ())], lister.stop)[0]]
        self._members = set(codes_in(game.secrets, rules.pegs))

        top: list[tuple[Code, Value]] = []
        candidates: list[tuple[Code, Value]] = []
        for prices in prices_to_try(self._objective, None, position.count):
            solver = new_solver(table, prices, self._consistent, memo)
            self._fraction = 0
            top += self._cheapest(solver, prices, guesses, count - len(top))
            candidates = candidates or [one for one in top if one[0] in self._members]
            if top and not candidates:
                own = [guess for guess in guesses if guess in self._members]
                candidates = self._cheapest(solver, prices, own, 1)
            guesses = [guess for guess in guesses if guess not in self._valued]
            if candidates and (len(top) == count or not guesses):
                choices = [
                    Choice(guess.translate(game.lengthen), "optimal", partial(int, value[-1]))
                    for guess, value in (*top, candidates[0])
                ]
                return choices[:-1], choices[-1]
        raise too_deep()

    def _cheapest(
        self, solver: Solver, prices: Prices, guesses: Sequence[Code], count: int
    ) -> list[tuple[Code, Value]]:
        """Each guess need only be shown dearer than the last of the best so far."""
        best: dict[object, tuple[int, bool, Code]] = {}
        budget = NEVER

        def attempt(guess: Code) -> None:
            nonlocal budget
            limit = budget
            if (cost := solver.attempt((), [guess], limit)[0]) < limit:
                entry = cost, guess not in self._members, guess
                key = entry[:2], *sorted(size for _, size, _ in solver.parts((), guess))
                with self._lock:
                    self._valued.add(guess)
                    best[key] = min(best.get(key, entry), entry)
                    if len(best) >= count:
                        budget = sorted(best.values())[count - 1][0] + 1

        if not count:
            return []
        # The first have no budget and take longest, so threads share them part by part.
        jobs = [
            (size**2, partial(solver.solve, ((guess, reply),), NEVER))
            for guess in guesses[: count * (not prices.by_turn)]
            for reply, size, _ in solver.parts((), guess)
        ]
        self._work_through(jobs, solver, 0.7)
        self._work_through([(1, partial(attempt, guess)) for guess in guesses], solver, 1)
        ranked = sorted(best.values())[:count]
        return [(guess, Value.under(prices, cost)) for cost, _, guess in ranked]

    def _work_through(
        self, jobs: Sequence[tuple[int, Callable[[], object]]], solver: Solver, until: float
    ) -> None:
        """Each job has a weight, and together they bring the progress to `until`."""
        step = max(0, until - self._fraction) / max(1, sum(weight for weight, _ in jobs))

        def run(weight: int, job: Callable[[], object]) -> None:
            job()
            with self._lock:
                self._fraction = min(1, self._fraction + weight * step)

        self.pool.run((partial(run, *job) for job in jobs), solver.stop)

    def _report(self) -> None:
        if self._progress:
            position = self._position
            floor = counting_bound(position.count, position.rules)
            floor += len(position.clues) * position.count
            self._progress(
                Progress(
                    fraction=self._fraction, best_total=None, lower_bound=floor, max_guesses=None
                )
            )
