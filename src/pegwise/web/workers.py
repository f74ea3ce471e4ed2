"""Runs computations off the event loop, a few at a time."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from starlette.exceptions import HTTPException

from pegwise.engine.machine import thread_count

MAX_WAITING = 64
MAX_WAIT_SECONDS = 20.0


class Workers:
    """Some threads with a short queue. A job is never cut off: app/limits.py bounds its work."""

    def __init__(self, threads: int | None = None) -> None:
        self._pool = ThreadPoolExecutor(threads or max(2, thread_count(None)), "pegwise-web")
        self._waiting = 0

    async def run(self, job: Callable[[], tuple[int, str]]) -> tuple[int, str]:
        """What the job returns. Raises HTTPException if the queue is full, or too slow."""
        busy = HTTPException(429, "The server is busy with other requests. Try again shortly.")
        if self._waiting >= MAX_WAITING:
            raise busy
        self._waiting += 1
        queued = self._pool.submit(job)
        answer = asyncio.wrap_future(queued)
        try:
            await asyncio.wait([answer], timeout=MAX_WAIT_SECONDS)
            if queued.cancel():  # which only one that has not started allows
                raise busy
            return await answer
        finally:
            answer.cancel()
            self._waiting -= 1

    def close(self) -> None:
        """Drop the jobs that wait, and do not wait for those that run."""
        self._pool.shutdown(wait=False, cancel_futures=True)
