"""What one guess loses against best play."""

import math
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from pegwise.coach.chooser import Basis, Choice, Chooser, playable
from pegwise.coach.relabelling import NormalForm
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
    """The expected guesses that a guess gives away, and on what basis that is known."""

    loss: float
    basis: Basis
    is_as_good: bool = False  # as the best guess, on every criterion of the objective


class _Question(NamedTuple):
    """A position in normal form and an objective: the key under which answers are remembered."""

    rules: Rules
    clues: tuple[Clue, ...]
    objective: ObjectiveName

    def position(self) -> Position:
        """The position, not yet counted."""
        return Position(self.rules, self.clues)

    def chooser(self) -> Chooser:
        """A chooser there, with a whole allowance."""
        return Chooser(playable(self.position()), "optimal", self.objective)


class Appraiser:
    """Follows a game, and says what each guess loses as it comes."""

    def __init__(self, rules: Rules, objective: ObjectiveName = "average") -> None:
        self._question = _Question(rules, (), objective)
        self._normal = NormalForm.of(rules)
        self._next: dict[Code, NormalForm] = {}

    @property
    def suggestion(self) -> Code:
        """The guess to name as the best. It is no coarse word, if another word fits."""
        best = _best(self._question)
        if is_coarse(self._question.rules, best.guess):
            best = self._question.chooser().fit_to_say(best)
        return self._normal.original(best.guess)

    def appraise(self, guess: Code) -> Appraisal:
        """What the guess would lose if it were played next."""
        played, best = self._normal_after(guess).guesses[-1], _best(self._question)
        if played == self._normal_after(self._normal.original(best.guess)).guesses[-1]:
            appraisal = Appraisal(0.0, best.basis, True)
        else:
            appraisal = _appraisal(self._question, played)
        # A forbidden guess may beat every legal one, and earns nothing by that.
        if self._question.position().why_illegal(played):
            return Appraisal(max(0.0, appraisal.loss), appraisal.basis)
        return appraisal

    def advance(self, guess: Code, reply: AnyReply) -> None:
        """Go on by one turn. Skip a turn that rules nothing out: its position is known already."""
        self._normal, self._next = self._normal_after(guess), {}
        rules, clues, objective = self._question
        clue = clue_of(feedback_of(rules), self._normal.guesses[-1], reply, False)
        self._question = _Question(rules, (*clues, clue), objective)

    def _normal_after(self, guess: Code) -> NormalForm:
        if guess not in self._next:
            self._next[guess] = self._normal.then(guess)
        return self._next[guess]


@lru_cache(maxsize=_REMEMBERED)
def _best(question: _Question) -> Choice:
    """The best guess, with its figure worked out once."""
    choice = question.chooser().best()
    further = choice.further_guesses()
    return choice._replace(further_guesses=lambda: further)


@lru_cache(maxsize=_REMEMBERED)
def _appraisal(question: _Question, guess: Code) -> Appraisal:
    """The guess against the best: exactly, else by one-step trees, else by information."""
    chooser, best = question.chooser(), _best(question)
    position = chooser.position
    least = best.further_guesses() if best.basis == "optimal" else None
    if least and (rating := chooser.rating_of(guess)):
        # A new chooser has a new allowance.
        is_as_good = rating.total == least and (
            question.objective == "average"
            or rating == Chooser(position, "optimal", question.objective).rating_of(best.guess)
        )
        return Appraisal((rating.total - least) / position.count, "optimal", is_as_good)
    basis: Basis = "sampled" if best.basis == "sampled" else "heuristic"
    # A whole tree scores each candidate against each guess a few times.
    if 5 * position.count * position.rules.guess_count <= chooser.one_step.affordable_pairs:
        with suppress(OverflowError):  # anagrams can make a tree too deep
            lost = _greedy_total(position, guess) - _greedy_total(position, best.guess)
            return Appraisal(max(0, lost) / position.count, basis)
    # Then count a turn as the information that the best guess can expect.
    gained, possible = (_information(chooser.one_step.part_sizes(g)) for g in (guess, best.guess))
    return Appraisal(max(0.0, 1 - gained / possible) if possible else 0.0, basis)


def _greedy_total(position: Position, guess: Code) -> int:
    """The guesses after this one, if Larmouth's strategy plays on."""
    greedy = Ranker(position, "larmouth", position.count)
    return sum(
        greedy.build(part, demands=greedy.demands_after(guess, part)).total
        for _, part in greedy.split(position.secrets, guess)
    )


def _information(sizes: list[int]) -> float:
    """The bits that a guess with parts of these sizes can expect to gain."""
    return sum(size * math.log2(sum(sizes) / size) for size in sizes) / sum(sizes)
