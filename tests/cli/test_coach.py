import json

import pytest

LOG = """\
{"id": 1, "history": [{"guess": [1,1,2,3], "black": 0, "white": 0}, ["4456", [4, 0]]]}
[["1123", 0, 0], ["1111", 1, 0]]
{"history": [["112", 0, 0]]}
1123 0 0; 1123 0 0
"""


@pytest.mark.parametrize("command", ["hint", "review"])
def test_an_impossible_game_gets_the_diagnosis(cli, command):
    outcome = cli(command, "--game", "mastermind", "1122 0 0; 1111 1 0")
    assert (outcome.status, "Turn 2, 1111, from (1, 0) to (0, 0)" in outcome.out) == (1, True)
    assert cli(command, "--json", "1122 0 0; 1111 1 0").json["conflict"] == [1, 2]


def test_top_has_the_keys_of_a_hint(cli):
    answer = cli("hint", "--top", 3, "--json").json
    assert [round(one["expected_guesses"] * 1296) for one in answer["top"]] == [5625, 5673, 5702]
    assert answer["top"][0].items() <= answer.items()


def test_a_log_of_games(cli, tmp_path):
    (tmp_path / "log").write_text(LOG)
    outcome = cli("review", "--game", "mastermind", "--each-line", "--json", tmp_path / "log")
    won, impossible, broken, wasted = map(json.loads, outcome.out.splitlines())
    assert (won["solved"], impossible["valid"], broken["line"], wasted["loss"]) == (
        True,
        False,
        3,
        1,
    )
    assert "'112' has 3 pegs" in broken["error"]
    assert outcome.status == 2
    assert "4 games: 2 graded, 1 impossible, 1 unreadable.\nSolved: 1 (50.0%)" in outcome.err


@pytest.mark.parametrize(
    "arguments",
    [
        ("solve", "--pegs", 3, "--colors", 3),
        ("solve", "--strategy", "knuth", "--after", "1122 1"),
        ("hint",),
        ("hint", "--game", "mastermind", "1122 1"),
        ("review", "1122 1"),
        ("review", "--each-line", "1122 1"),
    ],
)
def test_only_blacks_told_is_the_feedback_black(cli, arguments):
    implied, named = (
        cli(*arguments, "--json", option, "black").json for option in ("--reply", "--feedback")
    )
    assert implied | {"seconds": 0, "nodes": 0} == named | {"seconds": 0, "nodes": 0}
    assert implied["rules"]["feedback"] == "black"


def test_quitting_does_not_lower_the_loss(cli):
    played = "1111 0 0; 1111 0 0\n"
    alone, with_quitters = (
        cli("review", "--game", "mastermind", "--each-line", log)
        for log in (played, played + '{"history": []}\n' * 3)
    )
    assert alone.err.splitlines()[-1] == with_quitters.err.splitlines()[-1]
    assert " a guess" in alone.err.splitlines()[-1]
    assert with_quitters.out.count("lost") == 1


def test_a_forbidden_guess_is_flagged(cli):
    for more in (), ("--each-line",):
        outcome = cli("review", "--game", "baseball", "112 1 0", *more)
        assert "112 repeats a symbol" in outcome.out + outcome.err
