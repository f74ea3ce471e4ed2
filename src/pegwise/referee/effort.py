"""Limits on how long the referee may work."""

import math
import time
from typing import Self


class OutOfEffort(Exception):
    """The question was not answered within the effort or the time allowed."""


class Effort:
    """An allowance of work, in units of roughly a second that are the same on every machine.

    The clock is only the user's time limit. It is `perf_counter`, which is fine even on Windows.
    """

    def __init__(self, deadline: float, units: float = math.inf, whole: Self | None = None) -> None:
        self.deadline, self.units, self._whole = deadline, units, whole

    def portion(self, units: float) -> Self:
        """An allowance of at most so much of this one."""
        return type(self)(self.deadline, min(units, self.units), self)

    def seconds_left(self) -> float:
        """The time until the user's limit."""
        return self.deadline - time.perf_counter()

    def spend(self, units: float) -> None:
        """Charge for the next step, or raise OutOfEffort. The step that overdraws still runs."""
        if self.units <= 0 or time.perf_counter() >= self.deadline:
            raise OutOfEffort
        self.charge(units)

    def charge(self, units: float) -> None:
        """Take work that is already done from this allowance, and from any that it is part of."""
        self.units -= units
        if self._whole:
            self._whole.charge(units)
