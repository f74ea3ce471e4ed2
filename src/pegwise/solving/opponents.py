"""The opponent in a duel, as a caller gives it."""

from collections.abc import Sequence

from pegwise.audit.verifier import Verification, verify
from pegwise.core.cures import Cure
from pegwise.core.errors import OptionError
from pegwise.core.rules import Rules, shape_of
from pegwise.records.given_prices import GivenPrices, duel_prices
from pegwise.records.strategy import Strategy
from pegwise.solving.solution import Solution

Opponent = Strategy | Solution | Sequence[int]
"""A strategy, or how many secrets it finds on each turn."""


def prices_against(opponent: Opponent | None, rules: Rules) -> GivenPrices:
    """The prices under which the cheapest tree wins most duels against this opponent."""
    if opponent is None:
        cure = Cure("Give {}: a strategy, or how many secrets it finds on each turn.", "against")
        raise OptionError("A duel needs an opponent.", cure)
    figures = verify(opponent) if isinstance(opponent, Strategy) else opponent
    if not isinstance(figures, Verification | Solution):
        return duel_prices(figures)
    if shape_of(figures.rules) != shape_of(rules):
        raise OptionError(
            f"The opponent plays {figures.rules}; this game has {rules}.",
            Cure("Give the same rules, as with {}, or the opponent's histogram.", "game"),
        )
    if not figures.histogram:
        raise OptionError("The opponent's strategy does not find every secret.")
    return duel_prices(figures.histogram)
