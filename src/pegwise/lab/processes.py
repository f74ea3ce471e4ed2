"""`map` on several cores, for work that is mostly Python."""

import gc
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, count, islice
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Input = TypeVar("Input")
Output = TypeVar("Output")

# A worker takes about half a second to start, so it must find about a second of work waiting.
_SECONDS_ALONE = 0.25
_TIMES_AS_MUCH_LEFT = 4

_LARGEST_BATCH = 16  # items
_BATCHES_PER_WORKER = 4  # enough to last while this process does one of its own
_BATCHES_AHEAD_PER_CORE = 16  # of the oldest unfinished one, so that a slow one holds up no other


def map_on_cores(
    work: Callable[[Input], Output], items: Iterable[Input], cores: int
) -> Generator[Output, None, None]:
    """The result for each item, in order and in bounded memory. Short work starts no process."""
    items, done = iter(items), 0
    deadline = time.process_time() + _SECONDS_ALONE
    for item in items:
        yield work(item)
        done += 1
        if cores > 1 and time.process_time() >= deadline:
            break
    ahead = list(islice(items, _TIMES_AS_MUCH_LEFT * done))
    if ahead and len(ahead) == _TIMES_AS_MUCH_LEFT * done and _may_have_children():
        yield from _map_with_workers(work, chain(ahead, items), cores - 1)
    else:
        yield from map(work, chain(ahead, items))


def _may_have_children() -> bool:
    import multiprocessing

    return not multiprocessing.current_process().daemon


def _map_with_workers(
    work: Callable[[Input], Output], items: Iterator[Input], workers: int
) -> Iterator[Output]:
    """The same, shared between the workers and this process. They end with it, however it ends."""
    from concurrent.futures import Future
    from multiprocessing import Pipe

    # joblib.Parallel would read the items on another thread, and keep its workers afterwards.
    from joblib.externals.loky import ProcessPoolExecutor

    other_threads = set(threading.enumerate())
    lifeline, own_end = Pipe(duplex=False)
    pool = ProcessPoolExecutor(
        workers,
        initializer=_start_worker,
        initargs=(lifeline, gc.get_threshold()),
        env={"OPENBLAS_NUM_THREADS": "1"},  # joblib loads NumPy, whose threads would only spin
    )
    pending: deque[Future[list[Output]]] = deque()
    most_pending = _BATCHES_AHEAD_PER_CORE * (workers + 1)
    try:
        with _ctrl_c_ignored():  # workers inherit that, and so print no traceback as they start
            pending.append(pool.submit(_map_batch, work, []))
        for batch in _batches(items):
            if sum(not future.done() for future in pending) < _BATCHES_PER_WORKER * workers:
                pending.append(pool.submit(_map_batch, work, batch))
            else:
                pending.append(Future())
                pending[-1].set_result(_map_batch(work, batch))
            while pending and (pending[0].done() or len(pending) > most_pending):
                yield from pending[0].result()
                pending.popleft()
        while pending:
            yield from pending[0].result()
            pending.popleft()
    finally:
        with lifeline, own_end:
            pool.shutdown(kill_workers=bool(pending))
        # The pool does not wait for this thread. A command that ended before it would leak its
        # semaphores, and joblib would print a warning.
        for thread in set(threading.enumerate()) - other_threads:
            if thread.name == "QueueFeederThread":
                thread.join(timeout=1)


@contextmanager
def _ctrl_c_ignored() -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():  # no other may set a handler
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _batches(items: Iterator[Input]) -> Iterator[list[Input]]:
    """The items in lists. The first lists are short, so that a few slow items are shared too."""
    for size in count(1):
        if not (batch := list(islice(items, min(size, _LARGEST_BATCH)))):
            return
        yield batch


def _map_batch(work: Callable[[Input], Output], batch: list[Input]) -> list[Output]:
    return list(map(work, batch))


def _start_worker(lifeline: "Connection", gc_threshold: tuple[int, int, int]) -> None:
    """Make a worker leave Ctrl-C to its parent, and end as soon as the parent is gone."""

    def end_with_parent() -> None:
        try:
            lifeline.recv()  # nothing is ever sent: it fails when the parent's end is closed
        finally:
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(*gc_threshold)
    threading.Thread(target=end_with_parent, daemon=True).start()
