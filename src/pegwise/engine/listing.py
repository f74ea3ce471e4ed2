"""Goes through every secret with the vector kernels, a slice at a time."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import accumulate

from pegwise import _native
from pegwise.core.clues import Clue
from pegwise.core.codes import Code
from pegwise.core.cures import Cure
from pegwise.core.errors import LimitError
from pegwise.core.feedback import AnyReply, Feedback
from pegwise.core.rules import Rules, secret_space
from pegwise.core.space import Space, how_many
from pegwise.engine.extension import kernels, native_space

MAX_CODES = 400_000_000
MAX_ENGINE_PEGS = 31

Slice = tuple[int, int]  # of blocks

_CODES_PER_LISTING, _CODES_PER_LOOK_UP = 2**18, 2**16
_TESTS_PER_CALL = 2**26  # some milliseconds, so that Ctrl-C and the clock get their turn
_COST_OF_SCORING = 12  # of whole codes, where counting heads and tails costs 1


def can_list(space: Space, most: int = MAX_CODES) -> bool:
    """Whether its codes are few and short enough to go through."""
    return space.pegs <= MAX_ENGINE_PEGS and space.size <= most


def require_listable(rules: Rules, *cures: Cure) -> None:
    """Raise LimitError, with these cures, unless the secrets can be listed."""
    if not can_list(secret_space(rules)):
        raise LimitError(
            f"Listing is limited to {MAX_CODES:,} secrets of up to {MAX_ENGINE_PEGS} pegs; "
            f"these rules have {how_many(rules.secret_count)} of {rules.pegs:,}.",
            *cures,
        )


class Listing:
    """The secrets of one space, under one feedback rule."""

    def __init__(self, space: Space, feedback: Feedback, kernels: str) -> None:
        self.space, self._feedback = space, feedback
        self._sieve = _native.Sieve(native_space(space), feedback.name, kernels)
        self._blocks, self._block_size = self._sieve.blocks, self._sieve.block_size
        self._encode = lru_cache(maxsize=1024)(feedback.encode)
        is_counted = not space.listed and (feedback.follows_from_counts or feedback.tells_blacks)
        self.tests_per_block = self._block_size * (1 if is_counted else _COST_OF_SCORING)
        self.tests = self._blocks * self.tests_per_block

    def slices(self, clues: Sequence[Clue], most_codes: int = _TESTS_PER_CALL) -> Iterable[Slice]:
        """Ranges of blocks that cover the space, each quick to test against the clues."""
        end = self._blocks
        if end == 1:
            return [(0, 1)]
        by_tests = _TESTS_PER_CALL // max(1, len(clues)) // max(1024, self.tests_per_block)
        step = max(1, min(by_tests, most_codes // max(1024, self._block_size)))
        return ((begin, min(begin + step, end)) for begin in range(0, end, step))

    def count(self, clues: Sequence[Clue], blocks: Slice) -> tuple[list[int], Code]:
        """How many agree with the first 1, 2... clues, and the least that agrees with all."""
        return self._sieve.count(self._encoded(clues), blocks)

    def count_in(self, clues: Sequence[Clue], blocks: Slice) -> int:
        """How many agree with all clues, of which there may be none."""
        if clues:
            return self.count(clues, blocks)[0][-1]
        any_guess = bytes(self.space.pegs), 0, 0
        return sum(size for _, size in self._sieve.partition([any_guess], blocks))

    def closest(self, clues: Sequence[Clue], blocks: Slice, required: int) -> Code:
        """A secret that agrees with the first `required` clues and misses few others, or b""."""
        return self._sieve.closest(self._encoded(clues), blocks, required)

    def near_misses(self, clues: Sequence[Clue], blocks: Slice) -> list[tuple[int, AnyReply]]:
        """Each clue's index with the true reply of a secret that misses only that clue."""
        found = self._sieve.near_misses(self._encoded(clues), blocks)
        return [(at, self._feedback.decode(number, self.space.pegs)) for at, number in found]

    def batches(self, clues: Sequence[Clue], step: int = 1) -> Iterator[bytes]:
        """The candidates, or about one in `step`: ascending, many at a time and end to end."""
        for blocks in self.slices(clues, _CODES_PER_LISTING * step):
            if batch := self.batch(clues, blocks, step):
                yield batch

    def batch(self, clues: Sequence[Clue], blocks: Slice, step: int = 1) -> bytes:
        """The same, in one slice."""
        return self._sieve.list(self._encoded(clues), blocks, step)

    def codes(self, clues: Sequence[Clue]) -> Iterator[Code]:
        """The candidates one by one, ascending."""
        pegs = self.space.pegs
        for batch in self.batches(clues):
            yield from (batch[at : at + pegs] for at in range(0, len(batch), pegs))

    def counts(self, clues: Sequence[Clue]) -> list[int]:
        """How many secrets agree with the first 0, 1, 2... clues."""
        slices = [self.count(clues, blocks)[0] for blocks in self.slices(clues)] if clues else []
        return [self.space.size, *map(sum, zip(*slices, strict=True))]

    def partition(self, clues: Sequence[Clue], guess: Code) -> Counter[AnyReply]:
        """How many candidates give each reply to the guess, which may be one of them."""
        sizes: Counter[int] = Counter()
        encoded = [*self._encoded(clues), (guess, 0, 0)]
        for blocks in self.slices(clues):
            sizes.update(dict(self._sieve.partition(encoded, blocks)))
        decode, pegs = self._feedback.decode, self.space.pegs
        return Counter({decode(number, pegs): size for number, size in sizes.items()})

    def index(self, clues: Sequence[Clue]) -> "CandidateIndex":
        """The candidates by their places."""
        return CandidateIndex(self, clues)

    def _encoded(self, clues: Sequence[Clue]) -> list[tuple[Code, int, int]]:
        return [(guess, *self._encode(reply)) for guess, reply, _ in clues]


class CandidateIndex:
    """Finds a candidate by its place, and holds only the slice that it lies in."""

    def __init__(self, listing: Listing, clues: Sequence[Clue]) -> None:
        self._pegs = listing.space.pegs
        self._slices = list(listing.slices(clues, _CODES_PER_LOOK_UP))
        counts = [listing.count_in(clues, blocks) for blocks in self._slices]
        self._starts = [0, *accumulate(counts)]
        self._batch = lru_cache(maxsize=1)(partial(listing.batch, clues))

    def __getitem__(self, place: int) -> Code:
        at = bisect_right(self._starts, place) - 1
        start = (place - self._starts[at]) * self._pegs
        return self._batch(self._slices[at])[start : start + self._pegs]


def listing_in(space: Space, feedback: Feedback) -> Listing:
    """The listing of a space, which is made once and shared."""
    return _listing(space, feedback, kernels())


_listing = lru_cache(maxsize=16)(Listing)
