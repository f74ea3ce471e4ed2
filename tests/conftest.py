import gc
import json
import os
import shutil
from contextlib import ExitStack
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from pegwise import _native
from pegwise.cli.main import run

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure():
    gc.set_threshold(100_000)  # by default it searches our large heap for garbage all the time


@pytest.fixture(scope="session")
def tool():
    """Finds a program by any of its names, or skips the test."""

    def find(*names):
        if path := next(filter(None, map(shutil.which, names)), None):
            return path
        assert not os.environ.get("PEGWISE_NEEDS_TOOLS"), f"{names[0]} is not installed"
        pytest.skip(f"these tests need {names[0]}, which is not installed")

    return find


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process."""

    def call(*arguments):
        status = run([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return call


@pytest.fixture(params=_native.available_kernels())
def kernels(request, monkeypatch):
    """Runs the test once on each instruction set."""
    monkeypatch.setenv("PEGWISE_KERNELS", request.param)
    return request.param


@pytest.fixture
def each_kernels(monkeypatch):
    """Loops over the instruction sets inside a test, so that a slow reference runs only once."""

    def loop():
        for name in _native.available_kernels():
            monkeypatch.setenv("PEGWISE_KERNELS", name)
            yield name

    return loop


@pytest.fixture
def stdin(monkeypatch, tmp_path):
    """Sets the bytes of standard input."""

    def feed(data):
        (tmp_path / "stdin").write_bytes(data)
        monkeypatch.setattr("sys.stdin", files.enter_context((tmp_path / "stdin").open()))

    with ExitStack() as files:
        yield feed
