"""The cores and the memory that this process may use."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

HAS_THREADS = sys.platform != "emscripten"

_CGROUPS, _OWN_CGROUPS = Path("/sys/fs/cgroup"), Path("/proc/self/cgroup")


def usable_cores() -> int:
    """How many cores the process may run on, within any quota of its container."""
    # joblib.cpu_count does the same, but importing it takes longer than proving Mastermind.
    if not HAS_THREADS:
        return 1
    has_affinity = hasattr(os, "sched_getaffinity")
    cores = len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
    quotas = [
        *_cgroup_limits("", "cpu.max"),
        *_cgroup_limits("cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us"),
    ]
    return min([cores, *(-(-quota // period) for quota, period in quotas)])


def installed_memory() -> int:
    """The machine's memory in bytes, or the container's limit if that is less."""
    installed = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    limits = [*_cgroup_limits("", "memory.max"), *_cgroup_limits("memory", "memory.limit_in_bytes")]
    return min([installed, *(limit for (limit,) in limits)])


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
