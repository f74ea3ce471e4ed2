"""What a release promised: its programs keep working, and its files keep opening.

Nothing in this folder is ever changed to make a test pass. A new release only adds to it.
"""

import json
import runpy
from pathlib import Path

import pytest

HERE = Path(__file__).parent
COMMANDS = [json.loads(line) for line in (HERE / "commands.jsonl").read_text().splitlines()]


def test_a_program_and_its_saved_files(capsys, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    runpy.run_path(str(HERE / "program.py"))
    assert capsys.readouterr().out == "1 passed, 0 failed\n"


@pytest.mark.parametrize("case", COMMANDS, ids=lambda case: " ".join(case["args"]))
def test_a_command(case, cli, monkeypatch):
    monkeypatch.chdir(HERE)
    outcome = cli(*case["args"], "--json")
    answer = outcome.json
    assert outcome.status == case["exit"]
    assert set(case["keys"]) <= set(answer)
    assert {key: answer[key] for key in case["expect"]} == case["expect"]
    for key, values in case.get("columns", {}).items():
        assert [turn[key] for turn in answer["turns"]] == pytest.approx(values)
