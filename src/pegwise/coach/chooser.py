"""Picks a guess by the best means that the position allows."""

from functools import cached_property

from pegwise.coach.aims import Aim
from pegwise.coach.best_play import BestPlay
from pegwise.coach.book_moves import book_move, histogram_of_opening, needs_every_turn
from pegwise.coach.choices import Basis, Choice
from pegwise.coach.one_step import OneStep
from pegwise.coach.planned_play import PlannedPlay
from pegwise.core.codes import Code
from pegwise.core.cures import COMMAND, Cure
from pegwise.core.english_rules import is_shunned, shunned_codes, without_shunned_words
from pegwise.core.errors import ImpossibleGameError, OptionError
from pegwise.core.rules import Rules
from pegwise.engine.listing import require_listable
from pegwise.engine.ranking import Measure
from pegwise.position import Position
from pegwise.solving.objectives import ObjectiveName, Rating


def playable(position: Position, secret: Code | None = None) -> Position:
    """The position as a game that goes on, among the other words if no listed secret is left.

    `secret` is one that the game names. Raises an error if the game is impossible or too large.
    """
    require_listable(position.rules, Cure("{} can still give a code that fits.", "check", COMMAND))
    position = position.going_on().in_play(secret)
    if not position.count:
        raise ImpossibleGameError("No secret agrees with every reply; check says which is wrong.")
    return position


def check_objective(rules: Rules, objective: ObjectiveName) -> None:
    """Raise OptionError unless guesses can be chosen for that objective under these rules."""
    if rules.weights and objective != "average":
        raise OptionError(
            "Where secrets differ in weight, the only objective is the average.",
            Cure("Leave out {}.", "objective"),
        )


