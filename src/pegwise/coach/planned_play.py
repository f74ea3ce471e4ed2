"""Hints from the planner, within a fixed allowance of work."""

import math
from collections.abc import Sequence
from functools import cached_property

from pegwise.coach.choices import Choice
from pegwise.coach.openings import shipped_guesses
from pegwise.coach.relabelling import NormalForm
from pegwise.core.codes import Code
from pegwise.core.english_rules import has_dictionary_weights
from pegwise.position import Position
from pegwise.solving.planning import MOST_PROBES, Planning

# In about nanoseconds: for the best guess, and for each comparison of some guesses.
_TO_CHOOSE, _TO_COMPARE = 2 * 10**8, 10**8
_MOST_EFFORT_AT_WORDLE = 64  # more would prove nothing there, and gain little
_MOST_SECRETS = 20_000  # with no weights; beyond that, not even one guess is played out in time
_FEW_CANDIDATES, _RIVALS = 40, 6  # all of so few are compared, and else the most promising


class PlannedPlay:
    """Finds and rates guesses with the planner."""

    def __init__(self, position: Position) -> None:
        self._position = position
        is_wordle = has_dictionary_weights(position.rules)
        self._most_effort = _MOST_EFFORT_AT_WORDLE if is_wordle else math.inf

    @cached_property
    def _planning(self) -> Planning:
        return Planning(self._position)  # which a shipped guess does not need

    @staticmethod
    def suits(position: Position) -> bool:
        """Whether the rules ask for more than one step ahead can see, and the planner can help."""
        rules = position.rules
        is_small = position.count <= _MOST_SECRETS and rules.guess_count <= MOST_PROBES
        return bool(rules.weights or (is_small and (rules.hard or position.turns_left)))

    def best(self) -> Choice | None:
        """The best guess. None if the position is too large to play any out."""
        if shipped := shipped_guesses(self._position):
            return shipped[0]
        plan = self._planning.best(_TO_CHOOSE, self._most_effort)
        return plan and Choice.planned(plan._replace(guess=self._plainest(plan.guess)))

    def most_promising(self) -> Choice:
        """The best guess by one step ahead."""
        return Choice(self._shortlist(1)[0], "sampled")

    def best_candidate(self) -> Choice:
        """The best guess that could be the secret."""
        are_all = self._position.count <= _FEW_CANDIDATES
        most = _FEW_CANDIDATES if are_all else _RIVALS
        choices = self.in_order(self._shortlist(most, only_candidates=True))
        is_proved = are_all and all(choice.basis == "optimal" for choice in choices)
        return choices[0] if is_proved else choices[0]._replace(basis="heuristic")

    def best_few(self, best: Choice, count: int) -> list[Choice]:
        """So many guesses that cut the set differently. `best` leads, unless one beats it."""
        choices = shipped_guesses(self._position) or [best]
        if len(choices) < count:
            known = [choice.guess for choice in choices]
            others = [guess for guess in self._shortlist(count + _RIVALS) if guess not in known]
            choices = [*choices, *self.in_order(others)]
        if best.basis != "optimal" and best.outlook():
            first, *rest = sorted(choices, key=self._rating)
            # A runner-up's own value may be exact, but that does not prove it the best.
            choices = [first._replace(basis=best.basis), *rest]
        return choices[:count]

    def in_order(self, guesses: Sequence[Code]) -> list[Choice]:
        """The guesses, the best first. If there is no time to play them out, they stay as given."""
        allowance = _TO_COMPARE * min(math.ceil(len(guesses) / _RIVALS), 4)
        plans = self._planning.compare(guesses, allowance, self._most_effort)
        choices = sorted(map(Choice.planned, plans), key=self._rating)
        return choices or [Choice(guess, "heuristic") for guess in guesses]

    def _rating(self, choice: Choice) -> tuple[float, ...]:
        outlook = choice.outlook()
        return self._planning.rating(*outlook) if outlook else (math.inf,)

    def _shortlist(self, most: int, *, only_candidates: bool = False) -> list[Code]:
        """Up to so many promising guesses, of which no two are the same up to relabelling."""
        guesses = self._planning.shortlist(most, only_candidates=only_candidates)
        return list(dict.fromkeys(map(self._plainest, guesses)))

    def _plainest(self, guess: Code) -> Code:
        """The first of the guesses that are the same up to relabelling, as 0123 for 8239."""
        normal = NormalForm.of(self._position.rules)
        for clue in self._position.clues:
            normal = normal.then(clue.guess)
        return normal.original(normal.then(guess).guesses[-1])
