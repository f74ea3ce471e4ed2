"""Does the exact search's jobs one by one, where there are no threads."""

from functools import partial

from pegwise.engine.reply_tables import Solver
from pegwise.engine.thread_pool import ThreadPool
from pegwise.solving.pieces import Work


def work_through(work: Work, solver: Solver, pool: ThreadPool) -> None:
    while (job := work.take()) is not None:
        [answer] = pool.run([partial(job.run, solver)])
        work.give(job, answer)
