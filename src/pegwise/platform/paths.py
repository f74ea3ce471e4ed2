"""What the name of a file means."""

import errno
import os
import re
import sys
from pathlib import Path

_MOST_LINKS = 40
_LONG_WINDOWS_PATH = 230  # characters. Windows stops at 259, and a draft's name may be the longer.
_NEVER_IN_A_WINDOWS_NAME = '*?:"<>|'
# Windows drops a final dot or space, and takes a name such as aux.json for that of a device.
_DEVICE_OR_TRIMMED = re.compile(r".*[^. ][. ]+|(aux|con|nul|prn|com[1-9]|lpt[1-9]) *\..*", re.I)
_UNLIMITED = "\\\\?\\"  # the start of a Windows path of any length


def real_path(path: str | os.PathLike[str]) -> Path:
    """The path from the root, with its links followed, in a form that works at any length."""
    real = os.path.realpath(path)
    if sys.platform == "win32" and len(real) > _LONG_WINDOWS_PATH and real[:4] != _UNLIMITED:
        is_on_a_server = real.startswith("\\\\")
        real = f"{_UNLIMITED}UNC{real[1:]}" if is_on_a_server else _UNLIMITED + real
    return Path(real)


def comparable_name(path: str | os.PathLike[str]) -> str:
    """A text that is the same for two paths if they would name the same new file."""
    real = str(real_path(path))
    return real.lower() if sys.platform in ("win32", "darwin") else real


def check_name(path: str | os.PathLike[str]) -> None:
    """Raise OSError if no file can have this name. Windows would say so vaguely, or too late."""
    if sys.platform == "win32":
        name = Path(path).name
        if set(name) & set(_NEVER_IN_A_WINDOWS_NAME):
            signs = " ".join(_NEVER_IN_A_WINDOWS_NAME)
            raise OSError(errno.EINVAL, f"no name may hold {signs} on this system")
        if _DEVICE_OR_TRIMMED.fullmatch(name):
            raise OSError(errno.EINVAL, "this system would take that name for another")
        if len(name) > longest_name(Path(path).parent):
            raise OSError(errno.ENAMETOOLONG, "file name too long")


def longest_name(folder: Path) -> int:
    """The most bytes that a file's name may have in this folder."""
    if sys.platform == "win32":
        return 255
    return os.pathconf(folder, "PC_NAME_MAX")


def descriptor_of(path: str | os.PathLike[str]) -> int | None:
    """The open stream that a name such as /dev/stdout stands for. Its file must not be replaced."""
    if sys.platform == "win32":
        return None
    link, descriptors = Path(path), os.path.realpath("/dev/fd")
    for _ in range(_MOST_LINKS):
        if re.fullmatch("[0-9]{1,9}", link.name) and os.path.realpath(link.parent) == descriptors:
            return int(link.name)
        if not link.is_symlink():
            break
        link = link.parent / link.readlink()
    return None
