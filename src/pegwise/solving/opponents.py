"""The prices that `solve`'s options ask for."""

from collections.abc import Iterable, Sequence

from pegwise.audit.verifier import Verification, verify
from pegwise.core.cures import Cure
from pegwise.core.errors import OptionError
from pegwise.core.rules import Rules, shape_of
from pegwise.records.given_prices import GivenPrices, duel_prices, own_prices
from pegwise.records.strategy import Strategy
from pegwise.solving.solution import Solution

Opponent = Strategy | Solution | Sequence[int]
"""A strategy, or how many secrets it finds on each turn."""


def price_list(
    rules: Rules, objective: str, prices: Iterable[float] | None, against: Opponent | None
) -> GivenPrices | None:
    """None where the objective needs none."""
    if prices is not None and objective != "average":
        raise OptionError("Prices are an objective of their own. Give only one of the two.")
    if objective == "duel":
        if against is None:
            cure = Cure(
                "Give {}: a strategy, or how many secrets it finds on each turn.", "against"
            )
            raise OptionError("A duel needs an opponent.", cure)
        return duel_prices(_histogram_of(against, rules))
    if against is not None:
        raise OptionError("Only a duel has an opponent.", Cure("Add {}.", "objective", "duel"))
    return None if prices is None else own_prices(prices)


def _histogram_of(against: Opponent, rules: Rules) -> object:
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
    return replayed
