"""What one guess loses against best play."""

import math
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from pegwise.coach.chooser import Basis, Choice, Chooser
from pegwise.coach.playable import playable
from pegwise.coach.relabelling import Normal
from pegwise.core.clues import Clue, clue_of
from pegwise.core.coarse_words import is_coarse
from pegwise.core.codes import Code
from pegwise.core.feedback import AnyReply
from pegwise.core.rules import Rules, feedback_of
from pegwise.engine.ranking import Ranker
from pegwise.position import Position
from pegwise.solving.objectives import ObjectiveName

# Games in a log often share their first turns, up to symmetry.
_REMEMBERED = 8192


class Appraisal(NamedTuple):
    loss: float
    basis: Basis
    is_as_good: bool = False  # as the best guess, on every criterion of the objective


class Appraiser:
    """Follows a game, and grades each guess as it comes."""

    def __init__(self, rules: Rules, objective: ObjectiveName = "average") -> None:
        self._rules, self._objective = rules, objective
        self._normal = Normal.of(rules)
        self._clues: tuple[Clue, ...] = ()  # in the normal form
        self._next: dict[Code, Normal] = {}

    @property
    def suggestion(self) -> Code:
        """The guess to name as the best. It is no coarse word, if another word fits."""
        rules, clues, objective = self._rules, self._clues, self._objective
        best = _best(rules, clues, objective)
        if is_coarse(rules, best.guess):
            best = Chooser(playable(Position(rules, clues)), "optimal", objective).fit_to_say(best)
        return self._normal.original(best.guess)

    def appraise(self, guess: Code) -> Appraisal:
        rules, clues, objective = self._rules, self._clues, self._objective
        played = self._then(guess).guesses[-1]
        best = _best(rules, clues, objective)
        if played == self._then(self._normal.original(best.guess)).guesses[-1]:
            appraisal = Appraisal(0.0, best.basis, True)
        else:
            appraisal = _appraisal(rules, clues, played, objective)
        # A forbidden guess may beat every legal one, and earns nothing by that.
        if Position(rules, clues).why_illegal(played):
            return Appraisal(max(0.0, appraisal.loss), appraisal.basis)
        return appraisal

    def advance(self, guess: Code, reply: AnyReply) -> None:
        """Leave out a turn that rules nothing out, so that its position is known already."""
        self._normal, self._next = self._then(guess), {}
        self._clues = (
            *self._clues,
            clue_of(feedback_of(self._rules), self._normal.guesses[-1], reply, False),
        )

    def _then(self, guess: Code) -> Normal:
        if guess not in self._next:
            self._next[guess] = self._normal.then(guess)
        return self._next[guess]


@lru_cache(maxsize=_REMEMBERED)
def _best(rules: Rules, clues: tuple[Clue, ...], objective: ObjectiveName) -> Choice:
    choice = Chooser(playable(Position(rules, clues)), "optimal", objective).best()
    further = choice.further_guesses()
    return choice._replace(further_guesses=lambda: further)


@lru_cache(maxsize=_REMEMBERED)
def _appraisal(
    rules: Rules, clues: tuple[Clue, ...], guess: Code, objective: ObjectiveName
) -> Appraisal:
    position, best = playable(Position(rules, clues)), _best(rules, clues, objective)
    least = best.further_guesses() if best.basis == "optimal" else None
    chooser = Chooser(position, "optimal", objective)
    if least and (value := chooser.value_of(guess)):
        is_as_good = value.further_guesses == least and (
            objective == "average"
            or value == Chooser(position, "optimal", objective).value_of(best.guess)
        )
        return Appraisal((value.further_guesses - least) / position.count, "optimal", is_as_good)
    basis: Basis = "sampled" if best.basis == "sampled" else "heuristic"
    # A whole tree scores each candidate against each guess a few times.
    if 5 * position.count * rules.guess_count <= chooser.one_step.affordable_pairs:
        with suppress(OverflowError):  # anagrams can make a tree too deep
            lost = _greedy_total(position, guess) - _greedy_total(position, best.guess)
            return Appraisal(max(0, lost) / position.count, basis)
    # Then count a turn as the information that the best guess can expect.
    gained, possible = (_information(chooser.one_step.part_sizes(g)) for g in (guess, best.guess))
    return Appraisal(max(0.0, 1 - gained / possible) if possible else 0.0, basis)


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
