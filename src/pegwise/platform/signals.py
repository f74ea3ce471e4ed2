"""The signals that ask a process to stop: Ctrl-C, `kill`, a closed terminal and Ctrl-Break."""

import math
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from concurrent.futures import Future

if sys.platform == "win32":
    STOP_SIGNALS = signal.SIGINT, signal.SIGTERM, signal.SIGBREAK
else:
    STOP_SIGNALS = signal.SIGINT, signal.SIGTERM, signal.SIGHUP

_SECONDS_DEAF = 0.1


@contextmanager
def stops_handled_by(handler: Callable[[int, object], None]) -> Iterator[None]:
    """Give the stop signals this handler for the length of the context."""
    # A signal that the parent ignores, as nohup does, stays ignored. None stands for a handler of
    # a program that embeds Python, which could not be put back.
    heeded = [n for n in STOP_SIGNALS if signal.getsignal(n) not in (signal.SIG_IGN, None)]
    before = {number: signal.signal(number, handler) for number in heeded}
    try:
        yield
    finally:
        for number, old in before.items():
            signal.signal(number, old)


@contextmanager
def stops_postponed() -> Iterator[None]:
    """Make a stop signal wait for the end of the context, and then have its usual effect."""
    if threading.current_thread() is not threading.main_thread():  # no other is ever interrupted
        yield
        return
    with ExitStack() as afterwards:

        def postpone(number: int, _: object) -> None:
            afterwards.callback(signal.raise_signal, number)

        with stops_handled_by(postpone):
            yield


@contextmanager
def children_shielded() -> Iterator[None]:
    """Keep the stop signals from every process and thread that is started in the context."""
    if sys.platform == "win32":
        import ctypes

        # They inherit this setting. It loses a Ctrl-C meanwhile, so the context must be short.
        ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        # They inherit this thread's mask. They would inherit SIG_IGN too, but that loses a signal.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def start_resource_tracker() -> None:
    """Start the process that cleans up after `multiprocessing`, on a system that has one."""
    if sys.platform != "win32":
        from multiprocessing import resource_tracker

        with children_shielded():
            resource_tracker.ensure_running()


def wait_for(future: "Future[Any]", seconds: float = math.inf) -> None:
    """Return once the future is done, or after so many seconds.

    It waits a little at a time, since on Windows no signal ends a wait.
    """
    deadline = time.monotonic() + seconds
    while not future.done() and (left := deadline - time.monotonic()) > 0:
        with suppress(TimeoutError):
            future.exception(min(left, _SECONDS_DEAF))
