"""How many threads and how much memory a job may use."""

import re

from pegwise.core.arguments import as_count, is_whole
from pegwise.core.cures import Cure
from pegwise.core.errors import LimitError, OptionError
from pegwise.core.grammar import counted
from pegwise.core.quoting import quoted
from pegwise.platform.resources import installed_memory, usable_cores

MAX_THREADS = 1024

_UNITS = {"": 1, "K": 2**10, "M": 2**20, "G": 2**30, "T": 2**40}


def thread_count(threads: int | None) -> int:
    """The threads to use: those asked for, or by default the cores that this process may use."""
    if threads is not None:
        return min(as_count("The number of threads", threads), MAX_THREADS)
    return usable_cores()


def memory_bytes(memory: int | str | None) -> int:
    """A size such as "500M" or "4 GB" in bytes; by default, half of the machine's memory."""
    if memory is None:
        return installed_memory() // 2
    if is_whole(memory, 1):
        return int(memory)
    match = re.fullmatch(r"(\d{1,15}(?:\.\d+)?) *(?:([KMGT])I?)?B?", str(memory).strip().upper())
    if not match:
        raise OptionError(f"The memory must be a size such as 500M or 4G, not {quoted(memory)}.")
    return int(float(match[1]) * _UNITS[match[2] or ""])


def short_of_memory(needed: int, limit: int, *cures: Cure) -> LimitError:
    """The error for a job that needs so many bytes, and may not have them."""
    return LimitError(
        f"This needs {_size_in_words(needed + 2**20)} of memory, and the limit is "
        f"{_size_in_words(limit)}.",
        Cure("Raise {}.", "memory"),
        *cures,
    )


def _size_in_words(size: int) -> str:
    if size >= 2**30:
        return f"{size / 2**30:.1f} GB"
    return f"{size / 2**20:.0f} MB" if size >= 2**20 else counted(size, "byte")
