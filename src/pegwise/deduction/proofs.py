"""One attempt at a whole game, which keeps what it has found when its work runs out."""

from collections.abc import Iterable

from pegwise.deduction.inference import Move, OutOfWork
from pegwise.deduction.knowledge import Claims, Known
from pegwise.deduction.prover import Prover
from pegwise.deduction.rulebook import Level, Rulebook

_WORK_FOR_PRUNING = 300_000


class Attempt:
    def __init__(self, book: Rulebook) -> None:
        self.book, self._prover = book, Prover(book)
        self.moves: list[Move] = []
        self._is_cut_short = False

    @property
    def end(self) -> Known | None:
        return self.moves[-1].after if self.moves else self.book.grid.start

    @property
    def is_solved(self) -> bool:
        """Every turn has then been checked against the code too."""
        return not self._is_cut_short and bool(self.end and self.book.grid.is_solved(self.end))

    def apply_rules(self, level: Level = Level.WHAT_IF) -> None:
        self._follow(self._prover.from_the_start(level))

    def try_cases(self, spots: Claims | None) -> None:
        """`spots` are those that some candidate has, if that is known. They save vain tries."""
        fitting = None if spots is None else self._fitting(spots)
        self._follow(self._prover.by_cases(self.end, fitting, Level.WHAT_IF))

    def finished(self) -> list[Move]:
        """The moves that are needed to reach the end."""
        end, prover, spots = self.end, self._prover, self.book.grid.spots
        self.book.allowance.left = _WORK_FOR_PRUNING

        def is_reached(known: Known) -> bool:
            return end is not None and not (end.yes & ~known.yes or end.no & spots & ~known.no)

        return prover.trimmed(prover.pruned(self.moves, is_reached), is_reached)

    def _follow(self, moves: Iterable[Move]) -> None:
        try:
            for move in moves:
                self.moves.append(move)
        except OutOfWork:
            self._is_cut_short = True

    def _fitting(self, spots: Claims) -> Known:
        grid = self.book.grid
        if spots.bit_count() > grid.pegs:
            sure = sum(own for column in grid.columns if (own := spots & column).bit_count() == 1)
            return Known(spots | grid.copies, ~sure)
        true = grid.learn(grid.start, spots, 0).yes
        return Known(true, ~true) if spots else Known(0, 0)
