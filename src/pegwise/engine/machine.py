"""What this machine offers: instruction sets, cores and memory."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pegwise import _native
from pegwise.core.errors import (
    LimitError,
    OptionError,
    as_count,
    counted,
    is_whole,
    quoted,
    require_choice,
)
from pegwise.core.space import Space

MAX_THREADS = 1024

_AVAILABLE = tuple(_native.available_kernels())
_CGROUPS, _OWN_CGROUPS = Path("/sys/fs/cgroup"), Path("/proc/self/cgroup")
_UNITS = {"": 1, "K": 2**10, "M": 2**20, "G": 2**30, "T": 2**40}


def kernels() -> str:
    """The fastest instruction set, unless PEGWISE_KERNELS names another."""
    chosen = os.environ.get("PEGWISE_KERNELS") or _AVAILABLE[0]
    require_choice("On this machine PEGWISE_KERNELS", chosen, _AVAILABLE)
    return chosen


def native_space(space: Space) -> _native.Space:
    lead, blank = (-1 if symbol is None else symbol for symbol in (space.barred_lead, space.blank))
    return _native.Space(space.pegs, space.symbols, space.distinct, lead, blank)


def thread_count(threads: int | None) -> int:
    """By default, the cores that this process may use."""
    if threads is not None:
        return min(as_count("The number of threads", threads), MAX_THREADS)
    has_affinity = hasattr(os, "sched_getaffinity")
    cores = len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
    quotas = [
        *_cgroup_limits("", "cpu.max"),
        *_cgroup_limits("cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us"),
    ]
    return min([cores, *(-(-quota // period) for quota, period in quotas)])


def memory_bytes(memory: int | str | None) -> int:
    """A size such as "500M" or "4 GB" in bytes; by default, half of the machine's memory."""
    if memory is None:
        return _installed_memory() // 2
    if is_whole(memory, 1):
        return int(memory)
    match = re.fullmatch(r"(\d{1,15}(?:\.\d+)?) *(?:([KMGT])I?)?B?", str(memory).strip().upper())
    if not match:
        raise OptionError(f"The memory must be a size such as 500M or 4G, not {quoted(memory)}.")
    return int(float(match[1]) * _UNITS[match[2] or ""])


def short_of_memory(needed: int, limit: int, *cures: str) -> LimitError:
    return LimitError(
        f"This needs {_describe(needed + 2**20)} of memory, and the limit is {_describe(limit)}.\n"
        f"{', or '.join(['Raise --memory', *cures])}."
    )


def _describe(size: int) -> str:
    if size >= 2**30:
        return f"{size / 2**30:.1f} GB"
    return f"{size / 2**20:.0f} MB" if size >= 2**20 else counted(size, "byte")


def _installed_memory() -> int:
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
