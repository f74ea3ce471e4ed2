"""The rules of inference that serve one game, easiest first."""

from collections.abc import Collection, Iterator, Mapping
from enum import IntEnum
from functools import cached_property, partial, reduce
from itertools import combinations, permutations
from operator import and_

from pegwise.core.clues import Clue
from pegwise.core.codes import Code
from pegwise.core.rules import Rules, feedback_of, secret_space
from pegwise.deduction import no_turn, one_turn, several_turns
from pegwise.deduction.bad_replies import no_such_reply, too_far_apart
from pegwise.deduction.inference import Inference, InferenceRule
from pegwise.deduction.knowledge import Known, grid_of
from pegwise.deduction.misplaced import misplaced, whites_of
from pegwise.deduction.tallies import Tally, tallies_of
from pegwise.deduction.what_if import MOST_FORCED, suppositions, what_if
from pegwise.deduction.word_list import MOST_NAMED, WordSet, shunned_secrets, strike_out, word_index

# In a long game, only the first so many live turns are taken two and three at a time.
_MOST_TURNS = {2: 40, 3: 14}


class OutOfWork(Exception):
    """The allowance is spent."""


class Allowance:
    """Work that may be done, counted the same on every machine.

    A unit is one try of a rule in a small game.
    """

    def __init__(self, left: int) -> None:
        self.left = left

    def spend(self, units: int) -> None:
        """Take so many units. Raises OutOfWork if there are too few."""
        self.left -= units
        if self.left < 0:
            raise OutOfWork


class Level(IntEnum):
    """How hard the rules of inference may be."""

    ONE_TURN = 1
    SEVERAL_TURNS = 2
    WHAT_IF = 3


