"""Threads for long native calls, while the caller's thread stays free for progress and Ctrl-C."""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Self, TypeVar

from pegwise.platform.resources import HAS_THREADS

Returned = TypeVar("Returned")

TICK_SECONDS = 0.1


class ThreadPool:
    """Runs jobs on threads, and calls `tick` on the caller's every TICK_SECONDS meanwhile.

    Where there are no threads, as in a browser, the caller does the jobs and ticks between.
    """

    def __init__(self, threads: int, tick: Callable[[], None] = lambda: None) -> None:
        self.threads, self.is_inline = threads, not HAS_THREADS
        self._tick = tick
        self._due = time.monotonic() + TICK_SECONDS
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix="pegwise")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(cancel_futures=True)
        del self._tick  # it often leads back here, and a cycle would keep a reply table alive

    def run(
        self, jobs: Iterable[Callable[[], Returned]], stop: Callable[[], None] = lambda: None
    ) -> list[Returned]:
        """Run the jobs. On any exception, Ctrl-C included, `stop` must make them end soon."""
        if self.is_inline:
            return [self._inline(job) for job in jobs]
        futures: list[Future[Returned]] = []
        # Not `wait`: Ctrl-C inside its Python locks can leave one held, and a worker stuck on it.
        finished: SimpleQueue[Future[Returned]] = SimpleQueue()
        try:
            futures.extend(map(self._pool.submit, jobs))
            for future in futures:
                future.add_done_callback(finished.put)
            pending = len(futures)
            while pending:
                with suppress(Empty):
                    finished.get(timeout=max(0, self._due - time.monotonic())).result()
                    pending -= 1
                if pending:
                    self._tick_if_due()
            return [future.result() for future in futures]
        except BaseException:
            running = [future for future in futures if not future.cancel()]
            stop()
            wait(running)
            raise

    def _inline(self, job: Callable[[], Returned]) -> Returned:
        self._tick_if_due()
        return job()

    def _tick_if_due(self) -> None:
        if time.monotonic() >= self._due:
            try:
                self._tick()
            finally:
                self._due = time.monotonic() + TICK_SECONDS
