"""Ctrl-C, `kill` and a closed terminal all stop a command in the same way, which lets it save."""

import signal
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager

from pegwise.platform.signals import stops_handled_by


class _Stop(KeyboardInterrupt):
    """The interrupt for a stop signal, with that signal's number."""

    def __init__(self, number: int) -> None:
        super().__init__()
        self.number = number


def stopping_gracefully() -> AbstractContextManager[None]:
    """Raise KeyboardInterrupt for each stop signal, unless one is still being dealt with."""
    return stops_handled_by(_raise_once)


def stoppable() -> AbstractContextManager[None]:
    """Raise KeyboardInterrupt for each stop signal, even while one is still being dealt with."""
    return stops_handled_by(_raise_stop)


def unstoppable() -> AbstractContextManager[None]:
    """Ignore the stop signals."""
    return stops_handled_by(lambda *_: None)


def status_after(stop: KeyboardInterrupt) -> int:
    """What a shell would report, had the signal killed the process."""
    numbers = [error.number for error in _history(stop) if isinstance(error, _Stop)]
    return 128 + (numbers[-1] if numbers else signal.SIGINT)


def _raise_once(number: int, _: object) -> None:
    """Raise the stop, unless an earlier one is still being dealt with."""
    if not any(isinstance(error, KeyboardInterrupt) for error in _history(sys.exception())):
        _raise_stop(number, _)


def _raise_stop(number: int, _: object) -> None:
    raise _Stop(number)


def _history(error: BaseException | None) -> Iterator[BaseException]:
    """The error, the one that was being handled when it arose, and so on."""
    while error:
        yield error
        error = error.__context__
