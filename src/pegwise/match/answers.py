"""What a person may say to a guess: a slip is refused, and a contradiction goes to the referee."""

from dataclasses import replace

from pegwise.core.clues import Clue, ending
from pegwise.core.errors import PegwiseError
from pegwise.core.rules import Rules, feedback_of, spelling
from pegwise.deduction.reasons import why_impossible
from pegwise.match.rounds import Board
from pegwise.position import Position


class MoveError(PegwiseError):
    """A move that is not possible now."""


def answer_turn(rules: Rules, board: Board, turn: int, clue: Clue) -> tuple[Board, bool]:
    """The board with this clue on a turn, counted from 1, and whether its replies can all be true.

    A win ends the board there.
    """
    feedback, later = feedback_of(rules), () if clue.won else board.clues[turn:]
    clues = (*board.clues[: turn - 1], clue, *later)
    position = Position(rules, clues).in_play()
    is_possible = bool(position.count)
    # A code that the rules forbid may truly be in the player's mind: that is for the referee.
    is_claim = clue.won and clue.reply == feedback.full_reply(rules.pegs)
    if not (is_possible or is_claim or Position(rules, [clue]).going_on().in_play().count):
        unearned = "no listed secret earns it" if rules.secrets else "no secret earns it"
        reason = why_impossible(rules, {turn: clue}) or unearned
        raise MoveError(f"That reply is impossible: {reason}.")
    if not is_possible:
        # A win that no reply shows must be claimed again, once the replies are mended.
        return replace(board, clues=ending(feedback, clues, won=False), is_solved=False), False
    if feedback.hides_win:
        _check_hidden_win(position)
    return replace(board, clues=clues, is_solved=bool(clues[-1].won)), True


def _check_hidden_win(position: Position) -> None:
    """Raise MoveError if a win is wrongly claimed or denied. The referee sees only the replies."""
    write, last = spelling(position.rules).write, position.clues[-1]
    if last.won and not position.could_have_won(last.guess):
        raise MoveError(f"{write(last.guess)} cannot be the secret under these rules.")
    if not (last.won or position.unplayed_by_turn[-1]):
        latest = next(clue.guess for clue in reversed(position.clues) if clue.guess in position)
        raise MoveError(
            f"Then the code could only be {write(latest)}, and you said that it is not. "
            "Check this reply, or undo an earlier one."
        )
