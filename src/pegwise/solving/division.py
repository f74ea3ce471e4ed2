"""Shares out a guess that has no budget: the first at a position, which the others wait for."""

from collections.abc import Mapping, Sequence

from pegwise.engine.exact_solver import ExactSolver
from pegwise.engine.prices import NEVER, Prices
from pegwise.solving.pieces import ANY_GUESS, TRIVIAL_SIZE, Fact, Line, Piece


class Division:
    """A piece with one guess and no budget, cut into a piece for each part.

    With no budget each part is solved in full, so their costs add up.
    """

    def __init__(
        self,
        whole: Piece,
        size: int,
        solver: ExactSolver,
        prices: Prices,
        known: Mapping[Line, Sequence[Fact]],
    ) -> None:
        self.line, [self._guess] = whole.line, whole.guesses
        parts = sorted(solver.parts(self.line, self._guess), key=lambda part: part[1])
        wins = size - sum(own for _, own, _ in parts)
        self._cost = wins * prices.of_turn(len(self.line) + 1)
        self._idle: list[Line] = []
        for reply, own, floor in parts:
            if own <= TRIVIAL_SIZE:
                self._cost += floor
            else:
                self._idle.append((*self.line, (self._guess, reply)))
        self._open = set(self._idle)
        for line in self._open & known.keys():
            self.record(line, known[line])

    def next_piece(self) -> Piece | None:
        """The largest part that is not yet handed out."""
        while self._idle and not self.facts:
            if (line := self._idle.pop()) in self._open:
                return Piece(line, (ANY_GUESS,), NEVER)
        return None

    def record(self, line: Line, facts: Sequence[Fact]) -> None:
        """Take in the answer for one part."""
        for guess, cost, exact in facts:
            if line in self._open and guess == ANY_GUESS and (exact or cost >= NEVER):
                self._open.remove(line)
                self._cost += cost

    @property
    def facts(self) -> list[Fact]:
        """The answer to the whole piece, once there is one."""
        if self._cost >= NEVER:
            return [Fact(self._guess, NEVER, False)]
        return [] if self._open else [Fact(self._guess, self._cost, True)]
