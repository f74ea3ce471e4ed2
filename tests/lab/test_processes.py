"""`map_on_cores`, with work that a new process can import."""

import multiprocessing
import operator
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count, islice, repeat

import pytest
from terminal import PATIENCE

from pegwise.lab.processes import map_on_cores


@pytest.fixture
def workers_at_once(monkeypatch):
    monkeypatch.setattr("pegwise.lab.processes._SECONDS_ALONE", 0)


def printed_by(program, tmp_path):
    (script := tmp_path / "script.py").write_text(program)
    run = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=PATIENCE)
    assert (run.returncode, run.stderr) == (0, "")
    return run.stdout


def test_endless_items_come_in_order_and_are_read_only_a_little_ahead(workers_at_once):
    items, others = count(), set(multiprocessing.active_children())
    with closing(map_on_cores(str, items, 2)) as results:
        assert list(islice(results, 3000)) == list(map(str, range(3000)))
        assert len(set(multiprocessing.active_children()) - others) == 1
    assert next(items) < 4000
    assert set(multiprocessing.active_children()) <= others


def test_from_another_thread(workers_at_once):
    with ThreadPoolExecutor() as threads:
        ids = threads.submit(set, map_on_cores(operator.call, repeat(os.getpid, 50), 2)).result()
    assert len(ids - {os.getpid()}) == 1


def test_a_daemon_works_alone(workers_at_once, monkeypatch):
    monkeypatch.setattr(multiprocessing.current_process(), "daemon", True)
    assert set(map_on_cores(operator.call, repeat(os.getpid, 50), 2)) == {os.getpid()}


def test_a_script_with_no_main_guard_runs_once(tmp_path):
    program = """
import operator, os
from pegwise.lab import processes
print("started")
processes._SECONDS_ALONE = 0
print(len(set(processes.map_on_cores(operator.call, [os.getpid] * 50, 2))))
"""
    assert printed_by(program, tmp_path) == "started\n2\n"


def test_closing_waits_for_no_task(tmp_path):
    program = f"""
import functools, multiprocessing, time
from joblib.externals.loky import process_executor
from pegwise.lab.worker_pool import WorkerPool

# joblib's thread is made slow, so that the pool is closed before it has queued the last task.
def wait(*arguments, real=process_executor.wait):
    time.sleep(0.2)
    return real(*arguments)

process_executor.wait = wait
pool = WorkerPool(2)
for _ in range(3):
    pool.offer(functools.partial(time.sleep, {2 * PATIENCE}))
    time.sleep(0.01)
pool.close()
print(multiprocessing.active_children())
"""
    assert printed_by(program, tmp_path) == "[]\n"


def test_short_work_needs_no_joblib(tmp_path):
    program = """
import sys
sys.modules["joblib"] = None
from pegwise.lab.processes import map_on_cores
print(sum(map_on_cores(abs, range(100), 8)))
"""
    assert printed_by(program, tmp_path) == "4950\n"
