"""What runs on a Dask worker: a reply table and a memo for each search, shared by its threads."""

import hashlib
import threading
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from distributed import WorkerPlugin, get_worker

from pegwise.core.errors import ClusterError
from pegwise.engine import machine
from pegwise.engine.exact_solver import ExactSolver
from pegwise.engine.extension import SOURCE_HASH, Stopped
from pegwise.engine.prices import Prices
from pegwise.engine.thread_pool import ThreadPool
from pegwise.position import Position
from pegwise.solving import proof_limits
from pegwise.solving.exact_search import ExactSearch
from pegwise.solving.pieces import Job

_IDLE_SECONDS = 60  # after which a search's memory is freed


def _version() -> str:
    """The version with a hash of the source, since any two commits may share a number."""
    digest = hashlib.sha256(SOURCE_HASH.encode())
    # In the same order and with the same line ends on every system.
    for path in sorted(Path(__file__).parents[2].rglob("*.py"), key=Path.as_posix):
        digest.update(path.read_text(encoding="utf-8").encode())
    return f"{version('pegwise')}+{digest.hexdigest()[:10]}"


VERSION = _version()  # at import, since the files may change under a running worker


@dataclass(frozen=True)
class Assignment:
    """What a worker needs in order to join a search."""

    name: str
    version: str
    position: Position
    memory: int | None


class Task:
    """A job with all that a worker needs. Dask would take a bare tuple apart."""

    def __init__(self, assignment: Assignment, prices: Prices, job: Job) -> None:
        self.assignment, self.prices, self.job = assignment, prices, job

    def __call__(self) -> tuple[object, int]:
        """The answer, or None if the job was stopped; and the nodes not yet reported."""
        worker: Any = get_worker()
        host: Host = worker.plugins[Host.name]
        return host.run(worker.get_current_task(), self)


class _HostedSearch:
    """One search on one worker."""

    def __init__(self, assignment: Assignment, threads: int, memory: int) -> None:
        if assignment.version != VERSION:
            raise ClusterError(
                f"A worker has Pegwise {VERSION}, and not {assignment.version}. Install the same "
                "commit on every machine."
            )
        self._memo_bytes = proof_limits.memo_size(assignment.position, threads, memory)
        with ThreadPool(threads) as pool:
            self._search = ExactSearch(assignment.position, pool)
            self._search.build_table()
        self._solvers: dict[Prices, ExactSolver] = {}
        self._reported = 0
        self.timer: threading.Timer | None = None

    def solver(self, prices: Prices) -> ExactSolver:
        """The solver for these prices. It takes the place of the one for any others."""
        if prices not in self._solvers:
            solver = self._search.new_solver(prices, self._memo_bytes)
            self._solvers, self._reported = {prices: solver}, 0
        return self._solvers[prices]

    def new_nodes(self) -> int:
        """The guesses attempted since the last call."""
        before, self._reported = self._reported, sum(s.nodes for s in self._solvers.values())
        return self._reported - before


class Host(WorkerPlugin):
    """Holds a worker's searches, and runs their jobs.

    It also stops the jobs that Dask cancels, as when the command is killed: some take hours.
    """

    name = "pegwise"
    idempotent = True

    def setup(self, worker: Any) -> None:
        """Dask calls this once on each worker."""
        self._threads = worker.state.nthreads
        # Dask pauses a worker that nears its limit.
        limit = worker.memory_manager.memory_limit
        self._memory = int(0.6 * limit) if limit else machine.memory_bytes(None)
        self._searches: dict[str, _HostedSearch] = {}
        self._running: dict[object, ExactSolver] = {}
        self._cancelled: set[object] = set()
        self._stopped: set[ExactSolver] = set()
        self._building, self._changed = threading.Lock(), threading.Condition()

    def transition(self, key: object, start: str, finish: str, **_: Any) -> None:
        """Stop a job that is cancelled. Dask calls this whenever a task changes its state."""
        is_cancelled = start == "executing" and finish in ("released", "cancelled")
        if not (is_cancelled and str(key).startswith(self.name)):
            return
        with self._changed:
            if solver := self._running.get(key):
                self._stopped.add(solver)
                solver.stop()
            else:
                self._cancelled.add(key)

    def run(self, key: object, task: Task) -> tuple[object, int]:
        """The same as calling the task. A stop ends every job of its solver."""
        assignment = task.assignment
        with self._building:
            hosted = self._searches.get(assignment.name) or _HostedSearch(
                assignment, self._threads, assignment.memory or self._memory
            )
            self._searches[assignment.name] = hosted
        with self._changed:
            if hosted.timer:
                hosted.timer.cancel()
            solver = hosted.solver(task.prices)
            self._changed.wait_for(lambda: solver not in self._stopped)
            self._running[key] = solver
            is_wanted = key not in self._cancelled
            self._cancelled.discard(key)
        answer = None
        try:
            answer = task.job.run(solver) if is_wanted else None
        except Stopped:
            pass
        finally:
            with self._changed:
                del self._running[key]
                nodes = hosted.new_nodes()
                if solver not in self._running.values():
                    self._rest(solver, hosted, assignment.name)
        return answer, nodes

    def _rest(self, solver: ExactSolver, hosted: _HostedSearch, name: str) -> None:
        """Make an idle solver ready for more, and free its search unless some comes soon."""
        solver.resume()
        self._stopped.discard(solver)
        self._changed.notify_all()
        if hosted.timer:
            hosted.timer.cancel()
        hosted.timer = threading.Timer(_IDLE_SECONDS, self._searches.pop, (name, None))
        hosted.timer.daemon = True
        hosted.timer.start()
