"""`review`: each guess of a game against the best one."""

import math
from dataclasses import dataclass

from pegwise.coach.chooser import Basis
from pegwise.coach.grader import Grader
from pegwise.coach.position import Position
from pegwise.core.errors import require_choice
from pegwise.core.results import Result
from pegwise.core.rules import Rules, feedback_of, secret_space, spelling
from pegwise.core.transcript import (
    Transcript,
    agrees,
    clues_of,
    is_won,
    named_secret,
    notes_on,
    pair_as_text,
    require_transcript,
)
from pegwise.deduction.reasons import why_ruled_out
from pegwise.solving.objectives import OBJECTIVES, Objective


@dataclass(frozen=True, kw_only=True)
class ReviewedTurn:
    """One guess. `loss` is the expected guesses it gave away: exact if `basis` is "optimal".

    `reason` says why it could not have won.
    """

    guess: str
    black: int | None
    white: int | None
    reply: str = ""
    left_before: int
    left: int
    bits: float
    is_candidate: bool
    ruled_out_by: int | None
    best_guess: str
    loss: float
    basis: Basis
    reason: str | None = None

    def __post_init__(self) -> None:
        if not self.reply and self.black is not None:
            object.__setattr__(self, "reply", pair_as_text(self.black, self.white))


@dataclass(frozen=True, kw_only=True)
class Review(Result):
    """A whole game. `loss` is the sum over its turns."""

    rules: Rules
    turns: tuple[ReviewedTurn, ...]
    solved: bool
    loss: float
    notes: tuple[str, ...]

    def _repr_html_(self) -> str:
        from html import escape

        from pegwise.core.notebook import framed, pegs, reply_in_words, table

        rules, read = self.rules, feedback_of(self.rules).read
        rows = [
            (
                number,
                pegs(rules, turn.guess, turn.reply),
                reply_in_words(rules, read(turn.reply, rules.pegs)),
                f"{turn.left:,}",
                pegs(rules, turn.best_guess),
                "~" * (turn.basis != "optimal") + f"{turn.loss:.2f}",
            )
            for number, turn in enumerate(self.turns, 1)
        ]
        reasons = [
            f"<div>Guess {number} could not have won: {escape(turn.reason)}.</div>"
            for number, turn in enumerate(self.turns, 1)
            if turn.reason
        ]
        header = "Turn", "Guess", "Reply", "Left", "Best", "Loss"
        ending = (
            f"{'Solved' if self.solved else 'Not solved'}; {self.loss:.2f} expected guesses lost."
        )
        return framed(rules, table(header, rows), *reasons, f"<p>{ending}</p>")


def review(game: Transcript, *, objective: Objective = "average") -> Review:
    """Grade every guess. Raises ImpossibleGameError if the replies cannot all be true."""
    require_transcript(game)
    require_choice("The objective", objective, OBJECTIVES)
    rules, clues, feedback = game.rules, clues_of(game), feedback_of(game.rules)
    end = Position(rules, clues)
    counts, is_solved = end.counts_by_turn, is_won(game)
    if feedback.ignores_order and clues:
        is_solved = game.turns[-1].guess == named_secret(game) or end.could_be_secret(clues[-1][0])
        counts[-1] = 1 if is_solved else counts[-1]
    grader, turns = Grader(rules, objective), []
    for at, ((guess, reply), turn) in enumerate(zip(clues, game.turns, strict=True)):
        loss, basis, is_as_good = grader.grade(guess)
        culprit = next(
            (n for n, clue in enumerate(clues[:at], 1) if not agrees(feedback, guess, clue)), None
        )
        if feedback.ignores_order and not culprit:
            culprit = next((n for n, clue in enumerate(clues[:at], 1) if clue[0] == guess), None)
        fault = secret_space(rules).fault(guess)
        reason = fault and f"it {fault}"
        if culprit:
            reason = why_ruled_out(rules, guess, culprit, clues[culprit - 1]) or reason
        turns.append(
            ReviewedTurn(
                guess=turn.guess,
                black=turn.black,
                white=turn.white,
                reply=feedback.write(reply),
                left_before=counts[at],
                left=counts[at + 1],
                bits=math.log2(counts[at] / counts[at + 1]),
                is_candidate=not reason,
                ruled_out_by=culprit,
                best_guess=turn.guess if is_as_good else spelling(rules).write(grader.best_guess),
                loss=loss,
                basis=basis,
                reason=reason,
            )
        )
        if counts[at + 1] < counts[at]:
            grader.advance(guess, reply)
    total = sum(turn.loss for turn in turns)
    notes = notes_on(game)
    if (named := named_secret(game)) and not all(
        agrees(feedback, spelling(rules).read(named), clue) for clue in clues
    ):
        notes += (
            f"Some reply is wrong for the secret, {named}. The game is graded as it was told.",
        )
    return Review(rules=rules, turns=tuple(turns), solved=is_solved, loss=total, notes=notes)
