"""The state of one round, as an immutable value."""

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
    quitter: int | None = None
    is_disputed: bool = False  # the replies on the active board cannot all be true

    @property
    def active(self) -> int | None:
        """The board to play on, or None if the round is over."""
        if self.quitter is not None:
            return None
        if not self.takes_turns:
            return next((at for at, board in enumerate(self.boards) if not board.is_solved), None)
        first, second = self.boards
        if len(second.clues) < len(first.clues):
            return 1
        return None if first.is_solved or second.is_solved else 0

    @property
    def winner(self) -> int | None:
        """The player who won a round that is over, or None for a draw."""
        if self.quitter is not None:
            return 1 - self.quitter
        solved = sorted((len(b.clues), b.breaker) for b in self.boards if b.is_solved)
        return None if len(solved) == 2 and solved[0][0] == solved[1][0] else solved[0][1]

    def with_board(self, at: int, board: Board, *, is_disputed: bool = False) -> Self:
        """The round with one board replaced."""
        boards = (*self.boards[:at], board, *self.boards[at + 1 :])
        return replace(self, boards=boards, is_disputed=is_disputed)
