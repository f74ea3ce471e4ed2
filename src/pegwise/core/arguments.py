"""Checks of the arguments that callers pass."""

import math
from numbers import Complex, Integral, Number, Real
from typing import TypeGuard

from pegwise.core.errors import OptionError
from pegwise.core.quoting import quoted


def require_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    """Raise OptionError unless the value is one of the choices. `name` starts the message."""
    if not isinstance(value, str) or value not in choices:
        raise OptionError(f"{name} must be one of {', '.join(choices)}, not {quoted(value)}.")


def as_count(name: str, value: object, least: int = 1) -> int:
    """The value as an int. Raises OptionError unless it is a whole number from `least` up."""
    if not is_whole(value, least):
        raise OptionError(f"{name} must be a whole number from {least} up, not {quoted(value)}.")
    return int(value)


def as_seconds(value: object) -> float:
    """The value as a time limit. Raises OptionError unless it is a number above 0."""
    if isinstance(value, bool) or not is_number(value) or not value > 0:
        raise OptionError(f"The time limit must be some seconds above 0, not {quoted(value)}.")
    return float(value) if value < 2**63 else math.inf


def check_progress(progress: object) -> None:
    """Raise OptionError unless it is a function to report progress to, or None."""
    if not (progress is None or callable(progress)):
        raise OptionError(f"progress must be a function, not {quoted(progress)}.")


def is_whole(value: object, least: float = 0) -> TypeGuard[int]:
    """Whether it is an integer from `least` up. NumPy's pass too, so keep `int(value)`."""
    return type(value) is not bool and isinstance(value, int | Integral) and int(value) >= least


def is_flag(value: object) -> bool:
    """Whether it is true or false. NumPy's pass too, so keep `bool(value)`."""
    is_scalar = getattr(value, "ndim", None) == 0
    return isinstance(value, bool) or (is_scalar and getattr(value, "dtype", None) == "bool")


def is_number(value: object) -> TypeGuard[float]:
    """Whether it is a real number other than NaN: a Fraction, a Decimal or one of NumPy's too."""
    is_real = isinstance(value, int | float | Real) or (
        isinstance(value, Number) and not isinstance(value, Complex)
    )
    return is_real and value == value
