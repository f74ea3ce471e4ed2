import os
import signal
import subprocess
import sys

import pytest
from terminal import COMMAND, Terminal

SMALL = ("--pegs", "2", "--symbols", "ABC")


@pytest.mark.parametrize(
    ("arguments", "printed"),
    [
        (("1234", "1325", "--notation", "ab"), "1A2B"),
        (("1234", "1325", "--notation", "compact"), "12"),
        (("FFAAB", "CA___", "--blank", "_"), "0 black, 1 white"),
        (("abcd", "ABDC", "--colors", "6"), "2 black, 2 white"),
        (("red", "blue", "--symbols", "red,blue"), "0 black, 0 white"),
    ],
)
def test_score(cli, arguments, printed):
    assert cli("score", *arguments).out == printed + "\n"


@pytest.mark.parametrize("format", ["json", "outline", "braces"])
def test_solve_export_verify(cli, tmp_path, format):
    tree, copy = tmp_path / "tree.json", tmp_path / "copy"
    position = (*SMALL, "--after", "AB 1 0")
    solved = cli("solve", *position, "--output", tree, "--json").json
    assert cli("export", tree, "--format", format, "--output", copy).status == 0
    assert cli("export", tree, "--format", format).out == copy.read_text()
    verified = cli("verify", copy, *position, "--json").json
    for key in ("rules", "secrets", "total", "average", "worst", "histogram"):
        assert verified[key] == solved[key]


def test_the_answer_no(cli, tmp_path):
    refused = cli("solve", "--max-guesses", 4, "--output", tmp_path / "tree")
    assert (refused.status, list(tmp_path.iterdir())) == (1, [])
    assert "No strategy" in refused.out
    (tmp_path / "tree").write_text("{AB:{02:BA}}")
    failed = cli("verify", tmp_path / "tree", *SMALL)
    assert failed.status == 1
    assert "secret AA" in failed.out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("frobnicate",), "frobnicate"),
        (("score", "1234"), "GUESS"),
        (("score", "", ""), "empty"),
        (("score", "1" * 10, "1" * 10, "--notation", "compact"), "up to 9"),
        (("solve", "--game", "chess"), "mastermind"),
        (("solve", "--colors", "3", "--symbols", "AB"), "3 colors"),
        (("solve", "--pegs", "9999", "--colors", "255"), "10^"),
        (("solve", "--game", "super", "--output", "no/such/folder"), "no/such/folder"),
        (("solve", "--symbols", "{}", "--format", "braces", "--output", "x"), "braces"),
        (("solve", "--after", "1122 0 1; 134 0 1"), "134"),
        (("verify", "missing.json"), "missing.json"),
        (("verify", __file__), "--game"),
    ],
)
def test_bad_input_is_one_or_two_lines(cli, arguments, cause):
    outcome = cli(*arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
    assert len(outcome.err.splitlines()) <= 2


def test_options_that_contradict_a_file(cli, tmp_path):
    cli("solve", *SMALL, "--output", tmp_path / "tree")
    assert cli("verify", tmp_path / "tree", *SMALL).status == 0
    assert "symbols 1-6" in cli("verify", tmp_path / "tree", "--pegs", 2).err
    assert "3 pegs" in cli("verify", tmp_path / "tree", "--pegs", 3).err


def test_pipes_get_plain_text_in_any_encoding():
    tree = subprocess.check_output([*COMMAND, "solve", *SMALL, "--json", "-o", os.devnull])
    assert b'"total": 21' in tree
    shown = subprocess.check_output(
        [*COMMAND, "verify", "-", "--pegs", "1", "--symbols", "éB"],
        input="{é:{00:B}}".encode(),
        env={"PYTHONIOENCODING": "ascii", "PYTHONUTF8": "1"},
    )
    assert b"####" in shown
    assert b"\x1b" not in shown


def test_progress_and_ctrl_c(tmp_path):
    with Terminal(
        "solve", "--pegs", "5", "--colors", "7", "-o", str(tmp_path / "tree")
    ) as terminal:
        terminal.expect(r"best [\d,]+, lower bound [\d,]+")
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.finish() == 130
        assert "Traceback" not in terminal.text
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("no_color", "is_colored"), [("", True), ("1", False)])
def test_color(no_color, is_colored):
    with Terminal("solve", *SMALL, NO_COLOR=no_color) as terminal:
        assert terminal.finish() == 0
        assert ("\x1b[32m" in terminal.raw) == is_colored


def test_score_imports_nothing_heavy():
    script = "import sys, pegwise.cli.main as m; m.run(['score', '1', '1']); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"rich", "numpy"} & set(modules)
