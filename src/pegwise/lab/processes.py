"""`map` on several cores, for work that is mostly Python."""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import chain, count, islice
from typing import TypeVar

from pegwise.platform.resources import MOST_WORKERS
from pegwise.platform.signals import stops_postponed, wait_for

Input = TypeVar("Input")
Output = TypeVar("Output")

# A worker takes about half a second to start, so it must find about a second of work waiting.
_SECONDS_ALONE = 0.25
_TIMES_AS_MUCH_LEFT = 4

_LARGEST_BATCH = 32  # items
_BATCHES_AHEAD_PER_CORE = 8  # of the oldest unfinished one, so that a slow one holds up no other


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
        yield from _map_with_workers(work, chain(ahead, items), min(cores - 1, MOST_WORKERS))
    else:
        yield from map(work, chain(ahead, items))


def _may_have_children() -> bool:
    import multiprocessing

    return not multiprocessing.current_process().daemon


def _map_with_workers(
    work: Callable[[Input], Output], items: Iterator[Input], workers: int
) -> Iterator[Output]:
    """The same, shared between the workers and this process."""
    with ExitStack() as stack:
        with stops_postponed():  # NumPy, which joblib loads, may turn a stop into an ImportError
            from concurrent.futures import Future

            from pegwise.lab.worker_pool import WorkerPool

            pool = WorkerPool[list[Output]](workers)
            stack.callback(pool.close)
        pending: deque[Future[list[Output]]] = deque()
        most_pending = _BATCHES_AHEAD_PER_CORE * (workers + 1)
        for batch in _batches(items):
            task = partial(_map_batch, work, batch)
            if (future := pool.offer(task)) is None:
                future = Future()
                future.set_result(task())
            pending.append(future)
            while pending and (pending[0] not in pool.unfinished or len(pending) > most_pending):
                wait_for(pending[0])
                yield from pending.popleft().result()
        for future in pending:
            wait_for(future)
            yield from future.result()


def _batches(items: Iterator[Input]) -> Iterator[list[Input]]:
    """The items in lists. The first lists are short, so that a few slow items are shared too."""
    for size in count(1):
        if not (batch := list(islice(items, min(size, _LARGEST_BATCH)))):
            return
        yield batch


def _map_batch(work: Callable[[Input], Output], batch: list[Input]) -> list[Output]:
    return list(map(work, batch))
