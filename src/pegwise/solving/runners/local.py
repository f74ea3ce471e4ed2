"""Does the exact search's jobs on this machine."""

import threading
from contextlib import suppress
from functools import partial

from pegwise.engine.exact_solver import ExactSolver
from pegwise.engine.extension import Stopped
from pegwise.engine.thread_pool import ThreadPool
from pegwise.solving.pieces import Job, Work


def work_through(work: Work, solver: ExactSolver, pool: ThreadPool) -> None:
    """Run the work's jobs until it is done: on the pool's threads, or with none, one by one."""
    if pool.is_inline:
        while (job := work.take()) is not None:
            [answer] = pool.run([partial(job.run, solver)])
            work.give(job, answer)
        return
    changed, over = threading.Condition(), threading.Event()

    def stop() -> None:
        over.set()
        solver.stop()
        with changed:
            changed.notify_all()

    def take() -> Job | None:
        with changed:
            while not over.is_set():
                if (job := work.take()) is not None:
                    return job
                if work.is_done:
                    stop()
                else:
                    changed.wait()
        return None

    def worker() -> None:
        with suppress(Stopped):
            while (job := take()) is not None:
                answer = job.run(solver)
                with changed:
                    work.give(job, answer)
                    changed.notify_all()

    pool.run([worker] * pool.threads, stop)
