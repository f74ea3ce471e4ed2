"""Terminals and pipes."""

import errno
import io
import os
import stat
import sys
from typing import Any, TextIO

_VIRTUAL_TERMINAL = 4  # the mode in which a Windows console obeys escape codes


def write_some(stream: io.RawIOBase, data: Any) -> int:
    """Write as much as the stream takes, once it takes any, and return how much.

    Raises BrokenPipeError if its reader has gone.
    """
    try:
        while (count := stream.write(data)) is None:  # some parents leave their pipes non-blocking
            import select

            select.select([], [stream], [])
    except OSError as error:
        is_how_windows_says_it = sys.platform == "win32" and error.errno == errno.EINVAL
        if is_how_windows_says_it and stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode):
            raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from error
        raise
    return count


def take_as_terminal(descriptor: int) -> bool:
    """Whether the output is a terminal that obeys escape codes, once it is asked to."""
    if not os.isatty(descriptor):
        return False
    if sys.platform == "win32":  # where NUL passes for a terminal too, but has no mode
        import ctypes
        import msvcrt
        from ctypes.wintypes import DWORD, HANDLE

        windows, mode = ctypes.windll.kernel32, DWORD()
        console = HANDLE(msvcrt.get_osfhandle(descriptor))
        return bool(
            windows.GetConsoleMode(console, ctypes.byref(mode))
            and windows.SetConsoleMode(console, mode.value | _VIRTUAL_TERMINAL)
        )
    return True


def encoding_for(stream: TextIO | None) -> str:
    """The encoding to write in place of this standard stream, which is None if it is closed."""
    # For a pipe or a file, Windows would choose an old code page that lacks most characters.
    is_left_to_windows = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    return "utf-8" if stream is None or is_left_to_windows else stream.encoding
