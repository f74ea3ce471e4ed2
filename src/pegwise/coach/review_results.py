"""What `review` reports, and its sentences."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from pegwise.coach.chances import Likely
from pegwise.coach.choices import Basis
from pegwise.coach.chooser import Chooser, playable
from pegwise.core.clues import earned_clue
from pegwise.core.errors import ImpossibleGameError
from pegwise.core.grammar import counted, percentage
from pegwise.core.results import OPTIONAL, Result, as_message
from pegwise.core.rules import Rules, feedback_of, spelling
from pegwise.position import Position
from pegwise.records.strategy import MAX_DEPTH
from pegwise.records.transcript import (
    Transcript,
    transcript_of,
)
from pegwise.solving.objectives import ObjectiveName

Skill = Literal["best", "good", "loose", "costly", "risky", "illegal"]

_QUICK_TO_PLAY = 50_000  # codes


def is_quick_to_play(rules: Rules) -> bool:
    """Whether Pegwise's own game takes no longer than a review does."""
    return bool(rules.secrets) or rules.secret_count <= _QUICK_TO_PLAY


@dataclass(frozen=True, kw_only=True)
class ReviewedTurn:
    """One guess. `loss` is the expected guesses it gave away: exact if `basis` is "optimal".

    `risk` is the chance of a win in time that it gave away, and `skill` is both in a word. `luck`
    is the guesses that it was expected to leave, less those that its reply did leave. `reason` says
    why it could not have won. With a list of secrets, `likely` has the likeliest that it left.
    """

    guess: str
    black: int | None
    white: int | None
    reply: str
    left_before: int
    left: int
    likely_left: int
    bits: float
    is_candidate: bool
    chance: float
    ruled_out_by: int | None
    best_guess: str
    loss: float
    risk: float
    skill: Skill
    luck: float
    basis: Basis
    reason: str | None = None
    likely: Likely = field(default=(), metadata=OPTIONAL)


@dataclass(frozen=True, kw_only=True)
class Review(Result):
    """A whole game. `loss` and `luck` are sums over its turns.

    A won game's length is `expected_guesses`, the expected length under best play, plus `loss`,
    less `luck`. It is `lost` if the secret was not found within the rules' limit.
    """

    rules: Rules
    turns: tuple[ReviewedTurn, ...]
    solved: bool
    lost: bool
    secret: str | None
    expected_guesses: float | None
    loss: float
    luck: float
    notes: tuple[str, ...]
    _objective: ObjectiveName = field(default="average", repr=False, compare=False)

    @cached_property
    def own_game(self) -> Transcript | None:
        """How Pegwise would have played against the same secret, if that is known."""
        if self.secret is None:
            return None
        secret, position = spelling(self.rules).read(self.secret), Position(self.rules)
        with suppress(ImpossibleGameError):  # a secret that is in no list is never found
            while not (position.is_won or position.is_lost) and len(position.clues) < MAX_DEPTH:
                chooser = Chooser(playable(position), "optimal", self._objective)
                guess = chooser.fit_to_say(chooser.best(for_whole_game=True)).guess
                position = position.then(*earned_clue(position.feedback, secret, guess))
        return transcript_of(self.rules, position.clues, secret=self.secret)

    def __str__(self) -> str:
        turns = list(enumerate(self.turns, 1))
        lines = [f"{number}. {_turn_in_words(turn, self.rules)}" for number, turn in turns]
        lines += [*faults_in_words(turns), f"{review_in_line(self)}.", *key_to_figures(self)]
        return as_message(lines, self.notes)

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
                loss_figure(turn.loss, turn.basis != "optimal"),
                turn.skill,
                f"{turn.luck:+z.2f}",
            )
            for number, (turn, reply) in enumerate(zip(self.turns, replies, strict=True), 1)
        ]
        reasons = [
            f"<div>Guess {number} could not have won: {escape(turn.reason)}.</div>"
            for number, turn in enumerate(self.turns, 1)
            if turn.reason
        ]
        header = "Turn", "Guess", "Reply", "Left", "Best", "Loss", "Skill", "Luck"
        ending = (
            f"{'Solved' if self.solved else 'Not solved'}; {self.loss:.2f} expected guesses lost."
        )
        return framed(rules, table(header, rows), *reasons, f"<p>{ending}</p>")


def review_in_line(review: Review) -> str:
    """How the game ended, and what its guesses lost."""
    if not review.turns:
        return "Not solved: there is no guess to grade"
    guesses = counted(len(review.turns), "guess")
    if review.solved:
        ending = f"Solved in {guesses}{', which is too late' if review.lost else ''}"
    else:
        ending = f"Not solved after {guesses}{', so the game is lost' if review.lost else ''}"
    loss = f"{loss_figure(review.loss, _is_estimate(review))} expected guesses"
    return f"{ending}; {loss} {'given away' if review.lost else 'lost'}"


def faults_in_words(turns: list[tuple[int, ReviewedTurn]]) -> Iterator[str]:
    """A sentence for each of the turns that could not have won, and each that risked the game."""
    for number, turn in turns:
        if turn.reason:
            yield f"Guess {number} could not have won: {turn.reason}."
        if turn.skill == "risky":
            yield (
                f"Guess {number} risked the game: it gave away a chance of {percentage(turn.risk)} "
                f"to win, which {turn.best_guess} would have kept."
            )


def length_in_words(review: Review) -> Iterator[str]:
    """A sentence on how the length of a finished game came about."""
    is_lost_at_the_limit = review.lost and len(review.turns) == review.rules.max_guesses
    if not (review.expected_guesses and (review.solved or is_lost_at_the_limit)):
        return
    if any(turn.guess == review.secret for turn in review.turns[:-1]):
        return  # the record goes on after the win
    length = review.expected_guesses + review.loss - review.luck
    aside = ", as a lost game counts," if is_lost_at_the_limit else ""
    yield (
        f"Its length of {length:.0f}{aside} is the expected length under best play, "
        f"{review.expected_guesses:.2f}, plus the loss, "
        f"{review.loss:z.2f}, less the luck, {review.luck:+z.2f}."
    )


def key_to_figures(review: Review) -> Iterator[str]:
    """A sentence on the mark of an estimate, if the review has one."""
    if _is_estimate(review):
        yield "~ marks an estimate."


def loss_figure(loss: float, is_estimate: bool) -> str:
    """A loss as text, marked if it is an estimate."""
    return f"~{loss:z.2f}" if is_estimate else f"{loss:z.2f}"


def _turn_in_words(turn: ReviewedTurn, rules: Rules) -> str:
    """A turn on one line: its reply, what it left, and how good its guess was."""
    feedback = feedback_of(rules)
    reply = feedback.in_words(feedback.read_own(turn.reply, rules.pegs))
    line = f"{turn.guess}: {reply}; {turn.left:,} left. Skill: {turn.skill}"
    if turn.skill == "best":
        return f"{line}."
    loss = loss_figure(turn.loss, turn.basis != "optimal")
    return f"{line}, {loss} guesses behind {turn.best_guess}."


def _is_estimate(review: Review) -> bool:
    return any(turn.basis != "optimal" for turn in review.turns)
