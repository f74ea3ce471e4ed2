"""The state of one round, as an immutable value."""

import math
from dataclasses import dataclass, replace
from typing import Literal, Self

from pegwise.core.clues import Clue
from pegwise.core.codes import Code

Mode = Literal["duel", "break", "make", "friends"]
MODES = ("duel", "break", "make", "friends")

# Players are numbered: the first is always a person, and the second only among friends.
PERSON, COMPUTER = 0, 1


@dataclass(frozen=True)
class Board:
    """One player's attempt at the other's code."""

    breaker: int
    secret: Code | None  # None if a person keeps it in mind, or has yet to type it
    clues: tuple[Clue, ...] = ()
    is_solved: bool = False


@dataclass(frozen=True)
class Round:
    """The boards of one round: one for each player who breaks a code."""

    number: int
    boards: tuple[Board, ...]
    takes_turns: bool  # or else each board is played to its end
    max_guesses: int | None = None  # on each board
    quitter: int | None = None
    is_disputed: bool = False  # the replies on the active board cannot all be true

    @property
    def active(self) -> int | None:
        """The board to play on, or None if the round is over."""
        if self.quitter is not None:
            return None
        if self.is_disputed:
            return 0  # only the computer's guesses are scored by a person, and it plays first
        if not self.takes_turns:
            return next((at for at, one in enumerate(self.boards) if not self._is_over(one)), None)
        first, second = self.boards
        if len(second.clues) < len(first.clues):
            return 1
        return None if self._is_over(first) or self._is_over(second) else 0

    @property
    def winner(self) -> int | None:
        """The player who won a round that is over, or None for a draw."""
        if self.quitter is not None:
            return 1 - self.quitter
        solved = sorted((len(b.clues), b.breaker) for b in self.boards if b.is_solved)
        if not solved:  # a code that nobody finds in time wins, unless both do
            return 1 - self.boards[0].breaker if len(self.boards) == 1 else None
        return None if len(solved) == 2 and solved[0][0] == solved[1][0] else solved[0][1]

    def with_board(self, at: int, board: Board, *, is_disputed: bool = False) -> Self:
        """The round with one board replaced."""
        boards = (*self.boards[:at], board, *self.boards[at + 1 :])
        return replace(self, boards=boards, is_disputed=is_disputed)

    def is_lost(self, board: Board) -> bool:
        """Whether the board's guesses have run out with no win."""
        return not board.is_solved and len(board.clues) >= (self.max_guesses or math.inf)

    def _is_over(self, board: Board) -> bool:
        return board.is_solved or self.is_lost(board)
