"""Goes through every secret with the vector kernels, a slice at a time."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from pegwise import _native
from pegwise.core.codes import Code
from pegwise.core.errors import LimitError
from pegwise.core.rules import Rules
from pegwise.core.space import Space, how_many
from pegwise.core.transcript import Clue
from pegwise.engine import machine

MAX_CODES = 400_000_000
MAX_PEGS = 31

_CODES_PER_LISTING = 2**18
_TESTS_PER_CALL = 2**26  # some milliseconds, so that Ctrl-C and the clock get their turn


def can_list(space: Space, most: int = MAX_CODES) -> bool:
    return space.pegs <= MAX_PEGS and space.size <= most


def require_listable(rules: Rules, space: Space, advice: str) -> None:
    if not can_list(space):
        raise LimitError(
            f"Listing is limited to {MAX_CODES:,} secrets of up to {MAX_PEGS} pegs; these rules "
            f"have {how_many(rules.secret_count)} of {rules.pegs:,}.\n{advice}"
        )


class Listing:
    """The secrets of one space."""

    def __init__(self, space: Space, kernels: str) -> None:
        self.space = space
        self.sieve = _native.Sieve(machine.native_space(space), kernels)
        self._blocks, self._block_size = self.sieve.blocks, self.sieve.block_size

    def slices(
        self, clues: Sequence[Clue], most_codes: int = _TESTS_PER_CALL
    ) -> Iterable[tuple[int, int]]:
        """Ranges of blocks that cover the space."""
        codes = min(most_codes, _TESTS_PER_CALL // max(1, len(clues)))
        step, end = max(1, codes // max(1024, self._block_size)), self._blocks
        if step >= end:
            return [(0, end)]
        return ((begin, min(begin + step, end)) for begin in range(0, end, step))

    def batches(self, clues: Sequence[Clue], step: int = 1) -> Iterator[bytes]:
        """The candidates, or about one in `step`: ascending, many at a time and end to end."""
        for blocks in self.slices(clues, _CODES_PER_LISTING * step):
            if batch := self.sieve.list(clues, blocks, step):
                yield batch

    def codes(self, clues: Sequence[Clue]) -> Iterator[Code]:
        pegs = self.space.pegs
        for batch in self.batches(clues):
            yield from (batch[at : at + pegs] for at in range(0, len(batch), pegs))

    def counts(self, clues: Sequence[Clue]) -> list[int]:
        """How many secrets agree with the first 0, 1, 2... clues."""
        slices = (
            [self.sieve.count(clues, blocks)[0] for blocks in self.slices(clues)] if clues else []
        )
        return [self.space.size, *map(sum, zip(*slices, strict=True))]

    def partition(self, clues: Sequence[Clue], guess: Code) -> Counter[tuple[int, int]]:
        """How many candidates give each reply to the guess, the winning one included."""
        sizes: Counter[tuple[int, int]] = Counter()
        for blocks in self.slices(clues):
            for black, white, size in self.sieve.partition([*clues, (guess, 0, 0)], blocks):
                sizes[black, white] += size
        return sizes


def listing_of(space: Space) -> Listing:
    return _listing(space, machine.kernels())


_listing = lru_cache(maxsize=16)(Listing)