class Chooser:
    """Picks guesses in one position, by a one-step strategy or for an objective."""

    def __init__(
        self, position: Position, strategy: str | Measure, objective: ObjectiveName
    ) -> None:
        check_objective(position.rules, objective)
        self.position, self.one_step = position, OneStep(position)
        self.aim, self._objective_name = Aim.at(position, objective), objective
        self._strategy, self._wants_optimal = strategy, strategy == "optimal"
        fallback = "larmouth" if objective == "average" else "knuth"
        self._measure = fallback if self._wants_optimal else strategy

    def best(self, *, for_whole_game: bool = False) -> Choice:
        """The best guess: from a shipped strategy, the exact search, the planner or one step ahead.

        With turns to spare, a shipped `worst` or `crush` tree spends them to lower its total. That
        is best for the whole game, but not from the position.
        """
        position, objective = self.position, self._objective_name
        if not self._wants_optimal:
            return self._by_measure(1)[0]
        if position.rules.weights and (planned := self.planned_play):
            return planned.best() or planned.most_promising()
        # One secret is found now, and at best all others next.
        perfect = self.aim.outlook(self.aim.rating([1, position.count - 1][: position.count]))
        if position.count <= 2:
            return Choice.exact(position.secrets[: position.rules.pegs], perfect)
        if position.turns_left == 1:
            return Choice.exact(next(iter(position)), perfect)
        book = book_move(position, objective)
        if book and (objective == "average" or for_whole_game or needs_every_turn(position)):
            return Choice(book.guess, "optimal", book.outlook)
        if self._best_play and (found := self._best_play.best()):
            return self._rated(*found)
        if book:
            return Choice(book.guess, "heuristic", book.outlook)
        if self.planned_play and (choice := self.planned_play.best()):
            return choice
        choice = self._by_measure(1)[0]
        tells_all_apart = (
            position.count < 1000 and len(self.one_step.part_sizes(choice.guess)) == position.count
        )
        if tells_all_apart and choice.guess in position:
            return Choice.exact(choice.guess, perfect)
        return choice

    def best_candidate(self, basis: Basis) -> Choice:
        """The best guess that could be the secret. `basis` is that of the best of all."""
        if basis == "optimal" and self._best_play and (found := self._best_play.best_candidate()):
            return self._rated(*found)
        if self.planned_play:
            return self.planned_play.best_candidate()
        return self._by_measure(1, only_candidates=True)[0]

    def best_few(self, best: Choice, count: int) -> list[Choice]:
        """So many guesses that cut the candidates differently, rated exactly if the best one is."""
        best_play = self._best_play if best.basis == "optimal" else None
        if not best_play and self.planned_play:
            return self.planned_play.best_few(best, count)
        shortlist = self._by_measure(max(3 * (count - 1), 10) if best_play else count)
        self.one_step.size_parts_of(choice.guess for choice in shortlist)
        # A sample may tell guesses apart whose parts are in fact the same.
        by_parts: dict[object, Choice] = {}
        for choice in (best, *shortlist):
            sizes = tuple(sorted(self.one_step.part_sizes(choice.guess)))
            by_parts.setdefault(choice.guess if self._measure == "first" else sizes, choice)
        others = list(by_parts.values())[1:]
        rated = []
        while best_play and others and (rating := best_play.rating_of(others[0].guess)):
            rated.append((others.pop(0).guess, rating))
        rated.sort(key=lambda pair: pair[1])
        return [best, *(self._rated(*pair) for pair in rated), *others][:count]

    def rating_of(self, guess: Code) -> Rating | None:
        """What the guess leads to under best play. None under weights, or if too much work."""
        if self.position.rules.weights:
            return None
        wins, count = int(guess in self.position), self.position.count
        if self.position.turns_left == 1:
            return self.aim.rating([wins, count - wins] if count > wins else [wins])
        if shipped := histogram_of_opening(self.position, guess, self._objective_name):
            return self.aim.rating(shipped)
        sizes = self.one_step.part_sizes(guess)
        if max(sizes) > 2:
            return self._best_play.rating_of(guess) if self._best_play else None
        histogram = [wins, len(sizes) - wins, sizes.count(2)]
        while not histogram[-1]:
            histogram.pop()
        return self.aim.rating(histogram)

    def fit_to_say(self, choice: Choice, *, only_candidates: bool = False) -> Choice:
        """The choice; or if that is a shunned word and another word fits, the best that is not."""
        rules = self.position.rules
        if not is_shunned(rules, choice.guess):
            return choice
        if shunned_codes(rules).issuperset(self.position):
            return choice
        polite = playable(self.position.under(without_shunned_words(rules)))
        polite = polite.among_candidates() if only_candidates else polite
        other = Chooser(polite, self._strategy, self._objective_name).best()
        rating = self.rating_of(other.guess) if choice.basis == "optimal" else None
        if not rating:
            return Choice(other.guess, "sampled" if other.basis == "sampled" else "heuristic")
        basis: Basis = "optimal" if rating == self.rating_of(choice.guess) else "heuristic"
        return self._rated(other.guess, rating)._replace(basis=basis)

    @cached_property
    def planned_play(self) -> PlannedPlay | None:
        """The planner, where the rules call for it. It knows no objective but the average."""
        is_wanted = self._wants_optimal and self._objective_name == "average"
        return (
            PlannedPlay(self.position) if is_wanted and PlannedPlay.suits(self.position) else None
        )

    @cached_property
    def _best_play(self) -> BestPlay | None:
        is_wanted = self._wants_optimal and not self.position.rules.weights
        return BestPlay.at(self.position, self.aim) if is_wanted else None

    def _rated(self, guess: Code, rating: Rating) -> Choice:
        return Choice.exact(guess, self.aim.outlook(rating))

    def _by_measure(self, count: int, *, only_candidates: bool = False) -> list[Choice]:
        """So many of the best guesses by looking one step ahead. The last turn must try to win."""
        only_candidates |= self.position.turns_left == 1
        guesses, is_sampled = self.one_step.rank(self._measure, count, only_candidates)
        return [Choice(guess, "sampled" if is_sampled else "heuristic") for guess in guesses]
