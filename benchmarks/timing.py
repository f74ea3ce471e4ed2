"""Times whole processes."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

PEGWISE = [sys.executable, "-m", "pegwise"]


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: str


def timed(command: Sequence[str], *, statuses: Sequence[int] = (0,)) -> Run:
    """Wall-clock time and peak memory of one run, which must end with one of the statuses."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in statuses:
            errors.seek(0)
            sys.exit(f"{' '.join(command)[:200]} ended with {process.returncode}: {errors.read()}")
        output.seek(0)
        peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Run(seconds, peak, output.read(2**20))


def side_by_side(
    commands: Mapping[str, Sequence[str]], rounds: int, statuses: Sequence[int] = (0,)
) -> dict[str, Run]:
    """The median run of each command. They take turns, so that a slow spell hits them all."""
    runs: dict[str, list[Run]] = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            runs[name].append(timed(command, statuses=statuses))
    return {
        name: Run(
            statistics.median(run.seconds for run in own),
            max(run.megabytes for run in own),
            sorted(own, key=lambda run: run.seconds)[len(own) // 2].output,
        )
        for name, own in runs.items()
    }


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*names: str) -> None:
    print_row(*names)
    print("|" + "---|" * len(names))
