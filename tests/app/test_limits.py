"""The page's requests under hard mode, a limit on guesses and weights."""

import base64
import json
from dataclasses import replace

import pytest

from pegwise import Rules, Strategy, solve
from pegwise.app.fields import Fields
from pegwise.app.games import catalog, game_with
from pegwise.app.requests import respond
from pegwise.formats.page_json import to_page_json
from pegwise.formats.strategies.storage import format_strategy


def ask(name, body, status=200):
    found, text = respond(name, json.dumps(body), float)
    assert found == status, text
    return json.loads(text)


def moved(setup, round, status=200, **move):
    return ask("move", setup | {"round": round, "move": {"turn": round["turn"], **move}}, status)


@pytest.mark.parametrize(
    "choices",
    [
        {"game": "wordle", "hard": True},
        {"game": "wordle", "max_guesses": 8},
        {"game": "words", "hard": True, "max_guesses": 6},
        {"game": "mastermind", "max_guesses": 10},
    ],
)
def test_a_preset_with_other_limits_keeps_its_name_and_not_its_strategies(choices):
    game = ask("game", {"rules": choices})["game"]
    assert game["choices"] == choices
    assert "average" not in game["strategies"]


@pytest.mark.parametrize(
    "rules",
    [
        Rules(2, "0-9", secrets={"01": 12, "12": 0.1 + 0.2, "30": 1e-9}, max_guesses=2),
        Rules(2, "red,blue", secrets={"red blue": 2, "blue blue": 1}),
        Rules(2, "ÉÇ", feedback="positions", secrets={"ÉÇ": 2, "ÇÇ": 1}, hard=True),
        Rules(3, "ABC", feedback="positions", hard=True),
    ],
)
def test_a_games_choices_make_its_rules_again(rules):
    assert Fields({"rules": game_with(rules)["choices"]}).rules() == rules


def test_the_catalog_holds_no_list():
    games = catalog()["games"]
    assert len(to_page_json(games["wordle"])) < 1.2 * len(to_page_json(games["words"]))


def test_a_match_obeys_hard_mode_and_ends_at_the_limit():
    setup = {"rules": {"game": "wordle", "hard": True, "max_guesses": 2}, "mode": "break"}
    round = {"boards": [{"breaker": 0, "secret": "ERROR"}], "turn": 1}
    round = moved(setup, round, action="guess", code="CRANE")
    assert (
        "leaves out the yellow E" in moved(setup, round, 400, action="guess", code="BRICK")["error"]
    )
    assert "not in the list" in moved(setup, round, 400, action="guess", code="ERXXX")["error"]
    round = moved(setup, round, action="guess", code="BREAD")
    assert (round["phase"], round["winner"]) == ("over", 1)
    assert (
        "waiting for a new round" in moved(setup, round, 400, action="guess", code="ERROR")["error"]
    )


@pytest.mark.parametrize("mode", ["make", "duel"])
def test_a_conflict_on_the_last_turn_can_be_mended(mode):
    setup = {"rules": {"game": "lock", "max_guesses": 2}, "mode": mode}
    round = moved(setup, ask("move", setup) | {"guess": "123"}, action="reply", reply="1,0")
    round = moved(setup, round | {"guess": "123"}, action="reply", reply="0,0")
    assert moved(setup, round, action="resume")["phase"] == round["phase"] == "dispute"
    mended = moved(setup, round, action="correct", row=2, reply="1,0")
    assert (mended["phase"], mended["winner"]) == {"make": ("over", 0), "duel": ("guess", None)}[
        mode
    ]


def test_the_assistant_has_the_likeliest_first_and_knows_a_lost_game():
    game = {
        "rules": {"weights": "batch 1\nlatch 9\nmatch 3", "max_guesses": 1, "feedback": "black"}
    }
    start = ask("position", game)
    assert (start["codes"], start["lost"]) == (["LATCH", "MATCH", "BATCH"], False)
    assert ask("codes", game | {"most": 1}) == ["LATCH"]
    assert ask("position", game | {"turns": [["LATCH", "4"]]})["lost"]


def test_a_strategy_file_with_weights_opens():
    plain = Rules(2, "AB", feedback="positions", secrets="AA AB BB", guesses="AA AB BB")
    rules = replace(plain, weights={"AA": 1, "AB": 2, "BB": 5}, hard=True, max_guesses=1)
    text = format_strategy(Strategy(rules, solve(plain, first="AB").strategy.tree), "json")
    found = ask("strategy", {"file": base64.b64encode(text.encode()).decode()})
    assert (found["valid"], found["lost"]) == (True, 0.75)
    assert Fields({"rules": found["game"]["choices"]}).rules() == rules


@pytest.mark.parametrize(
    ("name", "body", "cause"),
    [
        ("strategy", {"rules": {"game": "wordle"}, "strategy": "knuth"}, "weighted secrets"),
        (
            "strategy",
            {"rules": {"game": "lock", "max_guesses": 2}, "strategy": "knuth"},
            "solve",
        ),
        (
            "strategy",
            {"rules": {"game": "lock", "max_guesses": 2}, "strategy": "solve"},
            "within 2",
        ),
        ("game", {"rules": {"game": "lock", "hard": True}}, "a mark for each peg"),
        ("game", {"rules": {"max_guesses": -1}}, "from 1 up"),
        ("game", {"rules": {"weights": "abc 1\nabd 0"}}, "ine 2"),
        ("game", {"rules": {"game": "fallout"}}, "your own list"),
    ],
)
def test_a_refusal_names_its_cause_and_no_flag(name, body, cause):
    message = ask(name, body, 400)["error"]
    assert cause in message and "--" not in message
