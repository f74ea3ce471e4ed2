"""The cores and the memory that this process may use."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

HAS_THREADS = sys.platform != "emscripten"
MOST_WORKERS = 60 if sys.platform == "win32" else sys.maxsize  # processes that one can wait for

_CGROUPS, _OWN_CGROUPS = Path("/sys/fs/cgroup"), Path("/proc/self/cgroup")


def usable_cores() -> int:
    """How many cores the process may run on, within any quota of its container."""
    # joblib.cpu_count does the same, but importing it takes longer than proving Mastermind.
    if not HAS_THREADS:
        return 1
    cores = os.cpu_count() or 1
    if sys.platform == "linux":
        cores = len(os.sched_getaffinity(0))
    quotas = [
        *_cgroup_limits("", "cpu.max"),
        *_cgroup_limits("cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us"),
    ]
    return min([cores, *(-(-quota // period) for quota, period in quotas)])


def installed_memory() -> int:
    """The machine's memory in bytes, or the container's limit if that is less."""
    limits = [*_cgroup_limits("", "memory.max"), *_cgroup_limits("memory", "memory.limit_in_bytes")]
    return min([_physical_memory(), *(limit for (limit,) in limits)])


def _physical_memory() -> int:
    """The machine's memory in bytes."""
    if sys.platform == "win32":
        import ctypes

        # A MEMORYSTATUSEX: its own size in the low half of the first word, and the total next.
        status = (ctypes.c_uint64 * 8)(64)
        if not ctypes.windll.kernel32.GlobalMemoryStatusEx(status):
            raise ctypes.WinError()
        return int(status[1])
    return os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")


def _cgroup_limits(controller: str, *files: str) -> Iterator[list[int]]:
    """The numbers in these files, for this process's control group and each above it that is set.

    Version 2 of the control groups has no controller in its paths.
    """
    try:
        groups = [line.split(":", 2) for line in _OWN_CGROUPS.read_text().splitlines()]
    except OSError:
        return
    for path in (Path(path) for _, names, path in groups if controller in names.split(",")):
        for group in (path, *path.parents):
            folder = _CGROUPS / controller / group.relative_to("/")
            with suppress(OSError, ValueError):
                numbers = [int(n) for file in files for n in (folder / file).read_text().split()]
                if min(numbers) > 0:
                    yield numbers
