"""What every use of the extension needs."""

import os
from functools import lru_cache

from pegwise import _native
from pegwise.core.arguments import require_choice
from pegwise.core.rules import Rules
from pegwise.core.space import Space

Stopped = _native.Stopped
SOURCE_HASH = _native.SOURCE_HASH
"""A hash of the C++ that the extension was built from."""

_AVAILABLE = tuple(_native.available_kernels())


def kernels() -> str:
    """The fastest instruction set, unless PEGWISE_KERNELS names another."""
    chosen = os.environ.get("PEGWISE_KERNELS") or _AVAILABLE[0]
    require_choice("On this machine PEGWISE_KERNELS", chosen, _AVAILABLE)
    return chosen


@lru_cache(maxsize=16)
def native_space(space: Space) -> _native.Space:
    """The space in the extension's form."""
    lead, blank = (-1 if symbol is None else symbol for symbol in (space.barred_lead, space.blank))
    return _native.Space(space.pegs, space.symbols, space.distinct, lead, blank, space.listed)


def count_losing(rules: Rules) -> int:
    """The most losing parts that any guess can have."""
    return _native.count_losing(rules.feedback, rules.pegs)


def has_few_replies(rules: Rules) -> bool:
    """Whether the fastest kernels serve, with which scoring is some ten times as quick."""
    return _native.shares_labels(rules.feedback, rules.pegs)
