"""A real scheduler and two worker processes, all on the loopback address."""

import json
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import pytest
from distributed import Client, Future
from systems import IS_WINE, signal_named
from terminal import COMMAND, PATIENCE, Terminal

from pegwise import ClusterError, LimitError, Rules, load_strategy, solve, verify
from pegwise.solving.runners import cluster, cluster_worker

pytestmark = pytest.mark.skipif(
    IS_WINE and sys.version_info < (3, 13),
    reason="before Python 3.13, Dask hangs unless the clock is as coarse as on Windows",
)

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def running(*command):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def dask(role, *arguments):
    return running(sys.executable, "-m", "dask", role, *LOOPBACK, *arguments)


def wait_until(condition):
    patience = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < patience
        time.sleep(0.02)


class Rig:
    def __init__(self, stack, folder):
        self._stack, self._folder, file = stack, folder, folder / "scheduler.json"
        self.scheduler = stack.enter_context(
            dask("scheduler", "--port", "0", "--scheduler-file", file)
        )
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        self.client = stack.enter_context(Client(self.address, set_as_default=False))

    def add_workers(self, *threads):
        options = self.address, "--no-nanny", "--local-directory", self._folder, "--nthreads"
        workers = [self._stack.enter_context(dask("worker", *options, str(n))) for n in threads]
        self.client.wait_for_workers(len(threads), PATIENCE)
        return workers

    def executing(self):
        return list(self.client.run(lambda dask_worker: dask_worker.state.executing_count).values())


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with ExitStack() as stack:
        rig = Rig(stack, tmp_path_factory.mktemp("cluster"))
        rig.add_workers(2, 2)
        yield rig


@pytest.fixture
def own(tmp_path):
    with ExitStack() as stack:
        yield Rig(stack, tmp_path)


@pytest.mark.parametrize(
    "options",
    [{}, {"objective": "crush"}, {"after": "1122 0 3", "consistent": True}, {"time_limit": 1000}],
)
def test_the_tree_is_the_one_found_alone(shared, options):
    rules = Rules(4, 5)
    found = solve(rules, scheduler=shared.address, **options)
    assert found.proven and found.nodes
    assert found.strategy == solve(rules, **options).strategy


@pytest.mark.parametrize(
    ("rules", "after"),
    [
        (Rules(4, 4, feedback="black"), None),
        (Rules(4, 4, feedback="total"), None),
        (Rules.preset("words"), "FUZZY ----Y"),
        (Rules(4, 7, feedback="positions", hard=True), "1112 ---Y"),
    ],
    ids=["black", "total", "words", "hard mode"],
)
def test_other_games(shared, rules, after):
    found = solve(rules, scheduler=shared.address, after=after)
    assert found.proven and found.nodes
    assert found.strategy == solve(rules, after=after).strategy


def test_a_ceiling_a_start_and_pieces_that_are_cut_again(shared, monkeypatch):
    rules = Rules(4, 5)
    start = solve(rules, strategy="knuth").strategy
    alone = solve(rules, start=start)
    monkeypatch.setattr("pegwise.solving.schedule.DEAR_SECONDS", 0)
    assert solve(rules, scheduler=shared.address, start=start).strategy == alone.strategy
    none = solve(rules, scheduler=shared.address, below=alone.total)
    assert (none.feasible, none.proven, none.lower_bound) == (False, True, alone.total)


def test_workers_stop_when_the_command_is_killed(shared):
    options = "--pegs", "6", "--colors", "7", "--repeats", "none", "--scheduler", shared.address
    with running(*COMMAND, "solve", *options):
        wait_until(lambda: all(shared.executing()))
    wait_until(lambda: not any(shared.executing()))


def test_a_worker_that_cannot_take_part(shared, monkeypatch):
    with pytest.raises(LimitError, match="memory"):
        solve(Rules(4, 6), scheduler=shared.address, threads=1, memory="45M")
    monkeypatch.setattr(cluster_worker, "VERSION", "0.0")
    with pytest.raises(ClusterError, match=r"not 0\.0"):
        solve(Rules(2, 2), scheduler=shared.address)


