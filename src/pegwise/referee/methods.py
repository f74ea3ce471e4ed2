"""Picks the method that judges a game."""

from typing import Literal

from pegwise.core.arguments import require_choice
from pegwise.core.cures import COMMAND, Cure
from pegwise.core.errors import LimitError, missing_extra
from pegwise.core.feedback import Feedback
from pegwise.core.rules import Rules, secret_space
from pegwise.core.space import Space
from pegwise.engine.listing import can_list, require_listable
from pegwise.referee.judges import Judge, ListingJudge

Method = Literal["auto", "enumerate", "constraints"]
METHODS = ("auto", "enumerate", "constraints")

MAX_CONSTRAINT_SIZE = 64
MAX_CONSTRAINT_LIST = 100_000


def chosen_method(rules: Rules, method: Method) -> Method:
    """The method to use, never "auto". Raises LimitError if the game is too large for it."""
    require_choice("The method", method, METHODS)
    space = secret_space(rules)
    if method == "enumerate":
        require_listable(rules, Cure("Use {}.", "method", "constraints"))
    if method != "constraints" and can_list(space):
        return "enumerate"
    if max(space.pegs, space.symbols) > MAX_CONSTRAINT_SIZE:
        raise LimitError(
            f"Checking by constraints is limited to {MAX_CONSTRAINT_SIZE} pegs and symbols; "
            f"these rules have {space.pegs:,} and {space.symbols}.",
            Cure("Use smaller rules."),
            Cure("{} tries one secret.", "score", COMMAND),
        )
    if space.listed and space.size > MAX_CONSTRAINT_LIST:
        cures = [Cure("Use {}.", "method", "enumerate")] if can_list(space) else []
        raise LimitError(
            f"Checking by constraints is limited to lists of {MAX_CONSTRAINT_LIST:,} secrets.",
            *cures,
        )
    return "constraints"


def judge_of(space: Space, feedback: Feedback, method: Method) -> Judge:
    """The judge for a method that is already chosen."""
    if method == "enumerate":
        return ListingJudge(space, feedback)
    try:
        from pegwise.referee.constraints import ConstraintJudge
    except ModuleNotFoundError:
        raise missing_extra("Checking by constraints", "constraints") from None
    return ConstraintJudge(space, feedback)