class Rulebook:
    """The rules of inference, each bound to the turns of one game that it uses.

    The clues are keyed by their turns. `missed` has guesses that fit them but did not win.
    """

    def __init__(
        self, rules: Rules, clues: Mapping[int, Clue], work: int, missed: Collection[Code] = ()
    ) -> None:
        self.allowance = Allowance(work)
        self.rules, self.clues, self.space = rules, clues, secret_space(rules)
        self.grid = grid = grid_of(self.space)
        self._feedback = feedback = feedback_of(rules)
        self._tallies: dict[int, list[Tally]] = {}
        self._partly_read: dict[int, Clue] = {}  # turns that say more than their tallies
        for turn, clue in clues.items():
            self._tallies[turn], is_all = tallies_of(grid, feedback, turn, clue)
            if not is_all:
                self._partly_read[turn] = clue
        self._missed = {turn: clue.guess for turn, clue in clues.items() if clue.guess in missed}
        by_turn = [own for own in self._tallies.values() if own]
        # Marks are read at once, and then tell nothing that their facts do not.
        self._marked, counted = (by_turn, []) if feedback.tells_marks else ([], by_turn)
        self._placed = [one for own in counted for one in own if not one.is_shared]
        self._shared = [one for own in counted for one in own if one.is_shared]
        self._agreeing: dict[int, WordSet] = {}
        self._whites = [whites_of(grid, *own) for own in counted if len(own) == 2]
        fully_read = [turn for turn in clues if turn not in self._partly_read]
        self._fully_counted = fully_read if counted else []
        # Marks that are partly read do not add up to the turn's totals.
        self._totals = counted or [self._tallies[turn] for turn in fully_read]

    def at_a_glance(self) -> Iterator[InferenceRule]:
        """Rules for contradictions that need no other step. The others take it there are none."""
        grid, shared, placed = self.grid, self._shared, self._placed
        yield from (partial(no_such_reply, grid, own) for own in self._totals)
        for kind in (shared, placed):
            for pair in permutations(kind[: _MOST_TURNS[2]], 2):
                yield partial(too_far_apart, *pair)
        if len(self.clues) in _MOST_TURNS:
            yield partial(_if_contradiction, partial(several_turns.fill, grid, shared))
            yield partial(_if_contradiction, partial(several_turns.cover, grid, shared))
            yield partial(_if_contradiction, partial(several_turns.share_places, grid, placed))

    def up_to(self, level: Level, known: Known) -> Iterator[InferenceRule]:
        """The rules that are worth trying on what is known, easiest first."""
        if self.space.listed and self.space.size <= MOST_NAMED:  # then a person just looks
            yield from self._with_the_list(1)
        yield from self._with_one_turn
        if self.space.listed:
            yield from self._with_the_list(0)
            yield from self._with_the_list(1)
        if level >= Level.SEVERAL_TURNS:
            yield from self._with_several_turns(known)
        if level >= Level.WHAT_IF:
            tallies, grid = self._shared + self._placed, self.grid
            for moves in range(MOST_FORCED + 1):
                for supposed in suppositions(grid, known):
                    yield partial(what_if, grid, tallies, self._whites, supposed, moves)

    @cached_property
    def _with_one_turn(self) -> list[InferenceRule]:
        grid, placed, shared = self.grid, self._placed, self._shared
        wrong_reply = partial(one_turn.wrong_reply, grid, self._feedback)
        least_first = sorted(shared, key=lambda tally: tally.value)
        return [
            *[partial(wrong_reply, *pair) for pair in self._partly_read.items()],
            *[partial(one_turn.read_marks, own) for own in self._marked],
            *[partial(one_turn.accounted_for, tally) for tally in least_first],
            partial(no_turn.code_size, grid),
            partial(no_turn.last_place, grid),
            *[partial(one_turn.all_needed, tally) for tally in placed],
            *[partial(one_turn.accounted_for, tally) for tally in placed],
            *[partial(misplaced, grid, whites) for whites in self._whites],
            *[partial(one_turn.all_needed, tally) for tally in shared],
            partial(no_turn.last_symbol, grid),
            *[partial(one_turn.already_tried, grid, *pair) for pair in self._missed.items()],
            *[partial(one_turn.repeated_symbol, grid, tally) for tally in shared],
            partial(no_turn.crowded_places, grid),
            *[partial(several_turns.fill, grid, [tally]) for tally in shared],
            *[partial(several_turns.cover, grid, [tally]) for tally in shared],
            *[partial(one_turn.place_supplies, grid, tally) for tally in shared],
            *[partial(several_turns.places_needed, grid, [tally]) for tally in shared],
        ]

    def _with_several_turns(self, known: Known) -> Iterator[InferenceRule]:
        grid = self.grid
        shared, placed = (
            [tally for tally in kind if several_turns.is_live(tally, known)]
            for kind in (self._shared, self._placed)
        )
        for kind in (shared, placed):
            for pair in permutations(kind[: _MOST_TURNS[2]], 2):
                yield partial(several_turns.compare, *pair)
        for size, most in _MOST_TURNS.items():
            for tallies in combinations(shared[:most], size):
                yield partial(several_turns.fill, grid, tallies)
                yield partial(several_turns.cover, grid, tallies)
                yield partial(several_turns.places_needed, grid, tallies)
            for tallies in combinations(placed[:most], size):
                yield partial(several_turns.share_places, grid, tallies)
            if self.space.listed:
                yield from self._with_the_list(size)

    def _with_the_list(self, size: int) -> Iterator[InferenceRule]:
        """Rules that strike out the listed words which disagree with so many turns."""
        telling = self._fully_counted[: _MOST_TURNS.get(size)]
        return (partial(self._strike_out, turns) for turns in combinations(telling, size))

    def _strike_out(self, turns: tuple[int, ...], known: Known) -> Inference | None:
        space = self.space
        self.allowance.spend(space.pegs * space.symbols * (space.size + 20_000) // 100_000)
        index = word_index(space)
        words = index.fitting(known)
        for turn in turns:
            if turn not in self._agreeing:
                self._agreeing[turn] = reduce(and_, map(index.agreeing, self._tallies[turn]))
            words &= self._agreeing[turn]
            if turn in self._missed:
                words &= ~index.fitting(Known(self.grid.claims_of(self._missed[turn]), 0))
        return strike_out(index, turns, words, known, shunned_secrets(self.rules))


def _if_contradiction(rule: InferenceRule, known: Known) -> Inference | None:
    """What the rule finds, if that is a contradiction."""
    found = rule(known)
    return found if found and found.is_contradiction else None
