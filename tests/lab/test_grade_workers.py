"""`grade` on several cores, and how it stops."""

import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from logged_games import many_games
from systems import sends_signals
from terminal import COMMAND, PATIENCE

from pegwise import Rules, grade
from pegwise.platform.signals import STOP_SIGNALS

MASTERMIND = Rules.preset("mastermind")


def test_any_number_of_cores(cli, saved, monkeypatch):
    monkeypatch.setattr("pegwise.lab.processes._SECONDS_ALONE", 0)
    log = saved(*many_games(50), "junk", *many_games(20))
    alone = grade(log, MASTERMIND, threads=1)
    assert alone == grade(log, MASTERMIND, threads=3)
    assert (
        cli("grade", "--game", "mastermind", log, "--json").json["players"]
        == (json.loads(alone.to_json())["players"])
    )


@sends_signals
@pytest.mark.parametrize("stop", STOP_SIGNALS)
@pytest.mark.parametrize("batches", [1, 2])
def test_a_stop_while_the_workers_start(saved, stop, batches):
    program = f"""
import itertools, os
from joblib.externals.loky import ProcessPoolExecutor
from pegwise.__main__ import main
from pegwise.lab import processes

def submit(*arguments, real=ProcessPoolExecutor.submit, calls=itertools.count(1)):
    future = real(*arguments)
    if next(calls) == {batches}:
        os.killpg(os.getpid(), {stop:d})
    return future

ProcessPoolExecutor.submit, processes._SECONDS_ALONE = submit, 0
main()
"""
    arguments = ["grade", "--game", "mastermind", "--threads", "2", saved(*many_games(20))]
    run = subprocess.run(
        [sys.executable, "-c", program, *arguments],
        capture_output=True,
        text=True,
        start_new_session=True,
        timeout=PATIENCE,
    )
    assert (run.returncode, run.stdout, run.stderr) == (128 + stop, "", "Interrupted.\n")


@sends_signals
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_a_stop_leaves_no_process(name):
    stop = signal.Signals[name]
    command = [*COMMAND, "grade", "--game", "mastermind", "--threads", "2", "-"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, text=True, start_new_session=True, **pipes) as process:
        deadline = time.monotonic() + PATIENCE
        # Until a worker has started, as well as the two processes that joblib tidies up with.
        while len(psutil.Process(process.pid).children()) < 3:
            assert time.monotonic() < deadline
            print(*map(json.dumps, many_games(16)), sep="\n", file=process.stdin, flush=True)
            time.sleep(0.05)
        (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
        # The pipes close only when the last process that holds them has gone.
        _, errors = process.communicate(timeout=PATIENCE)
    if stop == signal.SIGINT:
        assert (process.returncode, errors) == (130, "Interrupted.\n")
    else:
        assert process.returncode == -signal.SIGKILL and "Traceback" not in errors
