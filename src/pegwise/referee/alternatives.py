"""Other rules, and other readings of the replies, that might explain an impossible game."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from pegwise.core.clues import Clue
from pegwise.core.errors import MissingExtraError
from pegwise.core.feedback import Feedback
from pegwise.core.space import Space
from pegwise.core.symbols import MAX_SYMBOLS
from pegwise.engine.listing import MAX_CODES, can_list
from pegwise.referee.effort import Effort, OutOfEffort
from pegwise.referee.methods import Method, judge_of

EXPLANATIONS = {
    "repeats": "the secret may repeat a symbol",
    "leading-zero": "the secret may start with 0",
    "extra-symbol": "there is one more symbol",
    "unlisted": "the secret is not in the list",
    "swapped": "blacks and whites are swapped",
    "total": "the second number counts blacks and whites together",
    "total-black": "the first number counts blacks and whites together, and the second the blacks",
    "whites-per-guess-peg": "each guess peg whose symbol is in the secret got a mark, even twice",
    "yellows-per-guess-peg": "each guess peg whose symbol is in the secret got a mark, even twice",
}


class Alternative(NamedTuple):
    """The game under one change, which has a name in EXPLANATIONS."""

    name: str
    space: Space
    feedback: Feedback
    clues: Sequence[Clue]

    def fits(self, method: Method, effort: Effort) -> bool:
        """Whether some secret then agrees with every reply."""
        # Finding one secret is much quicker than counting all, so a larger space can be listed.
        is_small = can_list(self.space, 10 * MAX_CODES) and self.space.symbols <= MAX_SYMBOLS
        try:
            judge = judge_of(self.space, self.feedback, method if is_small else "constraints")
        except MissingExtraError:
            raise OutOfEffort from None
        return judge.find(self.clues, effort) is not None


def alternatives(space: Space, feedback: Feedback, clues: Sequence[Clue]) -> Iterator[Alternative]:
    """Each single change that makes a difference, in the order of EXPLANATIONS."""
    for name, wider in _wider(space).items():
        # An extra symbol takes the blank's number.
        blank, beyond = bytes([space.symbols]), bytes([wider.symbols])
        moved = [clue._replace(guess=clue.guess.replace(blank, beyond)) for clue in clues]
        yield Alternative(name, wider, feedback, moved)
    for name, reread in _other_readings(feedback, clues).items():
        yield Alternative(name, space, feedback, reread)
    if feedback.slip and any(len(set(clue.guess)) < len(clue.guess) for clue in clues):
        yield Alternative(feedback.slip.name, space, feedback.slip, clues)


def _other_readings(feedback: Feedback, clues: Sequence[Clue]) -> dict[str, list[Clue]]:
    """The clues under each other meaning of two numbers that they all allow, if it differs."""
    pairs = {}
    for at, clue in enumerate(clues):
        first, second = feedback.pair(clue.reply)
        if first is not None and second is not None:
            pairs[at] = first, second

    def reread(meaning: Callable[[int, int], tuple[int, int]]) -> list[Clue]:
        changed = list(clues)
        for at, pair in pairs.items():
            if (reply := feedback.of_pair(*meaning(*pair))) is not None:
                changed[at] = clues[at]._replace(reply=reply)
        return changed

    if not pairs:
        return {}
    readings = {"swapped": reread(lambda white, black: (black, white))}
    if all(first <= second for first, second in pairs.values()):
        readings["total"] = reread(lambda black, total: (black, total - black))
    if all(first >= second for first, second in pairs.values()):
        blacks_last = reread(lambda total, black: (black, total - black))
        if blacks_last != readings["swapped"]:
            readings["total-black"] = blacks_last
    return readings


@lru_cache(maxsize=16)
def _wider(space: Space) -> dict[str, Space]:
    """Each larger space of secrets that one change of the rules gives, by its name."""
    if space.listed:
        return {"unlisted": replace(space, listed=b"")}
    wider = {
        "repeats": replace(space, distinct=False),
        "leading-zero": replace(space, barred_lead=None),
        "extra-symbol": replace(space, symbols=min(space.symbols + 1, MAX_SYMBOLS)),
    }
    return {name: other for name, other in wider.items() if other != space}
