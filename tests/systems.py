"""Marks that skip a test on a system where it cannot apply, and give the reason."""

import ctypes
import signal
import sys

import pytest

IS_WINDOWS = sys.platform == "win32"
IS_WINE = IS_WINDOWS and hasattr(ctypes.windll.ntdll, "wine_get_version")


def not_on_windows(reason):
    return pytest.mark.skipif(IS_WINDOWS, reason=reason)


def only_on_windows(reason):
    return pytest.mark.skipif(not IS_WINDOWS, reason=reason)


sends_signals = not_on_windows("on Windows, a signal from another process can only kill")
uses_dev = not_on_windows("Windows has no /dev")
uses_dev_full = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")
uses_any_name = not_on_windows("Windows forbids this name for a file")
makes_links = not_on_windows("on Windows, making a symbolic link takes a privilege")


def signal_named(name):
    """The signal. It skips the test if this system has none of that name."""
    if not hasattr(signal, name):
        pytest.skip(f"this system has no {name}")
    return getattr(signal, name)
