"""What a strategy format provides."""

from collections.abc import Callable
from typing import NamedTuple

from pegwise.core.errors import Caution
from pegwise.core.rules import Rules
from pegwise.records.strategy import Node, Strategy
from pegwise.records.transcript import Transcript


class Format(NamedTuple):
    """One way to write a strategy, and perhaps to read it."""

    write: Callable[[Strategy], str]
    check: Callable[[Rules], None] | None = None
    """Raises StrategyError if it can hold no strategy for the rules."""
    test: Callable[[str, Rules], bool] | None = None
    """Whether a text is meant to be in this format."""
    read: Callable[[str, Transcript], tuple[Node, list[Caution]]] | None = None
    """The tree that follows the given turns, and any warnings."""
    shows_totals: bool = False
    is_drawing: bool = False
    """Whether it is only to look at, and does not read back."""
