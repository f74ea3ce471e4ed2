"""A guess that the coach has chosen, with what is known of it."""

from collections.abc import Callable
from typing import Literal, NamedTuple, Self

from pegwise.core.codes import Code
from pegwise.engine.planner import Plan

Basis = Literal["optimal", "heuristic", "sampled"]


class Outlook(NamedTuple):
    """What a player can expect from a guess on."""

    guesses: float  # that one included; a lost game has one more than the limit allows
    lost: float = 0.0  # the chance of that


class Choice(NamedTuple):
    """A guess, and on what basis it was chosen."""

    guess: Code
    basis: Basis
    # A shipped strategy must be replayed to count its guesses, so that waits until someone asks.
    outlook: Callable[[], Outlook | None] = lambda: None

    @classmethod
    def exact(cls, guess: Code, outlook: Outlook) -> Self:
        """A guess whose outlook is that of best play."""
        return cls(guess, "optimal", lambda: outlook)

    @classmethod
    def planned(cls, plan: Plan) -> Self:
        """The guess that opens a plan."""
        outlook = Outlook(plan.guesses, min(1.0, plan.lost))
        return cls(plan.guess, "optimal" if plan.is_exact else "heuristic", lambda: outlook)
