"""The checks of `solve`'s arguments. Each refuses before any search begins."""

import warnings
from collections.abc import Iterable

from pegwise.core.cures import Cure
from pegwise.core.errors import LimitError, OptionError
from pegwise.core.quoting import quoted
from pegwise.core.rules import Rules, spelling
from pegwise.engine.ranking import Measure
from pegwise.formats.files import PathLike, check_distinct, check_writable
from pegwise.records.given_prices import GivenPrices, own_prices
from pegwise.records.strategy import MAX_DEPTH
from pegwise.solving import greedy, proof_limits
from pegwise.solving.counting import longest_game
from pegwise.solving.opponents import Opponent, prices_against
from pegwise.solving.request import Request


def checked_prices(
    rules: Rules, objective: str, prices: Iterable[float] | None, against: Opponent | None
) -> GivenPrices | None:
    """The prices that these options give. None if the objective needs none."""
    if prices is not None and objective != "average":
        raise OptionError("Prices are an objective of their own. Give only one of the two.")
    if objective == "duel":
        return prices_against(against, rules)
    if against is not None:
        raise OptionError("Only a duel has an opponent.", Cure("Add {}.", "objective", "duel"))
    return None if prices is None else own_prices(prices)


def check_below_and_start(
    rules: Rules, strategy: str | Measure, objective: str, below: int | None, has_start: bool
) -> None:
    """Raise OptionError if either is given to a search that can make no use of it."""
    if below is None and not has_start:
        return
    cure = Cure("Leave out {}.", "start" if below is None else "below")
    if strategy != "optimal":
        raise OptionError("A one-step strategy compares no trees.", cure)
    if rules.weights:
        raise OptionError("Under weights, solve has no exact search to give a bound to.", cure)
    if below is not None and objective != "average":
        aim = "prices put the cost" if objective == "prices" else f"{objective!r} puts another aim"
        raise OptionError(f"A total to be below suits only the least total; {aim} first.", cure)


def check_means(
    rules: Rules,
    strategy: str | Measure,
    time_limit: float | None,
    checkpoint: PathLike | None,
    scheduler: str | None,
    certificate: PathLike | None,
) -> None:
    """Raise an error unless these options go together, and can take a game of this size."""
    if strategy != "optimal":
        if (time_limit, checkpoint, scheduler) != (None, None, None):
            raise OptionError(
                "Only the optimal strategy takes a time limit, a checkpoint or a scheduler."
            )
        if certificate is not None:
            raise OptionError("Only the optimal strategy has a certificate.")
        greedy.check_tree_size(rules)
        return
    if certificate is not None:
        if rules.hard or rules.weights:
            raise OptionError(
                f"There is no certificate for {'hard mode' if rules.hard else 'weights'}.",
                Cure("Leave out {}.", "certificate"),
            )
        check_distinct({"the checkpoint": checkpoint, "The certificate": certificate})
        check_writable(certificate)
        proof_limits.check_size(rules, for_certificate=True)
    if time_limit or rules.weights:
        greedy.check_tree_size(rules)
    if not rules.weights and (not time_limit or scheduler is not None):
        proof_limits.check_size(rules, has_scheduler=scheduler is not None)


def check_position(request: Request) -> None:
    """Raise an error if the game is won, or the request cannot be met from its position."""
    position, first = request.position, request.first
    if position.is_won:
        raise OptionError("That game is already won. Leave out the winning turn.")
    for note in position.notes:
        warnings.warn(note, RuntimeWarning, stacklevel=3)
    if first and (fault := position.why_illegal(first)):
        raise OptionError(
            f"The first guess {quoted(spelling(position.rules).write(first))} {fault}, so a "
            "consistent strategy cannot play it."
        )
    turns_left, name = request.turns_left, request.objective_name
    # Under a limit, a game that is too long is an answer and no error.
    has_limit = name == "prices" or (turns_left is not None and turns_left <= MAX_DEPTH)
    for_least_total = request.strategy == "optimal" and name == "average"
    if not has_limit and longest_game(position, for_least_total) > MAX_DEPTH:
        raise LimitError(
            f"Some games would last over {MAX_DEPTH} turns, the limit for a strategy. "
            "Use a smaller game."
        )
    if request.given_prices:  # refuse those that are too fine, before a checkpoint is begun
        request.given_prices.in_units(len(position.clues), turns_left, position.count)
