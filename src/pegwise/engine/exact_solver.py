"""The extension's branch and bound over a reply table. solving/exact_search.py drives it."""

from pegwise import _native
from pegwise.core.hard_mode import Demands
from pegwise.engine.prices import Prices

ExactSolver = _native.Solver
Certifier = _native.Certifier
JOURNAL_VERSION = _native.JOURNAL_VERSION

_Thresholds = _native.Thresholds  # tests lower them, to reach every path of the search


def new_solver(
    table: _native.ReplyTable,
    prices: Prices,
    consistent: bool,
    memo_bytes: int,
    demands: Demands | None,
) -> ExactSolver:
    """A solver with an empty memo. With `consistent` it guesses only candidates.

    `demands` are those of the first position in hard mode, and None in any other game.
    """
    thresholds = _Thresholds(table, prices.by_turn, consistent)
    return ExactSolver(table, prices.by_turn, consistent, memo_bytes, thresholds, demands)
