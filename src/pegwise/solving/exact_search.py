"""The one driver of the exact search. Proofs, hints, certificates and clusters all start here."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TypeVar

from pegwise.core.codes import Code
from pegwise.core.hard_mode import Demands
from pegwise.engine import reply_tables
from pegwise.engine.exact_solver import ExactSolver, new_solver
from pegwise.engine.extension import Stopped, kernels
from pegwise.engine.prices import Prices
from pegwise.engine.ranking import binding_demands, demands_on_part
from pegwise.engine.thread_pool import ThreadPool
from pegwise.position import Position

Found = TypeVar("Found")

_CACHED_GUESSES = 10_000  # longer rows come from main memory, at half the speed


class ExactSearch:
    """A position's reply table, and the solvers that read it: one for each list of prices.

    `guesses` and `secrets` are the position's, as the solvers see them. With `few_symbols` they
    have only the symbols that are worth guessing, renumbered: see `to_solver` and `from_solver`.

    `allowance` is how many replies all the kept solvers may read, on one thread. It is counted and
    not timed, so that an answer never depends on the load of the machine.
    """

    def __init__(
        self,
        position: Position,
        pool: ThreadPool | None = None,
        *,
        few_symbols: bool = False,
        allowance: int | None = None,
    ) -> None:
        self.position, self._pool = position, pool
        self.guesses, symbols = position.guesses, b""
        if few_symbols:
            symbols, self.guesses = reply_tables.short_alphabet(self.guesses, position.secrets)
        numbers = bytes(range(len(symbols)))
        self._to_solver = bytes.maketrans(symbols, numbers)
        self._from_solver = bytes.maketrans(numbers, symbols)
        self.secrets = self.to_solver(position.secrets)
        self._demands = binding_demands(position)
        self._allowance = allowance
        self._table: reply_tables.SearchTable | None = None
        self._kept: dict[Prices, ExactSolver] = {}

    def to_solver(self, codes: bytes) -> bytes:
        """Codes of the position, in the solvers' symbols."""
        return codes.translate(self._to_solver)

    def from_solver(self, guess: Code) -> Code:
        """A solver's guess, in the position's symbols."""
        return guess.translate(self._from_solver)

    def build_table(self) -> reply_tables.SearchTable:
        """The table, which is filled at the first call. Raises TooManyReplies."""
        if not self._table:
            feedback = self.position.rules.feedback
            self._table = reply_tables.build_table(self.guesses, feedback, self.secrets, self._pool)
        return self._table

    def new_solver(self, prices: Prices, memo_bytes: int) -> ExactSolver:
        """A solver with an empty memo, which is freed once the caller lets go of it."""
        table, demands = self.build_table(), self._in_solver_symbols(self._demands)
        return new_solver(table, prices, self.position.consistent, memo_bytes, demands)

    def kept_solver(self, prices: Prices) -> ExactSolver:
        """A solver with a small memo that lasts between questions, and what allowance is left."""
        if prices not in self._kept:
            self._kept[prices] = self.new_solver(prices, 2**16 + 4096 * self.position.count)
        solver = self._kept[prices]
        if self._allowance is not None:
            by_others = sum(other.spent for other in self._kept.values()) - solver.spent
            solver.allowance = max(1, self._allowance // self._slowness - by_others)
        return solver

    def cost_of_part(self, prices: Prices, guess: Code, part: bytes) -> int:
        """The least cost of a part of any guess, legal or not, in the position's symbols."""
        demands = demands_on_part(self.position.rules, self._demands, guess, part)
        solver = self.kept_solver(prices)
        return solver.solve_set(self.to_solver(part), 1, self._in_solver_symbols(demands))

    def first_found(
        self, to_try: Iterable[Prices], find: Callable[[Prices], Found | None]
    ) -> Found | None:
        """What `find` gives under the first of an objective's prices at which it gives anything.

        None if it never does, or once the allowance is spent.
        """
        try:
            return next(filter(None, map(find, to_try)), None)
        except Stopped:
            if self._allowance is None:
                raise
            return None

    def _in_solver_symbols(self, demands: Demands | None) -> Demands | None:
        """The demands, renumbered. Every candidate has their symbols, so none was left out."""
        name = self._to_solver
        return demands and Demands(
            tuple((peg, name[symbol]) for peg, symbol in demands.greens),
            tuple((name[symbol], times) for symbol, times in demands.least),
        )

    @cached_property
    def _slowness(self) -> int:
        """How many times longer than usual it takes to read a reply."""
        has_rows = not reply_tables.count_bags(self.guesses, self.position.rules.feedback)
        slowness = 2 if has_rows and self.guesses.size > _CACHED_GUESSES else 1
        return 2 * slowness if kernels() == "wasm" else slowness
