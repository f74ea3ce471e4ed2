"""Picks a guess by the best means that the position allows."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Literal, NamedTuple

from pegwise.coach.best_play import BestPlay, Value
from pegwise.coach.book_moves import book_move, needs_every_turn
from pegwise.coach.one_step import OneStep
from pegwise.coach.playable import playable
from pegwise.core.coarse_words import is_coarse, without_coarse_words
from pegwise.core.codes import Code
from pegwise.engine.ranking import Measure
from pegwise.position import Position
from pegwise.solving.objectives import ObjectiveName

Basis = Literal["optimal", "heuristic", "sampled"]


class Choice(NamedTuple):
    guess: Code
    basis: Basis
    # The guesses still to come, this one included, summed over the candidates.
    further_guesses: Callable[[], int | None] = lambda: None


class Chooser:
    """Picks guesses in one position, by a strategy or for an objective."""

    def __init__(
        self, position: Position, strategy: str | Measure, objective: ObjectiveName
    ) -> None:
        self.position, self._objective, self._consistent = position, objective, position.consistent
        self.one_step = OneStep(position)
        self._strategy, self._wants_optimal = strategy, strategy == "optimal"
        fallback = "larmouth" if objective == "average" else "knuth"
        self.measure = fallback if self._wants_optimal else strategy

    @cached_property
    def best_play(self) -> BestPlay | None:
        if not self._wants_optimal:
            return None
        return BestPlay.at(self.position, self._objective, self._consistent)

    def best(self, *, for_whole_game: bool = False) -> Choice:
        """From a shipped strategy, else by exact search, else by looking one step ahead.

        With turns to spare, a shipped `worst` or `crush` tree spends them to lower its total. That
        is best for the whole game, but not from the position.
        """
        position = self.position
        if self._wants_optimal:
            if position.count <= 2:
                guess = position.secrets[: position.rules.pegs]
                return Choice(guess, "optimal", lambda: 2 * position.count - 1)
            rules, clues, objective = position.rules, position.clues, self._objective
            book = None if self._consistent else book_move(rules, clues, objective)
            if book and (
                objective == "average" or for_whole_game or needs_every_turn(rules, clues)
            ):
                basis: Basis = "optimal" if book.is_proven else "heuristic"
                return Choice(book.guess, basis, book.further_guesses)
            if self.best_play and (found := self.best_play.best()):
                return Choice(found[0], "optimal", lambda: found[1].further_guesses)
            if book:
                return Choice(book.guess, "heuristic", book.further_guesses)
        choice = self.by_measure(1, self._consistent)[0]
        is_perfect = (
            position.count < 1000 and len(self.one_step.part_sizes(choice.guess)) == position.count
        )
        if self._wants_optimal and is_perfect and choice.guess in position:
            return Choice(choice.guess, "optimal", lambda: 2 * position.count - 1)
        return choice

    def value_of(self, guess: Code) -> Value | None:
        """What the guess leads to under best play. None if that is too much work."""
        sizes = self.one_step.part_sizes(guess)
        if max(sizes) <= 2:
            wins = int(guess in self.position)
            histogram = [wins, len(sizes) - wins, sizes.count(2)]
            while not histogram[-1]:
                histogram.pop()
            return Value.of(histogram, self._objective)
        return self.best_play.value_of(guess) if self.best_play else None

    def fit_to_say(self, choice: Choice, *, consistent: bool = False) -> Choice:
        """The choice; or if that is a coarse word and another word fits, the best that is not."""
        rules = self.position.rules
        if not is_coarse(rules, choice.guess):
            return choice
        if all(is_coarse(rules, code) for code in self.position):
            return choice
        polite = playable(self.position.under(without_coarse_words(rules)))
        polite = polite.among_candidates() if consistent else polite
        other = Chooser(polite, self._strategy, self._objective).best()
        value = self.value_of(other.guess) if choice.basis == "optimal" else None
        if not value:
            return Choice(other.guess, "sampled" if other.basis == "sampled" else "heuristic")
        is_as_good = value == self.value_of(choice.guess)
        basis: Basis = "optimal" if is_as_good else "heuristic"
        return Choice(other.guess, basis, partial(int, value.further_guesses))

    def best_candidate(self, basis: Basis) -> Choice:
        if basis == "optimal" and self.best_play and (found := self.best_play.best_candidate()):
            return Choice(found[0], "optimal", lambda: found[1].further_guesses)
        return self.by_measure(1, consistent=True)[0]

    def runners_up(self, best: Choice, count: int) -> list[Choice]:
        """Other guesses that cut the candidates differently, valued exactly if the best one is."""
        is_exact = best.basis == "optimal" and self.best_play
        shortlist = self.by_measure(max(3 * count, 10) if is_exact else count + 1, self._consistent)
        self.one_step.size_parts_of(choice.guess for choice in shortlist)
        # A sample may tell guesses apart whose parts are in fact the same.
        by_parts: dict[object, Choice] = {}
        for choice in (best, *shortlist):
            sizes = tuple(sorted(self.one_step.part_sizes(choice.guess)))
            by_parts.setdefault(choice.guess if self.measure == "first" else sizes, choice)
        others = list(by_parts.values())[1:]
        valued = []
        while (
            is_exact
            and others
            and self.best_play
            and (value := self.best_play.value_of(others[0].guess))
        ):
            valued.append((value, others.pop(0).guess))
        valued.sort(key=lambda pair: pair[0])
        exact = [Choice(guess, "optimal", partial(int, v.further_guesses)) for v, guess in valued]
        return [*exact, *others][:count]

    def by_measure(self, count: int, consistent: bool) -> list[Choice]:
        guesses, is_sampled = self.one_step.ranked(self.measure, consistent, count)
        return [Choice(guess, "sampled" if is_sampled else "heuristic") for guess in guesses]
