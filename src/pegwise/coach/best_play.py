"""Exact answers about one position, within a fixed allowance of work."""

from collections.abc import Callable
from typing import Self

from pegwise.core.codes import Code, codes_in
from pegwise.core.rules import is_standard
from pegwise.engine.exact_solver import ExactSolver
from pegwise.engine.prices import NEVER, Prices
from pegwise.engine.ranking import Ranker
from pegwise.engine.reply_tables import TooManyReplies, fits_a_table, table_bytes
from pegwise.position import Position
from pegwise.solving.exact_search import ExactSearch
from pegwise.solving.objectives import Objective, Rating

_ALLOWANCE = 3 * 10**10  # replies read, as the search counts them: about half a second
_ALWAYS_SOLVED = 1296  # guesses; a game as small as Mastermind has no allowance
_MOST_SECRETS = 2500
_MOST_TABLE_BYTES = 64 * 2**20


class BestPlay:
    """Finds and rates guesses by exact search. Each method gives None once the allowance ends."""

    def __init__(self, search: ExactSearch, objective: Objective) -> None:
        self._search, self._position, self._objective = search, search.position, objective

    @classmethod
    def at(cls, position: Position, objective: Objective) -> Self | None:
        """Best play from the position. None if that is plainly too large."""
        if position.count > _MOST_SECRETS:
            return None
        rules = position.rules
        is_small = rules.guess_count <= _ALWAYS_SOLVED and is_standard(rules)
        search = ExactSearch(position, few_symbols=True, allowance=None if is_small else _ALLOWANCE)
        if not fits_a_table(search.guesses):
            return None
        if table_bytes(search.guesses, rules.feedback, position.count) > _MOST_TABLE_BYTES:
            return None
        try:
            search.build_table()
        except TooManyReplies:
            return None
        return cls(search, objective)

    def best(self) -> tuple[Code, Rating] | None:
        """The best guess, and the rating of its tree."""

        def cheapest(solver: ExactSolver) -> tuple[Code, int]:
            cost = solver.solve((), NEVER)
            return solver.best_guess(()) if cost < NEVER else b"", cost

        return self._best_by(cheapest)

    def best_candidate(self) -> tuple[Code, Rating] | None:
        """The same, among the guesses that could be the secret."""
        candidates = set(codes_in(self._search.secrets, self._position.rules.pegs))

        def cheapest(solver: ExactSolver) -> tuple[Code, int]:
            guesses = [guess for guess, _ in solver.options(()) if guess in candidates]
            costs = zip(guesses, solver.attempt((), guesses, NEVER), strict=True)
            return min(costs, key=lambda pair: pair[1], default=(b"", NEVER))

        return self._best_by(cheapest)

    def rating_of(self, guess: Code) -> Rating | None:
        """The rating of the best tree that opens with the guess, even if the rules forbid it."""
        position, search = self._position, self._search
        split = Ranker(position, "first", 0).split(position.secrets, guess)
        parts = sorted((part for _, part in split), key=len, reverse=True)
        wins = guess in position

        def find(prices: Prices) -> Rating | None:
            cost = prices.of_turn(1) if wins else 0
            for part in parts:
                cost += search.cost_of_part(prices, guess, part)
                if cost >= NEVER:
                    return None
            return self._objective.rating_at(prices, cost)

        return search.first_found(self._objective.prices_to_try(), find)

    def _best_by(
        self, cheapest: Callable[[ExactSolver], tuple[Code, int]]
    ) -> tuple[Code, Rating] | None:
        """The best of some guesses, given a way to find the cheapest of them and its cost."""

        def find(prices: Prices) -> tuple[Code, Rating] | None:
            guess, cost = cheapest(self._search.kept_solver(prices))
            if cost >= NEVER:
                return None
            return self._search.from_solver(guess), self._objective.rating_at(prices, cost)

        return self._search.first_found(self._objective.prices_to_try(), find)
