"""Other rules, and other readings of the replies, that might explain an impossible game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from pegwise.core.errors import MissingExtraError
from pegwise.core.space import Space
from pegwise.core.symbols import MAX_SYMBOLS
from pegwise.core.transcript import Clue
from pegwise.engine.listing import MAX_CODES, can_list
from pegwise.referee.effort import Effort, OutOfEffort
from pegwise.referee.methods import Method, judge_of

EXPLANATIONS = {
    "repeats": "the secret may repeat a symbol",
    "leading-zero": "the secret may start with 0",
    "extra-symbol": "there is one more symbol",
    "swapped": "blacks and whites are swapped",
    "total": "the second number counts blacks and whites together",
    "whites-per-guess-peg": "each guess peg whose symbol is in the secret got a mark, even twice",
}


class Alternative(NamedTuple):
    name: str
    space: Space
    clues: Sequence[Clue]
    loose: bool = False

    def fits(self, method: Method, effort: Effort) -> bool:
        # Finding one secret is much quicker than counting all, so a larger space can be listed.
        is_small = can_list(self.space, 10 * MAX_CODES) and self.space.symbols <= MAX_SYMBOLS
        try:
            judge = judge_of(self.space, method if is_small else "constraints")
        except MissingExtraError:
            raise OutOfEffort from None
        return judge.find(self.clues, effort, loose=self.loose) is not None


def alternatives(space: Space, clues: Sequence[Clue]) -> Iterator[Alternative]:
    """Each single change that makes a difference, in the order of EXPLANATIONS."""
    with_repeats, with_zero, with_extra = _wider(space)
    if space.distinct:
        yield Alternative("repeats", with_repeats, clues)
    if space.barred_lead is not None:
        yield Alternative("leading-zero", with_zero, clues)
    if space.symbols < MAX_SYMBOLS:
        # The extra symbol takes the blank's number.
        blank, beyond = bytes([space.symbols]), bytes([space.symbols + 1])
        moved = [(guess.replace(blank, beyond), black, white) for guess, black, white in clues]
        yield Alternative("extra-symbol", with_extra, moved)
    if any(white is not None for _, _, white in clues):
        swapped = [(g, b, w) if w is None else (g, w, b) for g, b, w in clues]
        yield Alternative("swapped", space, swapped)
        if all(white is None or white >= black for _, black, white in clues):
            yield Alternative(
                "total", space, [(g, b, w if w is None else w - b) for g, b, w in clues]
            )
        if any(len(set(guess)) < len(guess) for guess, _, _ in clues):
            yield Alternative("whites-per-guess-peg", space, clues, loose=True)


@lru_cache(maxsize=16)
def _wider(space: Space) -> tuple[Space, Space, Space]:
    return (
        replace(space, distinct=False),
        replace(space, barred_lead=None),
        replace(space, symbols=space.symbols + 1),
    )
