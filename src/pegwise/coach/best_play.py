"""Exact answers about one position, within a fixed allowance of work."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Self

from pegwise.core.codes import Code, codes_in
from pegwise.core.rules import guess_space, is_standard
from pegwise.engine.extension import Stopped, kernels
from pegwise.engine.prices import NEVER, Prices
from pegwise.engine.ranking import Ranker
from pegwise.engine.reply_tables import (
    Solver,
    TooManyReplies,
    build_table,
    count_bags,
    fits_a_table,
    new_solver,
    short_alphabet,
    table_bytes,
)
from pegwise.position import Position
from pegwise.solving.objectives import ObjectiveName, late_and_total, prices_to_try

_ALLOWANCE = 3 * 10**10  # replies read, as the search counts them: about half a second
_CACHED_GUESSES = 10_000  # longer rows come from main memory, at half the speed
_ALWAYS_SOLVED = 1296  # guesses; a game as small as Mastermind has no allowance
_MOST_SECRETS = 2500
_MOST_TABLE_BYTES = 64 * 2**20


class Value(NamedTuple):
    """What a guess leads to under best play. The lesser is the better for the objective."""

    last_turn: int
    cost: int
    further_guesses: int  # this one included, summed over the candidates

    @classmethod
    def of(cls, histogram: Sequence[int], objective: ObjectiveName) -> Self:
        """Of a tree that finds so many secrets on each turn."""
        tried = prices_to_try(objective, None, sum(histogram))
        prices = next(prices for prices in tried if prices.cost_of(histogram) < NEVER)
        return cls.under(prices, prices.cost_of(histogram))

    @classmethod
    def under(cls, prices: Prices, cost: int) -> Self:
        return cls(prices.last_turn or 0, cost, late_and_total(prices, cost)[1])


class ShortGame:
    """A position in only the symbols that are worth guessing, renumbered."""

    def __init__(self, position: Position) -> None:
        kept, self.guesses = short_alphabet(guess_space(position.rules), position.secrets)
        numbers = bytes(range(len(kept)))
        self.shorten, self.lengthen = bytes.maketrans(kept, numbers), bytes.maketrans(numbers, kept)
        self.secrets = position.secrets.translate(self.shorten)


class BestPlay:
    """Each method returns None once the allowance is spent."""

    @classmethod
    def at(cls, position: Position, objective: ObjectiveName, consistent: bool) -> Self | None:
        """None if the position is plainly too large."""
        if position.count > _MOST_SECRETS:
            return None
        game = ShortGame(position)
        if not fits_a_table(game.guesses):
            return None
        if table_bytes(game.guesses, position.rules.feedback, position.count) > _MOST_TABLE_BYTES:
            return None
        try:
            return cls(position, objective, consistent, game)
        except TooManyReplies:
            return None

    def __init__(
        self, position: Position, objective: ObjectiveName, consistent: bool, game: ShortGame
    ) -> None:
        self._position, self._objective, self._consistent = position, objective, consistent
        self._game = game
        self._table = build_table(game.guesses, position.rules.feedback, game.secrets)
        self._solvers: dict[Prices, Solver] = {}
        self._is_limited = position.rules.guess_count > _ALWAYS_SOLVED or not is_standard(
            position.rules
        )
        has_rows = not count_bags(game.guesses, position.rules.feedback)
        self._allowance = _ALLOWANCE // (1 + (has_rows and game.guesses.size > _CACHED_GUESSES))
        if kernels() == "wasm":  # under half as fast, and a player is waiting
            self._allowance //= 2

    def best(self) -> tuple[Code, Value] | None:
        def search(solver: Solver) -> tuple[Code, int]:
            cost = solver.solve((), NEVER)
            return solver.best_guess(()) if cost < NEVER else b"", cost

        return self._first_feasible(search)

    def best_candidate(self) -> tuple[Code, Value] | None:
        def search(solver: Solver) -> tuple[Code, int]:
            members = set(codes_in(self._game.secrets, self._position.rules.pegs))
            guesses = [guess for guess, _ in solver.options(()) if guess in members]
            costs = solver.attempt((), guesses, NEVER)
            return min(
                zip(guesses, costs, strict=True), key=lambda pair: pair[1], default=(b"", NEVER)
            )

        return self._first_feasible(search)

    def value_of(self, guess: Code) -> Value | None:
        """For any guess, even one that the rules forbid."""
        position = self._position
        parts = Ranker(position.rules, "first", False, 0).split(position.secrets, guess)
        wins = guess in position
        for prices in self._prices():
            cost = wins * prices.first
            try:
                for part in sorted((part for _, part in parts), key=len, reverse=True):
                    if cost < NEVER:
                        cost += self._solver(prices).solve_set(
                            part.translate(self._game.shorten), 1
                        )
            except Stopped:
                return None
            if cost < NEVER:
                return Value.under(prices, cost)
        return None

    def _first_feasible(
        self, search: Callable[[Solver], tuple[Code, int]]
    ) -> tuple[Code, Value] | None:
        for prices in self._prices():
            try:
                guess, cost = search(self._solver(prices))
            except Stopped:
                return None
            if cost < NEVER:
                return guess.translate(self._game.lengthen), Value.under(prices, cost)
        return None

    def _prices(self) -> Iterator[Prices]:
        return prices_to_try(self._objective, None, self._position.count)

    def _solver(self, prices: Prices) -> Solver:
        if prices not in self._solvers:
            memo_bytes = 2**16 + 4096 * self._position.count
            self._solvers[prices] = new_solver(self._table, prices, self._consistent, memo_bytes)
        solver = self._solvers[prices]
        if self._is_limited:
            by_others = sum(other.spent for other in self._solvers.values()) - solver.spent
            solver.allowance = max(1, self._allowance - by_others)
        return solver
