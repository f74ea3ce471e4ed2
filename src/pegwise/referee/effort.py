"""Limits on how long the referee may work."""

import math
import time
from typing import Self


class OutOfEffort(Exception):
    """The question was not answered within the effort or the time allowed."""


class Effort:
    """An allowance of work, in units of roughly a second that are the same on every machine.

    The clock is only the user's time limit.
    """

    def __init__(self, deadline: float, units: float = math.inf, whole: Self | None = None) -> None:
        self.deadline, self.units, self._whole = deadline, units, whole

    def portion(self, units: float) -> Self:
        """At most so much of this allowance."""
        return type(self)(self.deadline, min(units, self.units), self)

    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    def spend(self, units: float) -> None:
        """Call this before a step. The step that overdraws the allowance still runs."""
        if self.units <= 0 or time.monotonic() >= self.deadline:
            raise OutOfEffort
        self.charge(units)

    def charge(self, units: float) -> None:
        self.units -= units
        if self._whole:
            self._whole.charge(units)
