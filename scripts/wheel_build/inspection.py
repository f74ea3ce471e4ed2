"""Checks a wheel without running it."""

from pathlib import Path

from wheel_build.targets import Target


def inspect_wheel(wheel: Path, target: Target) -> None:
    pass
