"""Prices of the caller's own, and those under which the least cost wins most duels."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, islice, pairwise
from typing import Any

from pegwise.core.arguments import is_number, is_whole
from pegwise.core.errors import LimitError, OptionError
from pegwise.core.quoting import quoted
from pegwise.records.strategy import MAX_COST, MAX_DEPTH


@dataclass(frozen=True)
class GivenPrices:
    """What a secret costs on each turn from the start of the game, exactly as the caller says.

    In a duel, a price is the chance of losing. `in_units` gives what a search works with.
    """

    by_turn: tuple[Fraction, ...]
    given: dict[str, Any]  # as a strategy file records it
    is_duel: bool = False

    def in_units(
        self, played: int, turns_left: int | None, secrets: int
    ) -> tuple[tuple[int, ...], Fraction]:
        """For the turns left: the least whole numbers in the same proportion, and their unit."""
        prices = self.by_turn[played:]
        if turns_left is not None:
            prices = prices[: max(0, turns_left)]
        scale = math.lcm(*(price.denominator for price in prices))
        whole = [int(price * scale) for price in prices]
        unit = math.gcd(*whole) or 1
        if max(whole, default=0) // unit * secrets > MAX_COST:
            what = "opponent's counts" if self.is_duel else "prices"
            raise LimitError(
                f"The {what} are too large or have too many decimals: in whole units, the last "
                f"price times the secrets may be {MAX_COST:,} at most. Round them."
            )
        return tuple(price // unit for price in whole), Fraction(unit, scale)

    def figures(self, histogram: Sequence[int]) -> dict[str, Any]:
        """The cost or the win rate of a tree with this histogram, as a field of a Solution."""
        cost = sum(map(Fraction.__mul__, self.by_turn, histogram), Fraction())
        return self.figures_of(cost, sum(histogram))

    def figures_of(self, cost: Fraction, secrets: int) -> dict[str, float]:
        """The same, from a cost."""
        if self.is_duel:
            return {"win_rate": float(1 - cost / secrets)}
        return {"cost": _plain(cost)}


def own_prices(given: object) -> GivenPrices:
    """The prices in a caller's list. Raises OptionError unless they are numbers that never fall."""
    prices = _numbers(given, "The prices")
    if wrong := [price for price in prices if not is_number(price) or not 0 <= price < 10**18]:
        raise OptionError(f"A price is a number from 0 to 10^18, not {quoted(wrong[0])}.")
    # As written: 0.1 is a tenth, and not the float nearest to that. Adding 0 turns True into 1.
    exact = tuple(Fraction(str(price + 0)) for price in prices)
    for turn, (earlier, later) in enumerate(pairwise(exact), 2):
        if later < earlier:
            raise OptionError(
                f"Prices may never fall, but turn {turn} costs {_plain(later)} after "
                f"{_plain(earlier)}."
            )
    return GivenPrices(exact, {"objective": "prices", "prices": list(map(_plain, exact))})


def duel_prices(given: object) -> GivenPrices:
    """The prices against an opponent's histogram. The secrets are independent; a draw is half."""
    counts = _numbers(given, "The opponent's histogram")
    if not all(is_whole(count) and count < 10**18 for count in counts) or not any(counts):
        raise OptionError(
            "The opponent's histogram counts the secrets found on each turn, as in 1,6,62,533,694; "
            f"not {quoted(counts)}."
        )
    histogram = list(map(int, counts))
    counts, games = histogram + [0] * (MAX_DEPTH - len(histogram)), sum(histogram)
    by_turn = tuple(
        Fraction(2 * so_far - draws, 2 * games)
        for so_far, draws in zip(accumulate(counts), counts, strict=True)
    )
    return GivenPrices(by_turn, {"against": histogram}, is_duel=True)


def _numbers(given: object, name: str) -> list[Any]:
    """The entries of a caller's list, which has one for each turn. `name` starts an error."""
    numbers = []
    if isinstance(given, Iterable) and not isinstance(given, str | bytes | dict | set):
        numbers = list(islice(given, MAX_DEPTH + 1))
    if not numbers:
        raise OptionError(
            f"{name} must be a list with a number for each turn, not {quoted(given)}."
        )
    if len(numbers) > MAX_DEPTH:
        raise LimitError(f"{name} may cover {MAX_DEPTH} turns at most, as a strategy may.")
    return numbers


def _plain(number: Fraction) -> float:
    """The number as JSON should show it: whole if it is."""
    return int(number) if number.denominator == 1 else float(number)
