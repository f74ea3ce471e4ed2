"""A fifth feedback rule goes through every command, though no code of the package knows it."""

import itertools
import json
import subprocess
from collections import defaultdict
from functools import cache

import numpy as np
import pytest
import toy_rule
from terminal import PATIENCE

import pegwise
from pegwise.audit.game import SCORERS
from pegwise.cli.dispatch import COMMANDS

OPTIONS = "--pegs", "3", "--colors", "3", "--feedback", toy_rule.NAME
CODES = ["".join(code) for code in itertools.product("123", repeat=3)]
score = toy_rule.RULE.score

SECRET = "312"
TURNS = [(guess, score(SECRET, guess)) for guess in ("112", "233")]
GAME = "; ".join(f"{guess} {reply}" for guess, reply in TURNS)
WON_GAME = f"{GAME}; {SECRET} r3p3"


def fitting(turns):
    return [code for code in CODES if all(score(code, guess) == reply for guess, reply in turns)]


@cache
def least_total(secrets):
    """The guesses of an optimal strategy, summed over the secrets, by brute force."""
    totals = []
    for guess in CODES:
        parts = defaultdict(list)
        for secret in secrets:
            if secret != guess:
                parts[score(secret, guess)].append(secret)
        if all(len(part) < len(secrets) for part in parts.values()):
            totals.append(len(secrets) + sum(least_total(tuple(part)) for part in parts.values()))
    return min(totals)


def run(command, *arguments, typed="", options=OPTIONS, status=0):
    done = subprocess.run(
        [*toy_rule.COMMAND, command, *options, *map(str, arguments)],
        input=typed,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert done.returncode == status, done.stderr
    return done.stdout


def answer(command, *arguments, **more):
    return json.loads(run(command, "--json", *arguments, **more))


@pytest.fixture
def rules():
    with toy_rule.registered():
        yield pegwise.Rules(3, 3, feedback=toy_rule.NAME)


def test_no_command_is_left_out():
    tested = {name.removeprefix("test_") for name in globals()}
    assert set(COMMANDS) - tested == {"serve"}  # tests/web has that


def test_score():
    assert run("score", "312", "112") == "r2p3\n"


def test_check():
    checked = answer("check", "112 r2p3")
    assert (checked["count"], checked["turns"][0]["reply"]) == (len(fitting(TURNS[:1])), "r2p3")
    assert "r2p3" in run("check", GAME)


@pytest.mark.parametrize("method", ["enumerate", "constraints"])
def test_a_wrong_reply_is_repaired(method):
    if method == "constraints":
        pytest.importorskip("ortools", reason="OR-Tools has no build for this Python")
    lie = answer("check", "--method", method, "112 r2p3; 112 r1p3", status=1)
    assert (lie["conflict"], lie["repairs"]) == ([1, 2], [[1, "r1p3"], [2, "r2p3"]])


def test_candidates():
    assert run("candidates", "112 r2p3").split() == fitting(TURNS[:1])


def test_explain():
    assert fitting(TURNS) == [SECRET]
    assert answer("explain", GAME)["solution"] == SECRET


def test_puzzle():
    [made] = answer("puzzle", "--seed", 1)["puzzles"]
    assert fitting([(turn["guess"], turn["reply"]) for turn in made["turns"]]) == [made["solution"]]


def test_hint():
    left, hinted = fitting(TURNS[:1]), answer("hint", "112 r2p3")
    assert hinted["basis"] == "optimal"
    assert hinted["expected_guesses"] == pytest.approx(least_total(tuple(left)) / len(left))


def test_review():
    reviewed = answer("review", WON_GAME)
    assert reviewed["solved"]
    assert [turn["left"] for turn in reviewed["turns"]] == [len(fitting(TURNS[:1])), 1, 1]


def test_grade():
    log = json.dumps({"secret": SECRET, "turns": [*TURNS, (SECRET, "r3p3")]})
    [player] = answer("grade", "-", typed=log)["players"]
    assert (player["games"], player["mean_guesses"]) == (1, 3)


def test_solve():
    solved = answer("solve")
    assert (solved["total"], solved["proven"]) == (least_total(tuple(CODES)), True)
    assert answer("solve", "--strategy", "knuth")["total"] >= solved["total"]


def test_verify(tmp_path):
    run("solve", "--output", tmp_path / "tree.json")
    assert answer("verify", tmp_path / "tree.json", options=())["total"] == least_total(
        tuple(CODES)
    )


def test_export(tmp_path, rules):
    pegwise.save_strategy(pegwise.solve(rules).strategy, tmp_path / "tree.json")
    run("export", tmp_path / "tree.json", "--output", tmp_path / "tree.csv", options=())
    exported = pegwise.load_strategy(tmp_path / "tree.csv", rules)
    assert exported == pegwise.load_strategy(tmp_path / "tree.json")


def test_play():
    every_code = "\n".join(CODES)
    assert "You found the code" in run("play", "--mode", "break", "--seed", 1, typed=every_code)


def test_assist():
    assisted = answer("assist", typed=WON_GAME.replace("; ", "\n"))
    assert assisted["solved"] and len(assisted["turns"]) == 3


def test_a_certificate_needs_the_checker_to_score_for_itself(tmp_path, rules, monkeypatch):
    def scores(secrets, guess):
        present = sum((secrets == symbol).any(axis=0).astype(int) for symbol in guess)
        return np.asarray(4 * (secrets == guess[:, None]).sum(axis=0) + present)

    strategy = pegwise.solve(rules, certificate=tmp_path / "proof").strategy
    with pytest.raises(pegwise.LimitError, match="cannot score"):
        pegwise.verify(strategy, certificate=tmp_path / "proof")
    monkeypatch.setitem(SCORERS, toy_rule.NAME, scores)
    assert pegwise.verify(strategy, certificate=tmp_path / "proof").optimal


def test_a_game_in_the_library(rules):
    game = pegwise.Game(rules, secret=SECRET)
    assert [(guess, game.guess(guess)) for guess, _ in TURNS] == TURNS
    kept = pegwise.Game.from_json(game.to_json()).transcript
    assert kept == pegwise.parse_transcript(GAME, rules)
    assert kept.squares().split() == [reply for _, reply in TURNS]
