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
from pegwise.deduction.inference import Allowance, Inference, Rule, tally_of
from pegwise.deduction.knowledge import Known, grid_of
from pegwise.deduction.misplaced import misplaced, whites_of
from pegwise.deduction.what_if import MOST_FORCED, suppositions, what_if
from pegwise.deduction.word_list import MOST_NAMED, Words, strike_out, word_index

MAX_PEGS = 64

# In a long game, only the first so many live turns are taken two and three at a time.
_MOST_TURNS = {2: 40, 3: 14}


class Level(IntEnum):
    ONE_TURN = 1
    SEVERAL_TURNS = 2
    WHAT_IF = 3


class Rulebook:
    """The clues are keyed by their turns. `missed` has guesses that fit them but did not win."""

    def __init__(
        self, rules: Rules, clues: Mapping[int, Clue], work: int, missed: Collection[Code] = ()
    ) -> None:
        self.allowance = Allowance(work)
        self.rules, self.clues, self.space = rules, clues, secret_space(rules)
        self.grid = grid = grid_of(self.space)
        feedback = feedback_of(rules)
        self.tallies = {
            turn: [
                tally_of(grid, turn, clue, count)
                for count in feedback.implies(clue.guess, clue.reply)
            ]
            for turn, clue in clues.items()
        }
        self._missed = {turn: clue.guess for turn, clue in clues.items() if clue.guess in missed}
        self._marked = list(self.tallies.values()) if feedback.tells_marks else []
        by_turn = [] if self._marked else list(self.tallies.values())
        self._placed = [one for own in by_turn for one in own if not one.is_shared]
        self._shared = [one for own in by_turn for one in own if one.is_shared]
        self._agreeing: dict[int, Words] = {}
        self.whites = [whites_of(grid, *own) for own in by_turn if len(own) == 2]

    def at_a_glance(self) -> Iterator[Rule]:
        """Contradictions that need no other step. The other rules take it that there are none."""
        grid, shared, placed = self.grid, self._shared, self._placed
        yield from (partial(no_such_reply, grid, own) for own in self.tallies.values())
        for kind in (shared, placed):
            for pair in permutations(kind[: _MOST_TURNS[2]], 2):
                yield partial(too_far_apart, *pair)
        if len(self.clues) in _MOST_TURNS:
            yield partial(_if_contradiction, partial(several_turns.fill, grid, shared))
            yield partial(_if_contradiction, partial(several_turns.cover, grid, shared))
            yield partial(_if_contradiction, partial(several_turns.share_places, grid, placed))

    def up_to(self, level: Level, known: Known) -> Iterator[Rule]:
        if self.space.listed and self.space.size <= MOST_NAMED:  # then a person just looks
            yield from self._striking(1)
        yield from self._easy
        if self.space.listed:
            yield from self._striking(0)
            yield from self._striking(1)
        if level >= Level.SEVERAL_TURNS:
            yield from self._with_several_turns(known)
        if level >= Level.WHAT_IF:
            tallies, grid = self._shared + self._placed, self.grid
            for moves in range(MOST_FORCED + 1):
                for supposed in suppositions(grid, known):
                    yield partial(what_if, grid, tallies, self.whites, supposed, moves)

    @cached_property
    def _easy(self) -> list[Rule]:
        grid, placed, shared = self.grid, self._placed, self._shared
        return [
            *[partial(one_turn.read_marks, own) for own in self._marked],
            *[partial(one_turn.accounted_for, t) for t in sorted(shared, key=lambda t: t.value)],
            partial(no_turn.code_size, grid),
            partial(no_turn.last_place, grid),
            *[partial(one_turn.all_needed, tally) for tally in placed],
            *[partial(one_turn.accounted_for, tally) for tally in placed],
            *[partial(misplaced, grid, whites) for whites in self.whites],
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

    def _with_several_turns(self, known: Known) -> Iterator[Rule]:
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
                yield from self._striking(size)

    def _striking(self, size: int) -> Iterator[Rule]:
        # Marks tell nothing that their facts do not.
        telling = [] if self._marked else list(self.clues)[: _MOST_TURNS.get(size)]
        return (partial(self._strike_out, turns) for turns in combinations(telling, size))

    def _strike_out(self, turns: tuple[int, ...], known: Known) -> Inference | None:
        space = self.space
        self.allowance.spend(space.pegs * space.symbols * (space.size + 20_000) // 100_000)
        index = word_index(space)
        words = index.fitting(known)
        for turn in turns:
            if turn not in self._agreeing:
                self._agreeing[turn] = reduce(and_, map(index.agreeing, self.tallies[turn]))
            words &= self._agreeing[turn]
            if turn in self._missed:
                words &= ~index.fitting(Known(self.grid.claims_of(self._missed[turn]), 0))
        return strike_out(index, turns, words, known)


def _if_contradiction(rule: Rule, known: Known) -> Inference | None:
    found = rule(known)
    return found if found and found.is_contradiction else None
