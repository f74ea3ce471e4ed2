"""No failure may print a traceback, or end with the status that means "no"."""

import os
import shlex
import signal
import subprocess

import pytest
from systems import not_on_windows
from terminal import COMMAND, PATIENCE, Terminal

from pegwise.cli.stops import stopping_gracefully
from pegwise.platform.signals import STOP_SIGNALS

SMALL = "solve --pegs 2 --colors 2"


def shell(line, folder, **environment):
    script = f'pegwise() {{ {shlex.join(COMMAND)} "$@"; }}; set -o pipefail; {line}'
    return subprocess.run(
        ["bash", "-c", script],
        cwd=folder,
        env=os.environ | environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )


@not_on_windows("these lines need a Unix shell")
@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("pegwise check - <&-", 2, "standard input: it is closed"),
        ("pegwise check --each-line - <&-", 2, "standard input: it is closed"),
        ("pegwise play <&-", 2, "standard input: it is closed"),
        (f"pegwise {SMALL} <&-", 0, "Proven"),
        (f"pegwise {SMALL} >&-", 2, "standard output: it is closed"),
        (f"pegwise {SMALL} 2>&-", 0, "Proven"),
        (f"pegwise {SMALL} -o tree <&- >&- 2>&-; pegwise verify tree", 0, "Valid"),
        ("pegwise check '1234 1 1' 2>/dev/full", 0, "Possible"),
        ("pegwise check '1234 3 1' >/dev/full", 2, "no space"),
        ("pegwise check nonsense 2>/dev/full", 2, ""),
        ("pegwise --help >/dev/full", 2, "no space"),
        ("pegwise play >/dev/full", 2, "no space"),
        ("ulimit -f 8; PYTHONUNBUFFERED=1 pegwise export mastermind >cut", 2, "too large"),
        ("PYTHONUNBUFFERED=1 pegwise candidates '11112222 0 0' | head -1", 141, "00000000"),
        (f"echo old >log; pegwise {SMALL} -o /dev/stdout >>log; cat log", 0, 'old\n{"format"'),
        (f"pegwise {SMALL} -o /dev/stdout >log; cat log", 0, "}}\nRules"),
        ("echo 'raise ImportError' >click.py; PYTHONPATH=. pegwise score 1 1", 2, "installation"),
    ],
)
def test_streams_and_installations(tmp_path, line, status, words):
    if "/dev/full" in line and not os.access("/dev/full", os.W_OK):
        pytest.skip("this system has no /dev/full")
    done = shell(line, tmp_path)
    assert done.returncode == status, done.stderr
    assert words in done.stdout + done.stderr
    assert "Traceback" not in done.stderr and "Exception ignored" not in done.stderr


@pytest.mark.parametrize(
    "error", [KeyError("x"), AssertionError(), SystemExit(1), RecursionError()]
)
def test_a_crash_is_an_error_and_not_a_no(cli, monkeypatch, error):
    def crash(*_):
        raise error

    monkeypatch.setattr("pegwise.cli.commands.score.score", crash)
    outcome = cli("score", 1, 1)
    assert (outcome.status, len(outcome.err.splitlines())) == (2, 2)
    assert f"{type(error).__name__} at {__file__}" in outcome.err


def test_a_signal_that_the_parent_ignores_stays_ignored():
    before = signal.signal(STOP_SIGNALS[-1], signal.SIG_IGN)
    try:
        with stopping_gracefully():
            assert signal.getsignal(STOP_SIGNALS[-1]) == signal.SIG_IGN
            with pytest.raises(KeyboardInterrupt):
                signal.raise_signal(signal.SIGTERM)
    finally:
        signal.signal(STOP_SIGNALS[-1], before)


def test_slow_work_shows_that_it_is_going_on():
    with Terminal(
        "hint", "--pegs", "9", "--colors", "9", "--top", "100", "123456789 1 3"
    ) as terminal:
        terminal.expect("Thinking")
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.finish() == 130
