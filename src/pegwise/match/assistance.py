"""A game on someone else's board, turn by turn. A refused move changes nothing."""

from dataclasses import replace
from typing import Any

from pegwise.coach.chooser import check_objective
from pegwise.coach.hint_results import Hint
from pegwise.coach.hints import hint
from pegwise.core.clues import clue_of
from pegwise.core.codes import Code
from pegwise.core.cures import COMMAND, Cure
from pegwise.core.feedback import AnyReply
from pegwise.core.rules import feedback_of, spelling
from pegwise.engine.listing import require_listable
from pegwise.match.answers import MoveError, answer_turn
from pegwise.match.rounds import PERSON, Board
from pegwise.position import Position
from pegwise.records.transcript import Transcript, transcript_of
from pegwise.records.turns import MAX_TURNS
from pegwise.solving.objectives import check_aim


class Assistance:
    """The turns of a game that Pegwise helps with, each of which can be taken back."""

    def __init__(self, game: Transcript, **aim: Any) -> None:
        """`aim` has the arguments of `hint`."""
        check_aim(aim["strategy"], aim["objective"])
        check_objective(game.rules, aim["objective"])
        require_listable(game.rules, Cure("{} can still give a code that fits.", "check", COMMAND))
        self.rules, self._aim, clues = game.rules, aim, Position.of(game).going_on().clues
        # Each earlier turn can be taken back too.
        self._boards = [Board(PERSON, None, clues[:count]) for count in range(len(clues) + 1)]
        self._boards[-1] = replace(
            self.board, is_solved=self.position.is_won and not self.is_disputed
        )
        self._hint: tuple[Board, Hint] | None = None

    @property
    def board(self) -> Board:
        """The board as it stands."""
        return self._boards[-1]

    @property
    def position(self) -> Position:
        """The position on the board, among the other words if no listed secret is left."""
        return Position(self.rules, self.board.clues).in_play()

    @property
    def is_disputed(self) -> bool:
        """Whether the replies cannot all be true."""
        return not self.position.count

    def transcript(self) -> Transcript:
        """The game so far, with its secret once that is found."""
        clues = self.board.clues
        secret = spelling(self.rules).write(clues[-1].guess) if self.board.is_solved else None
        return transcript_of(self.rules, clues, secret=secret)

    def hint(self) -> Hint:
        """The hint for the board, worked out once."""
        if not self._hint or self._hint[0] != self.board:
            self._hint = self.board, hint(self.transcript(), **self._aim)
        return self._hint[1]

    def play(self, guess: Code, reply: AnyReply, is_win: bool = False) -> None:
        """Add a turn. `is_win` is for feedback whose replies do not show it."""
        if len(self.board.clues) >= MAX_TURNS:
            raise MoveError(f"A game has {MAX_TURNS:,} turns at most.")
        self._answer(len(self.board.clues) + 1, guess, reply, is_win)

    def correct(self, turn: int, reply: AnyReply, is_win: bool = False) -> None:
        """Change the reply of a turn, counted from 1."""
        self._answer(turn, self.board.clues[turn - 1].guess, reply, is_win)

    def undo(self) -> None:
        """Take back the last turn or correction."""
        if len(self._boards) == 1:
            raise MoveError("There is nothing to undo.")
        self._boards.pop()

    def _answer(self, turn: int, guess: Code, reply: AnyReply, is_win: bool) -> None:
        clue = clue_of(feedback_of(self.rules), guess, reply, is_win)
        self._boards.append(answer_turn(self.rules, self.board, turn, clue)[0])
