"""Does the exact search's jobs one by one, where there are no threads."""

from functools import partial

from pegwise.engine.exact_solver import ExactSolver
from pegwise.engine.thread_pool import ThreadPool
from pegwise.solving.pieces import Work


def work_through(work: Work, solver: ExactSolver, pool: ThreadPool) -> None:
    """Run the work's jobs until it is done."""
    while (job := work.take()) is not None:
        [answer] = pool.run([partial(job.run, solver)])
        work.give(job, answer)
