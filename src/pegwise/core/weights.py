"""Weights: how likely each secret is."""

import math
from collections.abc import ItemsView, Iterator, KeysView, Mapping, Sequence, ValuesView
from functools import cached_property
from numbers import Rational
from typing import Any

from pegwise.core.arguments import is_number
from pegwise.core.codes import Code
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
        return hash(math.fsum(self.in_order))  # like equality, it ignores the order

    def __repr__(self) -> str:
        return repr(self._by_secret)

    # Mapping's own views would look up each secret in turn.

    def keys(self) -> KeysView[str]:
        return self._by_secret.keys()

    def values(self) -> ValuesView[float]:
        return self._by_secret.values()

    def items(self) -> ItemsView[str, float]:
        return self._by_secret.items()

    @cached_property
    def in_order(self) -> tuple[float, ...]:
        """The weights, for the secrets in ascending order."""
        return tuple(self._by_secret.values())


def why_no_weight(value: object) -> str | None:
    """Why the value is no weight, as in "must be a positive number". None if it is one."""
    if isinstance(value, bool) or not is_number(value) or not 0 < value < math.inf:
        return "must be a positive number"
    # NumPy would round the bounds to the value's own precision. A huge integer is no float.
    number = value if isinstance(value, Rational) else float(value)
    if not LEAST_WEIGHT <= number <= MOST_WEIGHT:
        return f"must be from {LEAST_WEIGHT} to {MOST_WEIGHT}"
    return None


def read_weights(
    given: Mapping[Any, Any], codes: Sequence[Code], secrets: Sequence[str], spelling: Spelling
) -> Weights:
    """The weights of the secrets, from a mapping that may spell them otherwise and hold more.

    `codes` are the same secrets. Raises RulesError for a bad weight, or a secret with none or two.
    """
    entries, values = list(given), list(given.values())
    # A dictionary has many words but few weights, so each of those is checked once.
    if set(map(type, values)) - {int, float} or any(map(why_no_weight, set(values))):
        for entry, value in zip(entries, values, strict=True):
            if fault := why_no_weight(value):
                raise RulesError(f"The weight of {quoted(entry)} {fault}, not {quoted(value)}.")
    keys = spelling.read_many(entries)
    by_code = dict(zip(keys, map(float, values), strict=True))
    if len(by_code) < len(keys):
        for entry, code, value in zip(entries, keys, values, strict=True):
            if code and by_code[code] != float(value):
                raise RulesError(
                    f"{quoted(entry)} has two weights, {float(value)} and {by_code[code]}."
                )
    try:
        return Weights(dict(zip(secrets, map(by_code.__getitem__, codes), strict=True)))
    except KeyError as missing:
        secret = spelling.write(missing.args[0])
        raise RulesError(f"The secret {quoted(secret)} has no weight.") from None
