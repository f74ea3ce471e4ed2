"""joblib's worker processes, made safe to stop at any moment.

joblib.Parallel would read its input on another thread, and keep its workers afterwards.
"""

import gc
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import nullcontext
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import Generic, TypeVar

from joblib.externals.loky import ProcessPoolExecutor

from pegwise.platform.signals import children_shielded, start_resource_tracker, stops_postponed

Output = TypeVar("Output")


class WorkerPool(Generic[Output]):
    """Workers that leave the stop signals to this process, and end with it, however it ends.

    A stop in the middle of a call to joblib would leave it unable to shut down. So the methods
    postpone stops, and a caller must too, from making the pool until it is sure to be closed.
    """

    def __init__(self, workers: int) -> None:
        self.unfinished: list[Future[Output]] = []  # as of the last offer
        # As many as joblib's queue holds, so that `close` need not wait for room in it.
        self._capacity = 2 * workers + 1
        self._other_threads = set(threading.enumerate())
        self._lifeline, self._own_end = Pipe(duplex=False)
        # joblib needs two helper processes. Starting one may lift the shield, so each has its own.
        start_resource_tracker()
        with children_shielded():
            self._executor = ProcessPoolExecutor(
                workers,
                initializer=_start_worker,
                initargs=(self._lifeline, gc.get_threshold()),
                env={"OPENBLAS_NUM_THREADS": "1"},  # joblib loads NumPy, whose threads would spin
            )

    def offer(self, task: Callable[[], Output]) -> Future[Output] | None:
        """The task's future, or None if the workers have enough to do. The first starts them."""
        # Only the first finds the list empty, and on Windows a shield loses a Ctrl-C meanwhile.
        with stops_postponed(), nullcontext() if self.unfinished else children_shielded():
            self.unfinished = [future for future in self.unfinished if not future.done()]
            if len(self.unfinished) == self._capacity:
                return None
            self.unfinished.append(self._executor.submit(task))
            return self.unfinished[-1]

    def close(self) -> None:
        """End the workers, without waiting for their tasks."""
        with stops_postponed(), self._lifeline, self._own_end:
            # joblib 1.6 fails if it is to kill its workers before it has queued every task.
            while not all(future.running() or future.done() for future in self.unfinished):
                time.sleep(0.001)
            self._executor.shutdown(kill_workers=not all(map(Future.done, self.unfinished)))
            # joblib does not wait for this thread. A command that ended before it would leak its
            # semaphores, and joblib would print a warning.
            for thread in set(threading.enumerate()) - self._other_threads:
                if thread.name == "QueueFeederThread":
                    thread.join(timeout=1)


def _start_worker(lifeline: Connection, gc_threshold: tuple[int, int, int]) -> None:
    """Make a worker collect garbage as its parent does, and end as soon as the parent is gone."""

    def end_with_parent() -> None:
        try:
            lifeline.recv()  # nothing is ever sent: it fails when the parent's end is closed
        finally:
            os._exit(0)

    gc.set_threshold(*gc_threshold)
    threading.Thread(target=end_with_parent, daemon=True).start()
