import runpy
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[2] / "examples"
PRINTED = {
    "chat_bot.py": ["[second] ?\nGuess ", "3. LIGHT: GGGGG\nSolved in 3 guesses.", "⬛⬛🟨⬛🟩"],
    "student_solver.py": ["my measure  5,685 guesses", "optimal     5,625 guesses"],
    "model_evaluation.py": ["1. careful: solved 30 of 30", "2. forgetful"],
    "training_loop.py": ["After:  21, where the optimum is 21"],
}


@pytest.mark.parametrize("name", sorted(path.name for path in FOLDER.glob("*.py")))
def test_an_example(name, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(FOLDER / name), run_name="__main__")
    printed = capsys.readouterr().out
    assert [line for line in PRINTED[name] if line not in printed] == []
