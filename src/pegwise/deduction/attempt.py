"""One attempt to reason through a whole game."""

from collections.abc import Iterable

from pegwise.deduction.inference import Move
from pegwise.deduction.knowledge import Claims, Known
from pegwise.deduction.reasoner import Reasoner
from pegwise.deduction.rulebook import Level, OutOfWork, Rulebook

_WORK_FOR_PRUNING = 300_000


class Attempt:
    """The moves so far, which are kept when the work runs out."""

    def __init__(self, book: Rulebook) -> None:
        self.book, self._reasoner = book, Reasoner(book)
        self.moves: list[Move] = []
        self._is_cut_short = False

    @property
    def end(self) -> Known | None:
        """What is known after the last move. None after a contradiction."""
        return self.moves[-1].after if self.moves else self.book.grid.start

    @property
    def is_solved(self) -> bool:
        """Whether one code is left, against which every turn has been checked."""
        return not self._is_cut_short and bool(self.end and self.book.grid.is_solved(self.end))

    def apply_rules(self, level: Level = Level.WHAT_IF) -> None:
        """Make the moves that need no case."""
        self._follow(self._reasoner.from_the_start(level))

    def try_cases(self, spots: Claims | None) -> None:
        """Go on by cases. `spots`, if known, are those that some candidate has: they save tries."""
        fitting = None if spots is None else self._fitting(spots)
        self._follow(self._reasoner.by_cases(self.end, fitting, Level.WHAT_IF))

    def needed_moves(self) -> list[Move]:
        """The moves that are needed to reach the end."""
        end, reasoner, spots = self.end, self._reasoner, self.book.grid.spots
        self.book.allowance.left = _WORK_FOR_PRUNING

        def is_reached(known: Known) -> bool:
            return end is not None and not (end.yes & ~known.yes or end.no & spots & ~known.no)

        return reasoner.trimmed(reasoner.pruned(self.moves, is_reached), is_reached)

    def _follow(self, moves: Iterable[Move]) -> None:
        try:
            for move in moves:
                self.moves.append(move)
        except OutOfWork:
            self._is_cut_short = True

    def _fitting(self, spots: Claims) -> Known:
        """The claims that may be true, and those that may be false, of a code on these spots."""
        grid = self.book.grid
        if spots.bit_count() > grid.pegs:
            sure = sum(own for column in grid.columns if (own := spots & column).bit_count() == 1)
            return Known(spots | grid.copies, ~sure)
        true = grid.learn(grid.start, spots, 0).yes
        return Known(true, ~true) if spots else Known(0, 0)
