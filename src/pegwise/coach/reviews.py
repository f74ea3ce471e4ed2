"""`review`: each guess of a game against the best one."""

import math
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from pegwise.coach.best_play import Value
from pegwise.coach.chooser import Basis, Choice, Chooser
from pegwise.coach.position import Position
from pegwise.coach.relabelling import Normal
from pegwise.core.codes import Code
from pegwise.core.errors import require_choice
from pegwise.core.rules import Rules, feedback_of, guess_space, secret_space, spelling
from pegwise.core.transcript import (
    Clue,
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
from pegwise.engine.ranking import Ranker
from pegwise.solving.objectives import OBJECTIVES, Objective

# Games in a log often share their first turns, up to symmetry.
_REMEMBERED = 8192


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
class Review:
    """A whole game. `loss` is the sum over its turns."""

    rules: Rules
    turns: tuple[ReviewedTurn, ...]
    solved: bool
    loss: float
    notes: tuple[str, ...]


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
    before, normal_clues, turns = Normal.of(rules), tuple[Clue, ...](), []
    for at, ((guess, reply), turn) in enumerate(zip(clues, game.turns, strict=True)):
        after = before.then(guess)
        best = _best(rules, normal_clues, objective)
        loss, basis, is_as_good = 0.0, best.basis, True
        if before.then(before.original(best.guess)).guesses != after.guesses:
            loss, basis, is_as_good = _grade(rules, normal_clues, after.guesses[-1], objective)
        # A forbidden guess may beat every legal one, and earns nothing by that.
        if guess_space(rules).fault(guess):
            loss, is_as_good = max(0.0, loss), False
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
                best_guess=turn.guess
                if is_as_good
                else spelling(rules).write(before.original(best.guess)),
                loss=loss,
                basis=basis,
                reason=reason,
            )
        )
        # A turn that rules nothing out leaves the position as it was.
        if counts[at + 1] < counts[at]:
            before, normal_clues = after, (*normal_clues, (after.guesses[-1], reply))
    total = sum(turn.loss for turn in turns)
    notes = notes_on(game)
    return Review(rules=rules, turns=tuple(turns), solved=is_solved, loss=total, notes=notes)


@lru_cache(maxsize=_REMEMBERED)
def _best(rules: Rules, clues: tuple[Clue, ...], objective: Objective) -> Choice:
    choice = Chooser(Position(rules, clues), "optimal", objective, False).best()
    further = choice.further_guesses()
    return choice._replace(further_guesses=lambda: further)


class _Grade(NamedTuple):
    loss: float
    basis: Basis
    is_as_good: bool = False  # as the best guess, on every criterion of the objective


@lru_cache(maxsize=_REMEMBERED)
def _grade(rules: Rules, clues: tuple[Clue, ...], guess: Code, objective: Objective) -> _Grade:
    position, best = Position(rules, clues), _best(rules, clues, objective)
    least = best.further_guesses() if best.basis == "optimal" else None
    if least and (value := _value(position, guess, objective)):
        is_as_good = value.further_guesses == least and (
            objective == "average" or value == _value(position, best.guess, objective)
        )
        return _Grade((value.further_guesses - least) / position.count, "optimal", is_as_good)
    basis: Basis = "sampled" if best.basis == "sampled" else "heuristic"
    # A whole tree scores each candidate against each guess a few times.
    if 5 * position.count * rules.guess_count <= position.affordable_pairs:
        with suppress(OverflowError):  # anagrams can make a tree too deep
            lost = _greedy_total(position, guess) - _greedy_total(position, best.guess)
            return _Grade(max(0, lost) / position.count, basis)
    # Then count a turn as the information that the best guess can expect.
    gained, possible = (_information(position.part_sizes(g)) for g in (guess, best.guess))
    return _Grade(max(0.0, 1 - gained / possible) if possible else 0.0, basis)


def _value(position: Position, guess: Code, objective: Objective) -> Value | None:
    sizes = position.part_sizes(guess)
    if max(sizes) <= 2:
        wins = int(position.could_be_secret(guess))
        histogram = [wins, len(sizes) - wins, sizes.count(2)]
        while not histogram[-1]:
            histogram.pop()
        return Value.of(histogram, objective)
    best_play = Chooser(position, "optimal", objective, False).best_play
    return best_play.value_of(guess) if best_play else None


def _greedy_total(position: Position, guess: Code) -> int:
    """The guesses after this one, if Larmouth's strategy plays on."""
    greedy = Ranker(position.rules, "larmouth", False, position.count)
    return sum(
        depth * count
        for _, part in greedy.split(position.secrets, guess)
        for depth, count in enumerate(greedy.build(part)[1], 1)
    )


def _information(sizes: list[int]) -> float:
    return sum(size * math.log2(sum(sizes) / size) for size in sizes) / sum(sizes)
