"""`review`: each guess of a game against the best one."""

import math
from dataclasses import dataclass

from pegwise.coach.appraisal import Appraiser
from pegwise.coach.chooser import Basis, playable
from pegwise.core.arguments import require_choice
from pegwise.core.codes import Code
from pegwise.core.other_words import widened
from pegwise.core.results import Result
from pegwise.core.rules import Rules, feedback_of, secret_space, spelling
from pegwise.deduction.reasons import why_ruled_out
from pegwise.position import Position, notes_on
from pegwise.records.transcript import (
    Transcript,
    named_secret,
    require_transcript,
    written_turns,
)
from pegwise.solving.objectives import OBJECTIVES, ObjectiveName


@dataclass(frozen=True, kw_only=True)
class ReviewedTurn:
    """One guess. `loss` is the expected guesses it gave away: exact if `basis` is "optimal".

    `reason` says why it could not have won.
    """

    guess: str
    black: int | None
    white: int | None
    reply: str
    left_before: int
    left: int
    bits: float
    is_candidate: bool
    ruled_out_by: int | None
    best_guess: str
    loss: float
    basis: Basis
    reason: str | None = None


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

        from pegwise.drawing.notebook import framed, pegs, reply_in_words, table

        rules, feedback = self.rules, feedback_of(self.rules)
        replies = [feedback.read_own(turn.reply, rules.pegs) for turn in self.turns]
        rows = [
            (
                number,
                pegs(rules, turn.guess, feedback.marks(reply)),
                reply_in_words(rules, reply),
                f"{turn.left:,}",
                pegs(rules, turn.best_guess),
                f"{turn.loss:.2f}" if turn.basis == "optimal" else f"~{turn.loss:.2f}",
            )
            for number, (turn, reply) in enumerate(zip(self.turns, replies, strict=True), 1)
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


def review(game: Transcript, *, objective: ObjectiveName = "average") -> Review:
    """Grade every guess. Raises ImpossibleGameError if the replies cannot all be true."""
    require_transcript(game)
    require_choice("The objective", objective, OBJECTIVES)
    rules, told = game.rules, Position.of(game)
    named = spelling(rules).read(text) if (text := named_secret(game)) else None
    playable(told, named)  # refuses a game that is impossible or too large
    position = told.decided(named)
    secret = position.winner or named

    listed = every = _Belief(position, objective)
    is_unlisted = bool(secret and secret_space(rules).fault(secret))
    if is_unlisted or position.in_play().rules != rules:
        every = _Belief(position.under(widened(rules, secret)), objective)
    turns = []
    for at, ((guess, reply, _), turn) in enumerate(
        zip(position.clues, written_turns(game), strict=True)
    ):
        # A guess is judged by what was believed then; but who plays the secret knew better.
        before = listed if listed.holds[at] and not (is_unlisted and guess == secret) else every
        after = before if before.holds[at + 1] else every
        loss, basis, is_as_good = before.appraiser.appraise(guess)
        best_guess = guess if is_as_good else before.appraiser.suggestion
        culprit, reason = _why_it_could_not_win(every.position.after_turn(at), guess)
        turns.append(
            ReviewedTurn(
                **turn._asdict(),
                left_before=before.counts[at],
                left=after.counts[at + 1],
                bits=max(0.0, math.log2(after.counts[at] / after.counts[at + 1])),
                is_candidate=not reason,
                ruled_out_by=culprit,
                best_guess=spelling(rules).write(best_guess),
                loss=loss,
                basis=basis,
                reason=reason,
            )
        )
        for belief in {listed, every}:
            if belief.counts[at + 1] < belief.counts[at]:
                belief.appraiser.advance(guess, reply)

    notes = notes_on(game)
    if every is not listed and not listed.holds[-1]:
        notes += (
            f"No listed secret is left after turn {listed.holds.index(False)}, so the review goes "
            "on among the other words that fit.",
        )
    if named and position.wrong_turns(named):
        notes += (
            f"Some reply is wrong for the secret, {text}. The game is graded as it was told.",
        )
    total = sum(turn.loss for turn in turns)
    return Review(rules=rules, turns=tuple(turns), solved=position.is_won, loss=total, notes=notes)


class _Belief:
    """A game's course, if its secret is one of those that the rules allow."""

    def __init__(self, position: Position, objective: ObjectiveName) -> None:
        self.position, self.appraiser = position, Appraiser(position.rules, objective)
        # Both are for the start, and then for after each turn.
        self.counts = list(position.counts_by_turn)
        self.holds = [count > 0 for count in position.unplayed_by_turn]
        if position.winner:
            self.holds[-1] = position.fits(position.winner)
            self.counts[-1] = int(self.holds[-1])


def _why_it_could_not_win(position: Position, guess: Code) -> tuple[int | None, str | None]:
    """The first turn that rules the guess out, and the reason in words. None for a candidate."""
    rules, culprit = position.rules, position.ruled_out_by(guess)
    fault = secret_space(rules).fault(guess)
    reason = f"it {fault}" if fault else None
    if culprit:
        reason = why_ruled_out(rules, guess, culprit, position.clues[culprit - 1]) or reason
    return culprit, reason
