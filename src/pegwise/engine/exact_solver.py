"""The extension's branch and bound over a reply table. solving/exact_search.py drives it."""

from pegwise import _native
from pegwise.engine.prices import Prices

ExactSolver = _native.Solver
Certifier = _native.Certifier
JOURNAL_VERSION = _native.JOURNAL_VERSION


def new_solver(
    table: _native.ReplyTable, prices: Prices, consistent: bool, memo_bytes: int
) -> ExactSolver:
    """A solver with an empty memo. With `consistent` it guesses only candidates."""
    thresholds = thresholds_for(table, prices, consistent)
    return ExactSolver(table, prices.by_turn, consistent, memo_bytes, thresholds)


def thresholds_for(
    table: _native.ReplyTable, prices: Prices, consistent: bool
) -> _native.Thresholds:
    """The sizes at which the search changes its method. Tests lower them, to reach every path."""
    return _native.Thresholds(table, prices.by_turn, consistent)
