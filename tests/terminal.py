"""Drives the real command through a pseudo-terminal."""

import os
import queue
import re
import select
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pyte
import pytest

COMMAND = [sys.executable, "-m", "pegwise"]
PATIENCE = 60


class Terminal:
    def __init__(self, *arguments, **environment):
        termios = pytest.importorskip("termios", reason="this system has no pseudo-terminals")
        self._master, slave = os.openpty()
        termios.tcsetwinsize(slave, (24, 80))
        inherited = {key: value for key, value in os.environ.items() if key != "NO_COLOR"}
        self.process = subprocess.Popen(
            [*COMMAND, *arguments],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=inherited | {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | environment,
            start_new_session=True,
        )
        os.close(slave)
        self._received = b""
        self._seen = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._master)

    @property
    def raw(self):
        return self._received.decode(errors="ignore")

    @property
    def text(self):
        return re.sub(r"\x1b\[[\d;?]*[A-Za-z]|\r", "", self.raw)

    @property
    def screen(self):
        """The lines that a person would see now."""
        screen = pyte.Screen(80, 24)
        pyte.Stream(screen).feed(self.raw)
        return [line.rstrip() for line in screen.display]

    def expect(self, pattern):
        while not (match := re.compile(pattern).search(self.text, self._seen)):
            assert self._receive(), f"{pattern} never came:\n{self.text}"
        self._seen = match.end()
        return match

    def type(self, line):
        os.write(self._master, f"{line}\n".encode())

    def interrupt_at_prompt(self):
        """readline sleeps through a signal that comes in the instant before it starts to wait."""
        time.sleep(0.5)
        self.process.send_signal(signal.SIGINT)

    def hang_up(self):
        """Close the terminal, so that every write to it fails."""
        with Path(os.devnull).open() as nothing:
            os.dup2(nothing.fileno(), self._master)

    def finish(self):
        while self._receive():
            pass
        return self.process.wait(PATIENCE)

    def _receive(self):
        self._received += (data := self._read())
        return bool(data)

    def _read(self):
        assert select.select([self._master], [], [], PATIENCE)[0], self.text
        try:
            return os.read(self._master, 65536)
        except OSError:
            return b""


class Pipes(Terminal):
    """The same conversation with no terminal, so a line that is not flushed never comes."""

    def __init__(self, *arguments):
        environment = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"}
        self.process = subprocess.Popen(
            [*COMMAND, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=environment,
            bufsize=0,
        )
        self._received, self._seen = b"", 0
        # A thread reads, since Windows cannot wait on a pipe for a limited time.
        self._chunks = queue.Queue()
        threading.Thread(target=self._collect, daemon=True).start()

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.process.stdin.close()

    def type(self, line):
        self.process.stdin.write(f"{line}\n".encode())

    def _collect(self):
        with self.process.stdout as pipe:
            while data := pipe.read(65536):
                self._chunks.put(data)
        self._chunks.put(b"")

    def _read(self):
        try:
            return self._chunks.get(timeout=PATIENCE)
        except queue.Empty:
            pytest.fail(f"Nothing more came:\n{self.text}")
