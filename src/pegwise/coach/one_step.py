"""Sizes and ranks guesses by their parts, on a sample where the position is too large."""

import math
import random
import warnings
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property, partial
from itertools import islice

from pegwise.audit.verifier import MAX_SECRETS
from pegwise.core.codes import Code
from pegwise.core.cures import Cure
from pegwise.core.errors import Caution
from pegwise.core.rules import Rules, has_lists, secret_space
from pegwise.engine import machine
from pegwise.engine.extension import has_few_replies
from pegwise.engine.ranking import Measure, Ranker
from pegwise.engine.thread_pool import ThreadPool
from pegwise.position import Position

# Pairs of a secret and a guess that can be scored in about half a second.
_PAIRS, _PAIRS_WITH_MANY_REPLIES = 25 * 10**8, 3 * 10**8
_PAIRS_PER_GUESS = 100  # for listing it
_SAMPLE = 3000
_CLIMBS = 12
_SLOW_TO_SIZE, _MANY_SECONDS = 10**7, 4 * 10**9  # codes to go through


def affordable_pairs(rules: Rules) -> int:
    """How many pairs of a secret and a guess can be scored while a player waits."""
    return _PAIRS if has_few_replies(rules) else _PAIRS_WITH_MANY_REPLIES


class OneStep:
    """Looks one step ahead from a position of any listable size, and remembers what it saw."""

    def __init__(self, position: Position) -> None:
        self._position, self.rules, self.count = position, position.rules, position.count
        self._space = secret_space(self.rules)
        self._sizes: dict[Hashable, list[int]] = {}

    def part_sizes(self, guess: Code) -> list[int]:
        """The sizes of the guess's parts, worked out once for all guesses of a pattern."""
        if (pattern := self._pattern_of(guess)) not in self._sizes:
            self._sizes[pattern] = self._position.part_sizes(guess)
        return self._sizes[pattern]

    def size_parts_of(self, guesses: Iterable[Code]) -> None:
        """Work out `part_sizes` ahead and on every core, where each is a long pass."""
        if self._space.size < _SLOW_TO_SIZE:
            return
        distinct = {self._pattern_of(guess): guess for guess in guesses}
        if len(distinct) * self._space.size > _MANY_SECONDS:
            size = self._space.size
            cause = f"Each of {len(distinct)} guesses is being scored on all {size:,} codes."
            warnings.warn(Caution(cause, Cure("A smaller {} is quicker.", "top")), stacklevel=1)
        with ThreadPool(machine.thread_count(None)) as pool:
            pool.run(partial(self.part_sizes, guess) for guess in distinct.values())

    def _pattern_of(self, guess: Code) -> Hashable:
        """A key shared by guesses that differ only in pegs or symbols that no turn tells apart."""
        if has_lists(self.rules) or not self._position.feedback.follows_from_counts:
            return guess
        pegs_of = defaultdict(list)
        for symbol, column in zip(guess, self._columns, strict=True):
            pegs_of[symbol].append(column)
        named = self._named_symbols
        return tuple(sorted((s if s in named else -1, *sorted(c)) for s, c in pegs_of.items()))

    @cached_property
    def _columns(self) -> list[bytes]:
        """For each peg, all that sets it apart: whether it bars a zero, and its symbols so far."""
        has_own_lead = self._space.barred_lead is not None
        return [
            bytes([has_own_lead and peg == 0, *(clue.guess[peg] for clue in self._position.clues)])
            for peg in range(self.rules.pegs)
        ]

    @cached_property
    def _named_symbols(self) -> set[int | None]:
        """The symbols that the rules or the turns set apart."""
        played = {symbol for clue in self._position.clues for symbol in clue.guess}
        return {*played, self._space.barred_lead, self._position.guesses.blank}

    def rank(
        self, strategy: str | Measure, count: int, only_candidates: bool
    ) -> tuple[list[Code], bool]:
        """The best legal guesses by a one-step strategy, and whether a sample decided that."""
        if strategy == "first":
            return list(islice(self._position, count)), False
        # Asked only what is legal, so that the candidates are not counted a second time.
        legal = self._position.among_candidates() if only_candidates else self._position
        if self.count <= MAX_SECRETS:
            guesses = self._distinct_guesses
            if self._can_afford(min(guesses, self.count) if legal.consistent else guesses):
                best = Ranker(legal, strategy, self.count).rank(self._position.secrets, count)
                self._sizes |= {self._pattern_of(guess): sizes for guess, _, sizes in best}
                return [guess for guess, _, _ in best], False
        return self._rank_on_sample(legal, strategy, count), True

    def _can_afford(self, guesses: float) -> bool:
        """Whether so many guesses can be scored on every candidate while a player waits."""
        return guesses * (self.count + _PAIRS_PER_GUESS) <= affordable_pairs(self.rules)

    @cached_property
    def _distinct_guesses(self) -> float:
        """How many guesses must be scored. Symmetry is looked for only if all are too many."""
        if self._can_afford(self.rules.guess_count):
            return self.rules.guess_count
        return Ranker(self._position, "knuth", self.count).count_guesses(self._position.secrets)

    @cached_property
    def _sample(self) -> bytes:
        """About _SAMPLE of the candidates, end to end."""
        return b"".join(self._position.batches(math.ceil(self.count / _SAMPLE)))

    def _rank_on_sample(self, legal: Position, strategy: str | Measure, count: int) -> list[Code]:
        """Judge guesses on a sample of the candidates, and improve the best one peg at a time."""
        sample, rng = self._sample, random.Random(0)
        ranker = Ranker(legal, strategy, len(sample) // self.rules.pegs)
        best = [guess for guess, _, _ in ranker.rank(sample, max(count, 8), sample)]
        for _ in range(0 if legal.consistent else _CLIMBS):
            near = sorted({code for guess in best[:8] for code in self._neighbours(guess)})
            tried = [*best, *rng.sample(near, min(len(near), 1000))]
            better = [guess for guess, _, _ in ranker.rank(sample, max(count, 8), b"".join(tried))]
            if better == best:
                break
            best = better
        return best[:count]

    def _neighbours(self, guess: Code) -> Iterator[Code]:
        """The legal guesses that differ in one peg, or with no repeats, by one swap."""
        space, demands = self._position.guesses, self._position.demands
        for peg in range(len(guess)):
            for symbol in range(space.symbols):
                changed = bytearray(guess)
                if space.distinct and symbol in guess:
                    changed[guess.index(symbol)] = guess[peg]
                changed[peg] = symbol
                if not space.fault(code := bytes(changed)) and demands.are_met_by(code):
                    yield code
