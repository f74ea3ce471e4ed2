"""Orders guesses by the sizes of their parts, and builds trees of the best. It needs no table."""

from collections.abc import Callable
from typing import Protocol

from pegwise import _native
from pegwise._native import Measure as NativeMeasure
from pegwise.core.arguments import is_number
from pegwise.core.clues import Clue
from pegwise.core.codes import Code, codes_in
from pegwise.core.errors import OptionError
from pegwise.core.hard_mode import Demands
from pegwise.core.quoting import quoted
from pegwise.core.rules import Rules, feedback_of
from pegwise.core.space import Space
from pegwise.engine.extension import kernels, native_space
from pegwise.engine.packed_trees import PackedTree
from pegwise.engine.prices import Prices

Measure = Callable[[tuple[int, ...]], float | tuple[float, ...]]
"""Scores the sizes of a guess's parts, largest first. The least number, or tuple, wins."""

MEASURES = {
    "knuth": NativeMeasure.LARGEST,
    "most-parts": NativeMeasure.MINUS_PARTS,
    "expected-size": NativeMeasure.SQUARES,
    "entropy": NativeMeasure.N_LOG_N,
    "larmouth": NativeMeasure.N_LOG_N_LESS_WIN,
    "first": None,
}

Ranked = tuple[Code, bool, list[int]]
"""A guess, whether it is a candidate, and the sizes of its parts."""


class Legality(Protocol):
    """What the engine asks of a Position, which lies above it: the guesses that are legal."""

    rules: Rules
    consistent: bool

    @property
    def guesses(self) -> Space:
        """The codes that the rules let one guess."""

    @property
    def demands(self) -> Demands:
        """What hard mode demands of the next guess."""


def binding_demands(position: Legality) -> Demands | None:
    """The position's demands. None unless hard mode can forbid a guess that is otherwise legal."""
    return position.demands if position.rules.hard and not position.consistent else None


def demands_on_part(
    rules: Rules, before: Demands | None, guess: Code, part: bytes
) -> Demands | None:
    """What the demands on a set become on one losing part of the guess."""
    if before is None:
        return None
    feedback = feedback_of(rules)
    return before.after(feedback, Clue(guess, feedback.score(part[: rules.pegs], guess), False))


class Ranker:
    """Orders the guesses for sets of up to `most_secrets`, given ascending and end to end.

    In hard mode a set is under the position's demands, unless it is given with its own. A part of
    a guess has its own: see `demands_after`.
    """

    def __init__(self, position: Legality, strategy: str | Measure, most_secrets: int) -> None:
        self.rules, self._strategy = position.rules, strategy
        self._demands = binding_demands(position)
        self._greedy = _native.Greedy(
            native_space(position.guesses),
            position.rules.feedback,
            kernels(),
            MEASURES[strategy] if isinstance(strategy, str) else None,
            position.consistent,
            most_secrets,
        )

    def rank(
        self, secrets: bytes, count: int, among: bytes = b"", demands: Demands | None = None
    ) -> list[Ranked]:
        """The best guesses whose part sizes differ. Ties go to a candidate, then the least code."""
        measure, demands = self._strategy, demands or self._demands
        if measure == "first":
            least = codes_in(secrets[: count * self.rules.pegs], self.rules.pegs)
            return [self._greedy.rank(secrets, 1, guess, None)[0] for guess in least]
        if isinstance(measure, str):
            return self._greedy.rank(secrets, count, among, demands)

        def order(ranked: Ranked) -> tuple[tuple[float, ...], bool, Code]:
            guess, is_candidate, sizes = ranked
            score = measure(tuple(sizes))
            numbers = score if isinstance(score, tuple) else (score,)
            if not all(map(is_number, numbers)):
                raise OptionError(
                    f"The measure must return a number or a tuple of numbers, not {quoted(score)}."
                )
            return numbers, not is_candidate, guess

        return sorted(self._greedy.rank(secrets, 2**31, among, demands), key=order)[:count]

    def count_guesses(self, secrets: bytes) -> float:
        """How many `rank` would score, at most."""
        return self._greedy.count_guesses(secrets, self._demands)

    def split(self, secrets: bytes, guess: Code) -> list[tuple[int, bytes]]:
        """Each losing part, after its reply's number."""
        return self._greedy.split(secrets, guess)

    def demands_after(
        self, guess: Code, part: bytes, before: Demands | None = None
    ) -> Demands | None:
        """The demands on a part of the guess. `before` is those on the set that it cut."""
        return demands_on_part(self.rules, before or self._demands, guess, part)

    def choose(
        self, secrets: bytes, depth: int, breadth: int, demands: Demands | None
    ) -> tuple[Code, int]:
        """The guess to play at this depth, and the breadth with which to build its parts."""
        return self.rank(secrets, 1, demands=demands)[0][0], 1

    def build(
        self,
        secrets: bytes,
        depth: int = 0,
        reply: int = 0,
        breadth: int = 1,
        demands: Demands | None = None,
    ) -> PackedTree:
        """The subtree whose root has this depth and reply. OverflowError if it is too deep."""
        return PackedTree(*self._greedy.build(secrets, depth, reply, demands or self._demands))

    def stop(self) -> None:
        """Make running and later calls raise Stopped."""
        self._greedy.stop()


class Racer(Ranker):
    """Plays out several of the best guesses at each set; see native/greedy/widening.hpp."""

    def __init__(
        self, position: Legality, most_secrets: int, prices: Prices, memo_bytes: int
    ) -> None:
        super().__init__(position, "larmouth", most_secrets)
        self.prices = prices
        self._widening = _native.Widening(self._greedy, prices.by_turn, memo_bytes)

    def choose(
        self, secrets: bytes, depth: int, breadth: int, demands: Demands | None
    ) -> tuple[Code, int]:
        return self._widening.race(secrets, depth, breadth, demands or self._demands)

    def build(
        self,
        secrets: bytes,
        depth: int = 0,
        reply: int = 0,
        breadth: int = 1,
        demands: Demands | None = None,
    ) -> PackedTree:
        return PackedTree(
            *self._widening.build(secrets, depth, reply, breadth, demands or self._demands)
        )
