import pytest

from pegwise import Rules, score
from pegwise.referee import explanation

LOCK = "--game", "lock"
HARD = "--game", "mastermind", "5126 2 2; 1325 1 2"


def test_only_a_case_has_its_keys(cli):
    answer = cli("explain", "--json", *HARD).json
    plain = {"rule", "text", "turns", "facts", "contradiction"}
    assert {frozenset(step) for step in answer["steps"]} == {
        frozenset(plain),
        frozenset({*plain, "suppose", "steps"}),
    }
    assert ["off", 3, "2"] in [step.get("suppose") for step in answer["steps"]]


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        ("682 1 0; 614 0 1; 206 0 2", 0, "So the code is 042.\nDifficulty: "),
        ("738 0 0", 0, "More than one code fits. Each place can hold:\n  first   0 1 2 4 5 6 9\n"),
        ("123 1 2", 0, "More than one code fits: 132, 213 and 321."),
        ("123 1 ?", 0, "1 well-placed digit, misplaced digits unknown\n\nNo step follows yet."),
        ("738 0 0; 378 1 0", 1, "So the replies cannot all be true."),
    ],
)
def test_endings(cli, text, status, words):
    outcome = cli("explain", *LOCK, text)
    assert (outcome.status, words in outcome.out) == (status, True)


def test_steps_that_stop_short_say_so(cli, monkeypatch):
    monkeypatch.setattr(explanation, "_WORK", 60)
    answer, outcome = cli("explain", "--json", *HARD).json, cli("explain", *HARD)
    assert (answer["complete"], answer["valid"], bool(answer["steps"])) == (False, True, True)
    assert "the steps stop here" in outcome.out and outcome.status == 0
    assert f"every code shows that the code is {answer['solution']}" in outcome.out


@pytest.mark.parametrize(("turns", "status"), [(26, 0), (3, 3)])
def test_a_game_too_large_to_list(cli, monkeypatch, turns, status):
    monkeypatch.setattr(explanation, "_WORK_IF_OPEN", 100_000)
    secret, letters = "THEQUICKBROWNFOX", "ABCDEFGHIJKLMNOPQRSTUVWXYZ" * 2
    rules = Rules(16, "A-Z", feedback="positions")
    guesses = [letters[at : at + 16] for at in range(turns)]
    text = "; ".join(f"{guess} {score(secret, guess, rules)}" for guess in guesses)
    outcome = cli("explain", "--json", "--feedback", "positions", text)
    answer = outcome.json
    assert (outcome.status, answer["complete"]) == (status, not status)
    assert answer["solution"] == (None if status else secret)
    assert all(letter in own for letter, own in zip(secret, answer["possible"], strict=True))


def test_too_many_pegs(cli):
    outcome = cli("explain", "--pegs", 65, "1" * 65 + " 1 0")
    assert (outcome.status, "limited to 64 pegs" in outcome.err) == (2, True)


def test_a_review_says_why(cli):
    printed = cli("review", "--game", "mastermind", "1122 0 1; 1344 1 2").out
    assert "Guess 2 could not have won: turn 1 (1122) has no black, so 1 is not first." in printed
