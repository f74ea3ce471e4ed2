"""The best guesses in a position by their exact ratings, however long that takes."""

import threading
from collections.abc import Callable, Sequence
from functools import partial

from pegwise.coach.aims import Aim
from pegwise.coach.choices import Choice
from pegwise.core.codes import Code, codes_in
from pegwise.core.cures import Cure
from pegwise.core.errors import LimitError
from pegwise.core.space import how_many
from pegwise.engine import machine
from pegwise.engine.exact_solver import ExactSolver
from pegwise.engine.prices import NEVER, Prices
from pegwise.engine.reply_tables import MAX_GUESSES, MAX_TABLE_PEGS, fits_a_table
from pegwise.engine.thread_pool import ThreadPool
from pegwise.position import Position
from pegwise.records.strategy import too_deep
from pegwise.solving.counting import counting_bound
from pegwise.solving.exact_search import ExactSearch
from pegwise.solving.proof_limits import LEAST_MEMO, memo_size
from pegwise.solving.solution import Progress


def rank_exactly(
    position: Position,
    aim: Aim,
    count: int,
    progress: Callable[[Progress], object] | None,
) -> tuple[list[Choice], Choice]:
    """So many of the best guesses, and the best that could be the secret.

    Guesses with the same rating and the same sizes of parts count as one.
    """
    ranking: _ExactRanking | None = None

    def report() -> None:
        if progress:
            fraction = ranking.fraction if ranking else 0.0
            progress(Progress(fraction=fraction, lower_bound=counting_bound(position)))

    try:
        with ThreadPool(machine.thread_count(None), report) as pool:
            search = _search_of(position, pool)
            ranking = _ExactRanking(search, aim, count, pool)
            found = search.first_found(aim.prices_to_try(), ranking.extend)
            if not found:
                raise too_deep()
            return found
    except LimitError as error:  # its cures are for `solve`
        raise LimitError(error._cause, Cure("Leave out {}.", "exact")) from None


def _search_of(position: Position, pool: ThreadPool) -> ExactSearch:
    """The search of the position. Raises LimitError if its guesses do not fit a table."""
    guesses = position.guesses
    if position.count <= MAX_GUESSES:
        search = ExactSearch(position, pool, few_symbols=True)
        if fits_a_table(guesses := search.guesses):
            return search
    raise LimitError(
        f"The exact search is limited to {MAX_TABLE_PEGS} pegs and {MAX_GUESSES:,} guesses; this "
        f"position has {guesses.pegs} and {how_many(guesses.size)}."
    )


class _ExactRanking:
    """The best guesses so far, in the solvers' symbols. Each list of prices may add some."""

    def __init__(self, search: ExactSearch, aim: Aim, count: int, pool: ThreadPool) -> None:
        self._search, self._aim, self._count, self._pool = search, aim, count, pool
        memory = machine.memory_bytes(None)
        self._memo_bytes = memo_size(search.position, pool.threads, memory, search.guesses)
        lister = search.new_solver(Prices(), LEAST_MEMO)
        [options] = pool.run([partial(lister.options, ())], lister.stop)
        self._guesses = [guess for guess, _ in options]
        self._candidates = set(codes_in(search.secrets, search.guesses.pegs))
        self._rated: set[Code] = set()
        self._top: list[tuple[Code, Choice]] = []
        self._best_candidates: list[tuple[Code, Choice]] = []
        self._lock = threading.Lock()
        self.fraction = 0.0  # of the work under the prices in hand

    def extend(self, prices: Prices) -> tuple[list[Choice], Choice] | None:
        """Add the guesses that can meet these prices. Returns the ranking, if it is complete."""
        solver, self.fraction = self._search.new_solver(prices, self._memo_bytes), 0
        guesses = [guess for guess in self._guesses if guess not in self._rated]
        self._top += self._cheapest(solver, prices, guesses, self._count - len(self._top))
        if not self._best_candidates:
            self._best_candidates = [one for one in self._top if one[0] in self._candidates]
        if self._top and not self._best_candidates:
            candidates = [guess for guess in guesses if guess in self._candidates]
            self._best_candidates = self._cheapest(solver, prices, candidates, 1)
        is_full = len(self._top) == self._count or self._rated.issuperset(guesses)
        if not (is_full and self._best_candidates):
            return None
        return [choice for _, choice in self._top], self._best_candidates[0][1]

    def _cheapest(
        self, solver: ExactSolver, prices: Prices, guesses: Sequence[Code], count: int
    ) -> list[tuple[Code, Choice]]:
        """Up to so many of the guesses. Each other need only be shown dearer than the last."""
        if not count:
            return []
        best: dict[object, tuple[int, bool, Code]] = {}
        budget = NEVER

        def attempt(guess: Code) -> None:
            nonlocal budget
            limit = budget
            if (cost := solver.attempt((), [guess], limit)[0]) < limit:
                entry = cost, guess not in self._candidates, guess
                key = entry[:2], *sorted(size for _, size in solver.parts((), guess))
                with self._lock:
                    self._rated.add(guess)
                    best[key] = min(best.get(key, entry), entry)
                    if len(best) >= count:
                        budget = sorted(best.values())[count - 1][0] + 1

        # With no last turn, the first have no budget and take longest. Threads share their parts.
        shared = [] if prices.by_turn else guesses[:count]
        jobs = [
            (size**2, partial(solver.solve, ((guess, reply),), NEVER))
            for guess in shared
            for reply, size in solver.parts((), guess)
        ]
        self._work_through(jobs, solver, 0.7)
        self._work_through([(1, partial(attempt, guess)) for guess in guesses], solver, 1)
        original, aim = self._search.from_solver, self._aim
        return [
            (guess, Choice.exact(original(guess), aim.outlook(aim.rating_at(prices, cost))))
            for cost, _, guess in sorted(best.values())[:count]
        ]

    def _work_through(
        self, jobs: Sequence[tuple[int, Callable[[], object]]], solver: ExactSolver, until: float
    ) -> None:
        """Run the jobs. Each has a weight, and together they bring the progress to `until`."""
        step = max(0, until - self.fraction) / max(1, sum(weight for weight, _ in jobs))

        def run(weight: int, job: Callable[[], object]) -> None:
            job()
            with self._lock:
                self.fraction = min(1, self.fraction + weight * step)

        self._pool.run((partial(run, *job) for job in jobs), solver.stop)
