"""File locks, and other calls on files that not every operating system has."""

import errno
import os
import re
from pathlib import Path
from typing import BinaryIO

_MOST_LINKS = 40


def descriptor_of(path: str | os.PathLike[str]) -> int | None:
    """The open stream that a name such as /dev/stdout stands for. Its file must not be replaced."""
    link, descriptors = Path(path), os.path.realpath("/dev/fd")
    for _ in range(_MOST_LINKS):
        if re.fullmatch("[0-9]{1,9}", link.name) and os.path.realpath(link.parent) == descriptors:
            return int(link.name)
        if not link.is_symlink():
            break
        link = link.parent / link.readlink()
    return None


def has_locks(folder: Path) -> bool:
    """Whether files in this folder can be locked.

    It is tried on a new file, since closing one that is in use would drop its lock.
    """
    import fcntl
    import tempfile

    try:
        with tempfile.TemporaryFile(dir=folder) as scratch:
            fcntl.lockf(scratch, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return error.errno not in (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP)
    return True


def lock(stream: BinaryIO, *, wait: bool) -> bool:
    """Whether the stream now has its file's lock, which ends with the stream or the process."""
    import fcntl

    try:
        fcntl.flock(stream, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        return False
    return True


def longest_name(folder: Path) -> int:
    """The most bytes that a file's name may have in this folder."""
    return os.pathconf(folder, "PC_NAME_MAX")
