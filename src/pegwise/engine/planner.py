"""The extension's search for weights and limits. solving/planning.py drives it."""

from typing import NamedTuple

from pegwise import _native
from pegwise.core.codes import Code

Planner = _native.Planner


class Plan(NamedTuple):
    """A guess, and what a real strategy that opens with it achieves."""

    guess: Code
    guesses: float  # expected, this one included; a lost game has one more than the limit allows
    lost: float  # the chance of that
    is_exact: bool  # no strategy does better, of those that the plan was chosen from
