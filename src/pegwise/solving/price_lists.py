"""Prices of the caller's own, and those under which the least cost wins most duels."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, islice, pairwise
from typing import Any

from pegwise.audit.verifier import Verification, verify
from pegwise.core.errors import Cure, LimitError, OptionError, is_number, is_whole, quoted
from pegwise.core.rules import Rules, shape_of
from pegwise.core.strategy import MAX_DEPTH, Strategy
from pegwise.engine.prices import Prices
from pegwise.solving.solution import Solution

MAX_COST = 2**38  # in the engine's whole units; the rest of its range is for charges past a limit

Opponent = Strategy | Solution | Sequence[int]
"""A strategy, or how many secrets it finds on each turn."""


@dataclass(frozen=True)
class PriceList:
    """Turns count from the start of the game. Under a duel, a price is the chance of losing."""

    by_turn: tuple[Fraction, ...]
    given: dict[str, object]  # as a strategy file records it
    is_duel: bool = False

    def for_engine(self, played: int, turns_left: int | None, secrets: int) -> Prices:
        """The least whole numbers in the same proportion, for the turns that are left."""
        prices = self.by_turn[played:][: turns_left and max(0, turns_left)]
        scale = math.lcm(*(price.denominator for price in prices))
        whole = [int(price * scale) for price in prices]
        unit = math.gcd(*whole) or 1
        if max(whole, default=0) // unit * secrets > MAX_COST:
            what = "opponent's counts" if self.is_duel else "prices"
            raise LimitError(
                f"The {what} are too large or have too many decimals: in whole units, the last "
                f"price times the secrets may be {MAX_COST:,} at most. Round them."
            )
        return Prices(tuple(price // unit for price in whole))

    def figures(self, histogram: Sequence[int]) -> dict[str, Any]:
        """The fields of a Solution."""
        cost = sum(map(Fraction.__mul__, self.by_turn, histogram), Fraction())
        if self.is_duel:
            return {"win_rate": float(1 - cost / sum(histogram))}
        return {"cost": _plain(cost)}


def price_list(
    rules: Rules, objective: str, prices: Iterable[float] | None, against: Opponent | None
) -> PriceList | None:
    """None where the objective needs none."""
    if prices is not None and objective != "average":
        raise OptionError("Prices are an objective of their own. Give only one of the two.")
    if objective == "duel":
        if against is None:
            cure = Cure(
                "Give {}: a strategy, or how many secrets it finds on each turn.", "against"
            )
            raise OptionError("A duel needs an opponent.", cure)
        return _duel(_histogram_of(against, rules))
    if against is not None:
        raise OptionError("Only a duel has an opponent.", Cure("Add {}.", "objective", "duel"))
    return None if prices is None else _own(_numbers(prices, "The prices"))


def _own(prices: list[Any]) -> PriceList:
    if wrong := [price for price in prices if not is_number(price) or not 0 <= price < 10**18]:
        raise OptionError(f"A price is a number from 0 to 10^18, not {quoted(wrong[0])}.")
    # As written: 0.1 is a tenth, and not the float nearest to that.
    exact = tuple(Fraction(str(price + 0)) for price in prices)
    for turn, (earlier, later) in enumerate(pairwise(exact), 2):
        if later < earlier:
            raise OptionError(
                f"Prices may never fall, but turn {turn} costs {_plain(later)} after "
                f"{_plain(earlier)}."
            )
    return PriceList(exact, {"objective": "prices", "prices": list(map(_plain, exact))})


def _duel(histogram: list[int]) -> PriceList:
    """The two secrets are independent, and a draw counts half."""
    counts, games = histogram + [0] * (MAX_DEPTH - len(histogram)), sum(histogram)
    by_turn = tuple(
        Fraction(2 * so_far - draws, 2 * games)
        for so_far, draws in zip(accumulate(counts), counts, strict=True)
    )
    return PriceList(by_turn, {"against": histogram}, is_duel=True)


def _histogram_of(against: Opponent, rules: Rules) -> list[int]:
    replayed: object = verify(against) if isinstance(against, Strategy) else against
    if isinstance(replayed, Verification | Solution):
        if shape_of(replayed.rules) != shape_of(rules):
            raise OptionError(
                f"The opponent plays {replayed.rules}; this game has {rules}.",
                Cure("Give the same rules, as with {}, or the opponent's histogram.", "game"),
            )
        if not replayed.histogram:
            raise OptionError("The opponent's strategy does not find every secret.")
        replayed = replayed.histogram
    counts = _numbers(replayed, "The opponent's histogram")
    if not all(is_whole(count) and count < 10**18 for count in counts) or not any(counts):
        raise OptionError(
            "The opponent's histogram counts the secrets found on each turn, as in 1,6,62,533,694; "
            f"not {quoted(counts)}."
        )
    return list(map(int, counts))


def _numbers(given: object, name: str) -> list[Any]:
    is_a_list = isinstance(given, Iterable) and not isinstance(given, str | bytes | dict | set)
    numbers = list(islice(given, MAX_DEPTH + 1)) if is_a_list else []  # type: ignore[call-overload]
    if not numbers:
        raise OptionError(
            f"{name} must be a list with a number for each turn, not {quoted(given)}."
        )
    if len(numbers) > MAX_DEPTH:
        raise LimitError(f"{name} may cover {MAX_DEPTH} turns at most, as a strategy may.")
    return numbers


def _plain(number: Fraction) -> float:
    return int(number) if number.denominator == 1 else float(number)
