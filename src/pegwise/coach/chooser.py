"""Picks a guess by the best means that the position allows."""

from collections.abc import Callable
from functools import cached_property
from typing import Literal, NamedTuple, Self

from pegwise.coach.best_play import BestPlay
from pegwise.coach.book_moves import book_move, needs_every_turn
from pegwise.coach.one_step import OneStep
from pegwise.core.coarse_words import is_coarse, without_coarse_words
from pegwise.core.codes import Code
from pegwise.core.cures import COMMAND, Cure
from pegwise.core.errors import ImpossibleGameError
from pegwise.engine.listing import require_listable
from pegwise.engine.ranking import Measure
from pegwise.position import Position
from pegwise.solving.objectives import Objective, ObjectiveName, Rating

Basis = Literal["optimal", "heuristic", "sampled"]


def playable(position: Position, secret: Code | None = None) -> Position:
    """The position as a game that goes on, among the other words if no listed secret is left.

    `secret` is one that the game names. Raises an error if the game is impossible or too large.
    """
    require_listable(position.rules, Cure("{} can still give a code that fits.", "check", COMMAND))
    position = position.going_on().in_play(secret)
    if not position.count:
        raise ImpossibleGameError("No secret agrees with every reply; check says which is wrong.")
    return position


class Choice(NamedTuple):
    """A guess, and on what basis it was chosen."""

    guess: Code
    basis: Basis
    # The guesses still to come, this one included, summed over the candidates. A shipped strategy
    # must be replayed to count them, so that waits until someone asks.
    further_guesses: Callable[[], int | None] = lambda: None

    @classmethod
    def exact(cls, guess: Code, further_guesses: int) -> Self:
        """A guess whose figure is that of best play."""
        return cls(guess, "optimal", lambda: further_guesses)


class Chooser:
    """Picks guesses in one position, by a one-step strategy or for an objective."""

    def __init__(
        self, position: Position, strategy: str | Measure, objective: ObjectiveName
    ) -> None:
        self.position, self.one_step = position, OneStep(position)
        self.objective, self._objective_name = Objective(objective, position.count), objective
        self._strategy, self._wants_optimal = strategy, strategy == "optimal"
        fallback = "larmouth" if objective == "average" else "knuth"
        self._measure = fallback if self._wants_optimal else strategy

    def best(self, *, for_whole_game: bool = False) -> Choice:
        """The best guess: from a shipped strategy, else by exact search, else by one step ahead.

        With turns to spare, a shipped `worst` or `crush` tree spends them to lower its total. That
        is best for the whole game, but not from the position.
        """
        position, objective = self.position, self._objective_name
        if not self._wants_optimal:
            return self._by_measure(1)[0]
        perfect_total = 2 * position.count - 1  # one secret is found now, and all others next
        if position.count <= 2:
            return Choice.exact(position.secrets[: position.rules.pegs], perfect_total)
        book = book_move(position, objective)
        if book and (objective == "average" or for_whole_game or needs_every_turn(position)):
            basis: Basis = "optimal" if book.is_proven else "heuristic"
            return Choice(book.guess, basis, book.further_guesses)
        if self._best_play and (found := self._best_play.best()):
            return Choice.exact(found[0], found[1].total)
        if book:
            return Choice(book.guess, "heuristic", book.further_guesses)
        choice = self._by_measure(1)[0]
        tells_all_apart = (
            position.count < 1000 and len(self.one_step.part_sizes(choice.guess)) == position.count
        )
        if tells_all_apart and choice.guess in position:
            return Choice.exact(choice.guess, perfect_total)
        return choice

    def best_candidate(self, basis: Basis) -> Choice:
        """The best guess that could be the secret. `basis` is that of the best of all."""
        if basis == "optimal" and self._best_play and (found := self._best_play.best_candidate()):
            return Choice.exact(found[0], found[1].total)
        return self._by_measure(1, only_candidates=True)[0]

    def runners_up(self, best: Choice, count: int) -> list[Choice]:
        """Other guesses that cut the candidates differently, rated exactly if the best one is."""
        best_play = self._best_play if best.basis == "optimal" else None
        shortlist = self._by_measure(max(3 * count, 10) if best_play else count + 1)
        self.one_step.size_parts_of(choice.guess for choice in shortlist)
        # A sample may tell guesses apart whose parts are in fact the same.
        by_parts: dict[object, Choice] = {}
        for choice in (best, *shortlist):
            sizes = tuple(sorted(self.one_step.part_sizes(choice.guess)))
            by_parts.setdefault(choice.guess if self._measure == "first" else sizes, choice)
        others = list(by_parts.values())[1:]
        rated = []
        while best_play and others and (rating := best_play.rating_of(others[0].guess)):
            rated.append((rating, others.pop(0).guess))
        rated.sort(key=lambda pair: pair[0])
        return [*(Choice.exact(guess, rating.total) for rating, guess in rated), *others][:count]

    def rating_of(self, guess: Code) -> Rating | None:
        """What the guess leads to under best play. None if that is too much work."""
        sizes = self.one_step.part_sizes(guess)
        if max(sizes) > 2:
            return self._best_play.rating_of(guess) if self._best_play else None
        wins = 1 if guess in self.position else 0
        histogram = [wins, len(sizes) - wins, sizes.count(2)]
        while not histogram[-1]:
            histogram.pop()
        return self.objective.rating(histogram)

    def fit_to_say(self, choice: Choice, *, only_candidates: bool = False) -> Choice:
        """The choice; or if that is a coarse word and another word fits, the best that is not."""
        rules = self.position.rules
        if not is_coarse(rules, choice.guess):
            return choice
        if all(is_coarse(rules, code) for code in self.position):
            return choice
        polite = playable(self.position.under(without_coarse_words(rules)))
        polite = polite.among_candidates() if only_candidates else polite
        other = Chooser(polite, self._strategy, self._objective_name).best()
        rating = self.rating_of(other.guess) if choice.basis == "optimal" else None
        if not rating:
            return Choice(other.guess, "sampled" if other.basis == "sampled" else "heuristic")
        basis: Basis = "optimal" if rating == self.rating_of(choice.guess) else "heuristic"
        return Choice(other.guess, basis, lambda: rating.total)

    @cached_property
    def _best_play(self) -> BestPlay | None:
        return BestPlay.at(self.position, self.objective) if self._wants_optimal else None

    def _by_measure(self, count: int, *, only_candidates: bool = False) -> list[Choice]:
        """So many of the best guesses by looking one step ahead."""
        guesses, is_sampled = self.one_step.rank(self._measure, count, only_candidates)
        return [Choice(guess, "sampled" if is_sampled else "heuristic") for guess in guesses]
