"""What the diagnosis asks of a method, and the method that lists every code."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

from pegwise.core.clues import Clue
from pegwise.core.codes import Code
from pegwise.core.feedback import AnyReply, Feedback
from pegwise.core.space import Space
from pegwise.engine.listing import listing_in
from pegwise.referee.effort import Effort

_TESTS_PER_UNIT = 2 * 10**10  # of one secret against one clue
_UNITS_PER_CALL = 2e-5


class Verdict(NamedTuple):
    """A secret that fits every clue, if there is one."""

    example: Code | None
    left: Sequence[int] | None = None  # after each clue, if counted


class Judge(Protocol):
    """Answers questions about the secrets of one space, or raises OutOfEffort."""

    def verdict(self, clues: Sequence[Clue], effort: Effort) -> Verdict:
        """Whether the clues can all be true, with counts if those come cheap."""

    def find(
        self, clues: Sequence[Clue], effort: Effort, *, wishes: Sequence[Clue] = ()
    ) -> Code | None:
        """A secret that agrees with the clues, and if that is cheap, with many of the wishes."""

    def rival(self, clues: Sequence[Clue], known: Collection[Code], effort: Effort) -> Code | None:
        """A secret that agrees with the clues, and is none of those that are known."""

    def near_misses(
        self, clues: Sequence[Clue], suspects: Collection[int], effort: Effort
    ) -> Iterator[tuple[int, AnyReply]]:
        """(index, true reply) for the secrets that miss one clue only, which is a suspect."""


class ListingJudge:
    """The Judge that tests every secret."""

    def __init__(self, space: Space, feedback: Feedback) -> None:
        self._listing = listing_in(space, feedback)

    def verdict(self, clues: Sequence[Clue], effort: Effort) -> Verdict:
        left: list[int] = []
        example = b""
        for blocks in self._slices(clues, effort):
            counts, first = self._listing.count(clues, blocks)
            left = [a + b for a, b in zip(left, counts, strict=True)] if left else counts
            example = example or first
        return Verdict(example or None, left)

    def find(
        self, clues: Sequence[Clue], effort: Effort, *, wishes: Sequence[Clue] = ()
    ) -> Code | None:
        both = [*clues, *wishes]
        for blocks in self._slices(both, effort):
            if secret := self._listing.closest(both, blocks, len(clues)):
                return secret
        return None

    def rival(self, clues: Sequence[Clue], known: Collection[Code], effort: Effort) -> Code | None:
        effort.spend(self._listing.space.size / _TESTS_PER_UNIT)
        return next((code for code in self._listing.codes(clues) if code not in known), None)

    def near_misses(
        self, clues: Sequence[Clue], suspects: Collection[int], effort: Effort
    ) -> Iterator[tuple[int, AnyReply]]:
        for blocks in self._slices(clues, effort):
            yield from self._listing.near_misses(clues, blocks)

    def _slices(self, clues: Sequence[Clue], effort: Effort) -> Iterable[tuple[int, int]]:
        # Few secrets outlast the first clues, so the later ones cost little.
        tests = self._listing.tests_per_block * min(len(clues), 4)
        for begin, end in self._listing.slices(clues):
            effort.spend((end - begin) * tests / _TESTS_PER_UNIT + _UNITS_PER_CALL * len(clues))
            yield begin, end
