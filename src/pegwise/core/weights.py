"""Weights: how likely each secret is."""

import math
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from pegwise.core.arguments import is_number
from pegwise.core.errors import RulesError
from pegwise.core.quoting import quoted
from pegwise.core.spelling import Spelling

# Any million weights within these have a sum, and ratios, that a float can hold.
LEAST_WEIGHT, MOST_WEIGHT = 1e-100, 1e100


class Weights(Mapping[str, float]):
    """A positive number for each secret, by its text. It never changes, so it can be hashed."""

    def __init__(self, by_secret: dict[str, float]) -> None:
        self._by_secret = by_secret

    def __getitem__(self, secret: str) -> float:
        return self._by_secret[secret]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_secret)

    def __len__(self) -> int:
        return len(self._by_secret)

    def __eq__(self, other: object) -> bool:
        return self._by_secret == (other._by_secret if isinstance(other, Weights) else other)

    def __hash__(self) -> int:
        return hash(self.in_order)

    def __repr__(self) -> str:
        return repr(self._by_secret)

    @cached_property
    def in_order(self) -> tuple[float, ...]:
        """The weights, for the secrets in ascending order."""
        return tuple(self._by_secret.values())


def is_weight(value: object) -> bool:
    """Whether the value is a number that can be a weight."""
    return not isinstance(value, bool) and is_number(value) and LEAST_WEIGHT <= value <= MOST_WEIGHT


def why_no_weight(value: object) -> str:
    """What a value must be to pass `is_weight`, as in "must be a positive number, not 0"."""
    if not isinstance(value, bool) and is_number(value) and 0 < value < math.inf:
        return f"must be from {LEAST_WEIGHT} to {MOST_WEIGHT}, not {quoted(value)}"
    return f"must be a positive number, not {quoted(value)}"


def read_weights(given: Mapping[Any, Any], secrets: tuple[str, ...], spelling: Spelling) -> Weights:
    """The weights of the secrets, from a mapping that may spell them otherwise and hold more.

    Raises RulesError for a bad weight, or a secret with none or two.
    """
    entries, values = list(given), list(given.values())
    # A dictionary has many words but few weights, so each of those is checked once.
    for value in values if set(map(type, values)) - {int, float} else set(values):
        if not is_weight(value):
            entry = next(entry for entry in entries if given[entry] is value)
            raise RulesError(f"The weight of {quoted(entry)} {why_no_weight(value)}.")
    codes = spelling.read_many(entries)
    by_code = dict(zip(codes, map(float, values), strict=True))
    if len(by_code) < len(codes):
        for entry, code, value in zip(entries, codes, values, strict=True):
            if code and by_code[code] != float(value):
                raise RulesError(f"{quoted(entry)} has two weights, {value} and {by_code[code]:g}.")
    weights = list(map(by_code.get, spelling.read_many(secrets)))
    if None in weights:
        raise RulesError(f"The secret {quoted(secrets[weights.index(None)])} has no weight.")
    return Weights(dict(zip(secrets, filter(None, weights), strict=True)))
