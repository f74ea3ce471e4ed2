"""What a person may say to a guess: a slip is refused, and a contradiction goes to the referee."""

from collections.abc import Sequence

from pegwise.coach.position import Position
from pegwise.core.errors import PegwiseError
from pegwise.core.rules import Rules, feedback_of, spelling
from pegwise.core.transcript import Clue, is_candidate
from pegwise.deduction.reasons import why_impossible
from pegwise.engine.listing import listing_of
from pegwise.match.rounds import Board


class MoveError(PegwiseError):
    """A move that is not possible now."""


def answered(rules: Rules, board: Board, turn: int, clue: Clue, is_win: bool) -> tuple[Board, bool]:
    """The board with this clue on a turn, counted from 1, and whether its replies can all be true.

    `is_win` is for feedback whose replies do not show it. A win ends the board there.
    """
    feedback, listing, (guess, reply) = feedback_of(rules), listing_of(rules), clue
    is_win = is_win or feedback.shows_win(reply, rules.pegs)
    clues = (*board.clues[: turn - 1], clue, *(() if is_win else board.clues[turn:]))
    is_possible = bool(listing.counts(clues)[-1])
    # A code that the rules forbid may truly be in the player's mind: that is for the referee.
    is_claim = is_win and reply == feedback.score(guess, guess)
    if not (is_possible or is_claim or listing.counts([clue])[-1]):
        unearned = f"no {'listed ' * bool(rules.secrets)}secret earns it"
        reason = why_impossible(rules, {turn: clue}) or unearned
        raise MoveError(f"That reply is impossible: {reason}.")
    if is_possible and feedback.ignores_order:
        _check_denials(rules, clues, is_win)
    is_solved = is_possible and (is_win or feedback.shows_win(clues[-1][1], rules.pegs))
    return Board(board.breaker, board.secret, clues, is_solved), is_possible


def _check_denials(rules: Rules, clues: Sequence[Clue], is_win: bool) -> None:
    """No reply tells a guess from its anagrams, so the referee cannot see these slips."""
    write, last = spelling(rules).write, clues[-1][0]
    if is_win and not is_candidate(last, rules, clues):
        raise MoveError(f"{write(last)} cannot be the secret under these rules.")
    position = Position(rules, clues)
    for guess, _ in () if is_win else clues:
        if position.could_be_secret(guess):
            raise MoveError(
                f"Then the code could only be {write(guess)}, and you said that it is not. "
                "Check this reply, or undo an earlier one."
            )
