"""Does the exact search's jobs on a Dask cluster. Dask is imported only when one is used.

Any call to Dask can block for ever. So each is made on a thread that nobody has to wait for.
"""

import math
import os
import queue
import threading
import time
import warnings
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any, Self

from pegwise.core.errors import ClusterError, OptionError, PegwiseError, missing_extra
from pegwise.core.quoting import quoted
from pegwise.engine.prices import Prices
from pegwise.engine.thread_pool import TICK_SECONDS, ThreadPool
from pegwise.platform.signals import wait_for
from pegwise.solving.pieces import Job, Work
from pegwise.solving.request import Request

CONNECT_SECONDS = 10
WORKER_SECONDS = 30  # for a first worker
LOST_SECONDS = 60  # for a silent scheduler, or for a worker once all are gone
CLOSE_SECONDS = 1

_SECONDS_PER_HEADCOUNT = 1.0
_LEAST_PATIENCE = 5  # seconds for a step of connecting, however short the time limit
_JOBS_PER_THREAD = 1.5  # a few wait, to hide the network; more would start with stale budgets


class Cluster:
    """A connection to a scheduler that has workers, for one search."""

    def __init__(self, address: str, request: Request) -> None:
        if not isinstance(address, str) or not address.strip():
            raise OptionError(
                f"A scheduler's address is like tcp://host:8786, not {quoted(address)}."
            )
        try:
            from pegwise.solving.runners import cluster_worker
        except ModuleNotFoundError:
            raise missing_extra("A search on a cluster", "cluster") from None
        from distributed import Client

        def patience(seconds: float) -> float:
            left = (request.deadline or math.inf) - time.monotonic()
            return min(seconds, max(_LEAST_PATIENCE, left))

        self._address, self.nodes = quoted(address), 0
        self._task = cluster_worker.Task
        self._assignment = cluster_worker.Assignment(
            os.urandom(8).hex(), cluster_worker.VERSION, request.position, request.worker_memory
        )
        self._closed = threading.Event()
        connect = partial(Client, address, timeout=CONNECT_SECONDS, set_as_default=False)
        self._client: Any = self._call(connect, patience(CONNECT_SECONDS + 1), "cannot be reached")
        try:
            self._threads = 0
            self._heard_at = self._staffed_at = began = time.monotonic()
            self._counting = _start_thread(self._count_threads)
            seconds = patience(WORKER_SECONDS)
            while not self._threads:
                self._require_life()
                if time.monotonic() - began > seconds:
                    raise self._error("has no workers")
                time.sleep(TICK_SECONDS / 10)
            self._call(
                partial(self._client.register_plugin, cluster_worker.Host()),
                patience(LOST_SECONDS),
                "cannot run Pegwise; install it on the scheduler and every worker",
            )
        except BaseException:
            self.__exit__()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        wait_for(_start_thread(self._client.close), CLOSE_SECONDS)

    def work_through(
        self, work: Work, prices: Prices, pool: ThreadPool, stop_planning: Callable[[], None]
    ) -> None:
        """Run the work's jobs on the workers until it is done."""
        over = threading.Event()

        def stop() -> None:
            over.set()
            stop_planning()

        pool.run([lambda: self._dispatch(work, prices, over)], stop)

    def _dispatch(self, work: Work, prices: Prices, over: threading.Event) -> None:
        """Keep the workers busy. Each answer counts at once, so later jobs have new bounds."""
        running: dict[Any, Job] = {}
        finished: queue.SimpleQueue[tuple[Any, Future[Any]]] = queue.SimpleQueue()

        def fetch(future: Any) -> None:
            fetched = _start_thread(partial(_answer_of, future))
            fetched.add_done_callback(lambda got: finished.put((future, got)))

        def submit(job: Job) -> None:
            task = self._task(self._assignment, prices, job)
            try:  # this only queues a message
                future = self._client.submit(task, key=f"pegwise-{os.urandom(12).hex()}")
            except Exception as error:
                raise self._error("was lost", error) from error
            running[future] = job
            future.add_done_callback(fetch)

        try:
            while not over.is_set():
                room = _JOBS_PER_THREAD * max(1, self._threads)
                while len(running) < room and (job := work.take()) is not None:
                    submit(job)
                if work.is_done:
                    return
                self._require_life()
                with suppress(queue.Empty):
                    future, fetched = finished.get(timeout=TICK_SECONDS)
                    answer, nodes = self._result(fetched, "failed")
                    job = running.pop(future)
                    self.nodes += nodes
                    if answer is None:
                        submit(job)
                    else:
                        work.give(job, answer)
        finally:
            # A future that nobody holds is cancelled, and the worker then stops its job.
            for future in running:
                future.release()

    def _count_threads(self) -> None:
        """Count the workers' threads until the end, less those that Dask pauses for memory."""
        while not self._closed.is_set():
            threads = sum(self._client.sync(self._client.scheduler.ncores_running).values())
            self._heard_at = time.monotonic()
            if threads:
                self._staffed_at = self._heard_at
            elif self._threads:
                warnings.warn(
                    f"The cluster has lost its last worker. Waiting {LOST_SECONDS} s for one.",
                    RuntimeWarning,
                    stacklevel=1,
                )
            self._threads = threads
            self._closed.wait(_SECONDS_PER_HEADCOUNT if threads else TICK_SECONDS)

    def _require_life(self) -> None:
        """Raise ClusterError if the scheduler or all the workers have been gone too long."""
        if self._counting.done():
            self._result(self._counting, "was lost")
        now = time.monotonic()
        if now - self._heard_at > LOST_SECONDS:
            raise self._error(f"has not answered for {LOST_SECONDS} s")
        if not self._threads and now - self._staffed_at > LOST_SECONDS:
            raise self._error(f"has had no workers for {LOST_SECONDS} s")

    def _call(self, call: Callable[[], Any], seconds: float, failure: str) -> Any:
        """What a call to Dask returns, if it does within so many seconds."""
        wait_for(started := _start_thread(call), seconds)
        if not started.done():
            raise self._error("does not answer")
        return self._result(started, failure)

    def _result(self, done: Future[Any], failure: str) -> Any:
        """What a finished call returned. An error of Dask's becomes a ClusterError."""
        # Dask passes on whatever went wrong on any machine.
        if (error := done.exception()) and not isinstance(error, PegwiseError):
            raise self._error(failure, error) from error
        return done.result()

    def _error(self, failure: str, cause: BaseException | None = None) -> ClusterError:
        """The error that says what the cluster failed to do, and why."""
        said = f"\nDask says {quoted(str(cause) or type(cause).__name__, 200)}." if cause else ""
        return ClusterError(f"The cluster at {self._address} {failure}.{said}")


def _answer_of(future: Any) -> Any:
    """A finished job's answer and its count of nodes. With no answer, the job must be run again."""
    try:
        return future.result(LOST_SECONDS)
    except TimeoutError:  # its worker has vanished, and left the connection open
        return None, 0


def _start_thread(call: Callable[[], Any]) -> Future[Any]:
    """Make the call on a thread that, unlike a pool's, Python does not wait for at its exit."""
    outcome: Future[Any] = Future()

    def run() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name="pegwise-dask", daemon=True).start()
    return outcome
