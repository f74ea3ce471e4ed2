"""The signals that ask a process to stop: Ctrl-C, `kill` and a closed terminal."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

STOP_SIGNALS = signal.SIGINT, signal.SIGTERM, signal.SIGHUP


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
    # They inherit this thread's mask. They would inherit SIG_IGN too, but that loses a signal here.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
