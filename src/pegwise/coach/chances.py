"""The chances in a position, as hints and reviews report them."""

import math
from bisect import bisect_left
from itertools import accumulate

from pegwise.coach.choices import Basis, Outlook
from pegwise.core.codes import Code, codes_in
from pegwise.core.grammar import percentage
from pegwise.core.rules import Rules, spelling
from pegwise.engine.ranking import Ranker
from pegwise.position import Position

Likely = tuple[tuple[str, float], ...]
"""Some candidates, each with the chance that it is the secret."""

MOST_LIKELY = 10
_LIKELY_SHARE = 0.95
_FEW = 10_000  # so many candidates were listed anyway, and need no second pass over the secrets


def likely_codes(position: Position) -> Likely:
    """The likeliest few candidates. A shunned word is among them only if no other fits."""
    rules = position.rules
    if rules.weights or position.count > _FEW:
        codes = position.examples(MOST_LIKELY)
    else:
        codes = list(codes_in(position.secrets[: MOST_LIKELY * rules.pegs], rules.pegs))
    chance = position.chance_of if rules.weights else lambda _: 1 / position.count
    return tuple((spelling(rules).write(code), chance(code)) for code in codes)


def likely_count(position: Position) -> int:
    """How many candidates are likely: the fewest that hold 95% of the weight, and their equals."""
    if not position.rules.weights:
        return position.count
    weights = sorted(position.weights, reverse=True)
    sums = list(accumulate(weights))
    least = weights[bisect_left(sums, _LIKELY_SHARE * sums[-1])]
    return sum(weight >= least for weight in weights)


def expected_left(position: Position, guess: Code, sizes: list[int]) -> float:
    """How many candidates the guess leaves on average, given its parts' sizes. A win leaves one."""
    if not position.rules.weights:
        return sum(size * size for size in sizes) / position.count
    pegs = position.rules.pegs
    weight_of = dict(zip(codes_in(position.secrets, pegs), position.weights, strict=True))
    parts = [part for _, part in Ranker(position, "first", 0).split(position.secrets, guess)]
    left = (
        len(part) // pegs * sum(map(weight_of.__getitem__, codes_in(part, pegs))) for part in parts
    )
    return position.chance_of(guess) + math.fsum(left) / math.fsum(position.weights)


def win_chance(position: Position, outlook: Outlook | None, basis: Basis) -> float | None:
    """The chance of a win in time with that outlook. None if there is no limit, or it is unknown.

    Under weights little can be proved, so there it is that of the best play that was found.
    """
    if position.turns_left == 0:
        return 0.0
    if not (position.turns_left and outlook):
        return None
    is_known = basis == "optimal" or not outlook.lost or position.rules.weights
    return 1 - outlook.lost if is_known else None


def likely_in_words(likely: Likely, left: int, rules: Rules, space: str = " ") -> str:
    """The likeliest candidates of so many, with their chances after a `space` if those differ."""
    more = f", and {left - len(likely):,} more" if left > len(likely) else ""
    if more and len(likely) < MOST_LIKELY:
        more += " that Pegwise does not suggest"
    if rules.weights:
        return ", ".join(f"{code}{space}{percentage(chance)}" for code, chance in likely) + more
    return ", ".join(code for code, _ in likely) + more