def test_a_worker_is_killed_mid_run(own, tmp_path):
    victim, _ = own.add_workers(1, 1)

    def kill_one(progress):
        if victim.poll() is None and progress.fraction and all(own.client.processing().values()):
            victim.kill()
            victim.wait()

    rules, checkpoint = Rules(4, 7), tmp_path / "search.db"
    found = solve(rules, scheduler=own.address, progress=kill_one, checkpoint=checkpoint)
    assert victim.poll() is not None
    assert (found.total, found.proven) == (11228, True)
    assert solve(rules, checkpoint=checkpoint).nodes == 0


def test_an_answer_that_never_arrives_is_worked_out_again(shared, monkeypatch):
    first = iter([True])

    def result(future, timeout, real=Future.result):
        if next(first, False):
            raise TimeoutError
        return real(future, timeout)

    monkeypatch.setattr(Future, "result", result)
    assert solve(Rules(4, 6), scheduler=shared.address).total == 5625
    assert not list(first)


def test_no_workers_and_then_no_scheduler(own, monkeypatch):
    monkeypatch.setattr(cluster, "WORKER_SECONDS", 0.2)
    with pytest.raises(ClusterError, match="no workers"):
        solve(Rules(2, 2), scheduler=own.address)
    own.add_workers(1)
    own.client.close()
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 2)
    with pytest.raises(ClusterError, match="cluster at"):
        solve(Rules(5, 6), scheduler=own.address, progress=lambda _: own.scheduler.kill())


def test_nobody_listens(cli, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        outcome = cli("solve", "--scheduler", f"127.0.0.1:{reserved.getsockname()[1]}")
    assert (outcome.status, len(outcome.err.splitlines())) == (2, 2)
    assert "cannot be reached" in outcome.err


def test_the_version_covers_the_source(monkeypatch):
    assert cluster_worker._version() == cluster_worker.VERSION
    with monkeypatch.context() as patch:
        patch.setattr(cluster_worker, "SOURCE_HASH", "another")
        assert cluster_worker._version() != cluster_worker.VERSION
    monkeypatch.setattr(cluster_worker.Path, "rglob", lambda *_: [cluster_worker.Path(__file__)])
    assert cluster_worker._version() != cluster_worker.VERSION


@pytest.mark.parametrize(
    ("victim", "fate", "cause"),
    [
        ("worker", "SIGKILL", "no workers for"),
        ("scheduler", "SIGSTOP", "not answered for"),
    ],
)
@pytest.mark.filterwarnings("ignore:The cluster has lost")
def test_no_wait_is_unbounded(own, monkeypatch, victim, fate, cause):
    fate = signal_named(fate)
    [worker] = own.add_workers(1)
    own.client.close()

    monkeypatch.setattr(cluster, "_SECONDS_PER_HEADCOUNT", 0.1)

    def strike(_):
        monkeypatch.setattr(cluster, "LOST_SECONDS", 2.5)
        (worker if victim == "worker" else own.scheduler).send_signal(fate)

    with pytest.raises(ClusterError, match=cause):
        solve(Rules(5, 6), scheduler=own.address, progress=strike)


@pytest.mark.parametrize(
    ("victim", "fate", "limit", "status"),
    [
        ("worker", "SIGKILL", "4", 0),
        ("scheduler", "SIGSTOP", "inf", 130),
        ("scheduler", "SIGKILL", "inf", 2),
    ],
)
def test_a_failing_cluster_does_not_cost_the_best_tree(own, tmp_path, victim, fate, limit, status):
    fate = signal_named(fate)
    [worker], tree = own.add_workers(1), tmp_path / "tree"
    own.client.close()
    options = "--pegs", "5", "--time-limit", limit, "--scheduler", own.address, "-o", str(tree)
    with Terminal("solve", *options) as terminal:
        terminal.expect(r"best [\d,]+|Total")
        (worker if victim == "worker" else own.scheduler).send_signal(fate)
        if status == 130:
            for _ in range(15):  # until the search is surely waiting for the scheduler
                terminal.expect(r"best [\d,]+")
            terminal.process.send_signal(signal.SIGINT)
        assert terminal.finish() == status
        assert "Traceback" not in terminal.text
        assert f"{verify(load_strategy(tree)).total:,} guesses" in terminal.text
