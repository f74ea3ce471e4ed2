"""Work in Python on every core, in order and in flat memory."""

import os
import signal
import threading
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable
from itertools import chain, islice
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

_AHEAD = 16  # jobs for each process, so that a slow one holds up no other


def in_processes(
    work: Callable[[Job], Result], jobs: Iterable[Job], cores: int
) -> Generator[Result, None, None]:
    """As `map`. The processes end with the caller, however that ends."""
    jobs = iter(jobs)
    first = list(islice(jobs, cores))
    if len(first) < 2:
        yield from map(work, chain(first, jobs))
        return
    import multiprocessing
    from concurrent.futures import Future, ProcessPoolExecutor

    if multiprocessing.current_process().daemon:  # it may have no children
        yield from map(work, chain(first, jobs))
        return
    lifeline = os.pipe()
    # Any other way to start them would run the caller's script again in each.
    context = multiprocessing.get_context("fork")
    pool = ProcessPoolExecutor(len(first), context, _follow_parent, lifeline)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*fork", DeprecationWarning)
            pending: deque[Future[Result]] = deque(pool.submit(work, job) for job in first)
        for job in jobs:
            pending.append(pool.submit(work, job))
            while pending and (len(pending) > _AHEAD * cores or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
        pool.shutdown()
    finally:
        for end in lifeline:
            os.close(end)
        pool.shutdown()


def _follow_parent(reading: int, writing: int) -> None:
    """Only the parent holds the pipe open, and only it heeds Ctrl-C."""

    def leave_with_it() -> None:
        os.read(reading, 1)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for stop in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, signal.SIG_DFL)
    os.close(writing)
    threading.Thread(target=leave_with_it, daemon=True).start()
