"""Plurals, lists and percentages, in English."""

from collections.abc import Iterable


def counted(count: int, noun: str) -> str:
    """The count with its noun: '1 peg', '2 pegs', '1,296 secrets', '5 guesses'."""
    ending = "" if count == 1 else "es" if noun.endswith(("s", "ch")) else "s"
    return f"{count:,} {noun}{ending}"


def comma_list(items: Iterable[str], word: str = "and") -> str:
    """The items as a sentence lists them: 'a, b and c'."""
    *others, last = items
    return f"{', '.join(others)} {word} {last}" if others else last


def percentage(share: float) -> str:
    """A share as in '12.5%'. Only none is '0.0%', and only all is '100.0%'."""
    if 0 < share < 0.001:
        return "<0.1%"
    return ">99.9%" if 0.999 < share < 1 else f"{share:.1%}"
