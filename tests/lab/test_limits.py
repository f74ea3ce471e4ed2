"""The lab under hard mode, a limit on guesses and weights."""

import json
from dataclasses import replace

import pytest
import reference
from gymnasium.utils.env_checker import check_env

from pegwise import Rules, SolverError, candidates, evaluate, grade, verify
from pegwise.core.dictionary import closed_game_words
from pegwise.core.rule_choices import RuleChoices
from pegwise.formats.logs.stated_rules import OVERRULED
from pegwise.lab.environment import Environment

MARKS = Rules(2, "ABC", feedback="positions")


@pytest.mark.parametrize(
    ("limit", "argument", "last", "ending"),
    [
        (2, 12, "AB", (False, True, False)),
        (2, 12, "??", (False, True, False)),
        (2, 12, "CC", (True, True, False)),
        (2, 2, "AB", (False, True, False)),
        (3, 2, "AB", (False, False, True)),
        (None, 2, "AB", (False, False, True)),
    ],
)
def test_the_rules_terminate_and_the_argument_truncates(limit, argument, last, ending):
    env = Environment(replace(MARKS, max_guesses=limit), max_guesses=argument, observation="text")
    assert "in 2 guesses at most" in env.reset(options={"secret": "CC"})[0]
    assert env.step("AA")[2:4] == (False, False)
    _, _, is_terminated, is_truncated, info = env.step(last)
    assert (info["won"], is_terminated, is_truncated, info["secret"]) == (*ending, "CC")


@pytest.mark.parametrize("as_text", [False, True])
def test_an_action_that_hard_mode_forbids_wastes_its_turn(as_text):
    env = Environment(replace(MARKS, hard=True, max_guesses=4), render_mode="ansi")
    env.reset(options={"secret": "CA"})
    env.step("AB")
    legal = [reference.obeys_hard_mode(guess, [("AB", "Y-")]) for guess in env.guesses]
    assert env.action_masks().tolist() == legal
    board, _, _, _, info = env.step("CC" if as_text else env.guesses.index("CC"))
    assert (info["malformed"], board[1].tolist(), len(env.game.turns)) == (True, [-1, -1, 0, 0], 1)
    assert "Hard mode: a guess must keep" in env.render()
    check_env(env, skip_render_check=True)


def test_after_a_wasted_turn_best_play_has_a_turn_less():
    words = "LIGHT MIGHT NIGHT FIGHT RIGHT"
    rules = Rules(5, "A-Z", feedback="positions", secrets=words, guesses="FERNS")

    def last_reward(limit, *actions):
        env = Environment(replace(rules, max_guesses=limit), reward="loss")
        env.reset(options={"secret": "RIGHT"})
        return [env.step(action)[1] for action in actions][-1]

    # With one guess left, only a candidate is any good; with two, FERNS tells them all apart.
    assert last_reward(3, "LIGHT", "?", "MIGHT") == last_reward(2, "LIGHT", "MIGHT") == 0
    assert last_reward(3, "LIGHT", "MIGHT") < 0


def test_an_episode_of_wordle_has_a_common_secret():
    env = Environment("wordle", observation="text")
    for seed in range(20):
        env.reset(seed=seed)
        *_, (_, _, is_terminated, _, info) = [env.step("fuzzy") for _ in range(6)]
        assert is_terminated
        assert info["secret"].lower() in closed_game_words("secret")


def likeliest(game):
    return candidates(game)[0]


@pytest.mark.parametrize(
    ("secrets", "average", "lost"), [("A B C", 2, 1 / 3), ({"A": 1, "B": 2, "C": 5}, 1.5, 1 / 8)]
)
def test_a_solver_loses_games_at_the_limit(secrets, average, lost):
    result = evaluate(likeliest, Rules(1, "ABC", secrets=secrets, max_guesses=2))
    assert (result.total, result.average, result.lost) == (6, average, lost)


def test_a_solver_must_obey_hard_mode():
    with pytest.raises(SolverError, match="which hard mode forbids"):
        evaluate(lambda game: "CC" if game.turns else "AB", replace(MARKS, hard=True))


def test_a_solver_of_wordle_meets_the_common_words():
    rules, given = RuleChoices(game="wordle", symbols="AELRST").applied_to("wordle")[0], set()
    result = evaluate(lambda game: given.add(game.rules) or likeliest(game), rules)
    assert given == {rules}
    assert set(map(str.lower, result.rules.secrets)) <= set(closed_game_words("secret"))
    assert verify(result.strategy).secrets == result.secrets < rules.secret_count


@pytest.fixture
def graded(cli, tmp_path):
    def call(games, *options):
        (log := tmp_path / "log.jsonl").write_text("\n".join(map(json.dumps, games)))
        rules = "--pegs", 2, "--symbols", "ABC", "--feedback", "positions"
        return cli("grade", log, *rules, *options, "--json").json

    return call


def game_of(*guesses, **more):
    """A logged game against CA. None is a malformed guess."""
    history = [[guess, guess and reference.score("CA", guess, "positions")] for guess in guesses]
    return {"secret": "CA", "history": history, **more}


@pytest.mark.parametrize(
    ("game", "within"),
    [
        (game_of("BB", "AA", "CA", solved=True), game_of("BB", "AA")),
        (game_of(None, "AA", "CA"), game_of(None, "AA")),
        (game_of("BB", "AA", None, "CA"), game_of("BB", "AA")),
        (game_of("BB", "CA", None), game_of("BB", "CA")),
        (game_of("AA", "CA", format_failures=1), game_of(None, "AA")),
    ],
)
def test_turns_past_the_limit_do_not_count(graded, game, within):
    late, in_time = graded([game], "--max-guesses", 2), graded([within], "--max-guesses", 2)
    assert late["players"] == in_time["players"]
    assert late["players"][0]["solved"] == int(within["history"][-1][0] == "CA")
    assert (late["problems"], in_time["notes"]) == ([], [])
    assert late["notes"] == ["Turns past the limit on guesses do not count; 1 game had some."]


def test_a_guess_that_breaks_hard_mode_is_illegal(graded):
    games = [game_of("AB", "CC", "BB", "CA", model="m"), game_of("AB", "CA", model="n")]
    hard = graded(games, "--hard")
    assert [player["illegal"] for player in hard["players"]] == [2, 0]
    assert [player["illegal"] for player in graded(games)["players"]] == [0, 0]


@pytest.mark.parametrize("lists", [(), ("--words", "AA AB AC BA CA")])
def test_breaking_hard_mode_gains_no_rank(graded, lists):
    cheat = game_of("AB", "CC", "CA", model="cheat", solved=True)
    hard = graded([cheat, game_of("AB", "AA", "BA", "CA", model="fair")], "--hard", *lists)
    assert [(one["rank"], one["solved"]) for one in hard["players"]] == [(2, 0), (1, 1)]
    assert (
        "A guess that breaks hard mode leaves its game unsolved; 1 game had one." in hard["notes"]
    )
    assert hard["problems"] == []


def test_a_wrong_reply_does_not_make_the_win_a_breach(graded):
    game = {"secret": "CA", "history": [["BB", "G-"], ["CA", "GG"]]}
    assert graded([game], "--hard")["players"][0]["solved"] == 1


@pytest.mark.parametrize(
    ("marks", "stated", "options", "is_hard"),
    [
        ("🟩🟨⬛", {}, (), False),
        ("🟩🟨⬛", {"hard": True}, (), True),
        ("🟩🟨⬛", {}, ("--hard",), True),
        ("GY-", {}, ("--hard",), True),
    ],
)
def test_a_won_game_with_no_rules_is_wordle(cli, tmp_path, marks, stated, options, is_hard):
    turns = [
        [guess, reference.score("error", guess, "positions").translate(str.maketrans("GY-", marks))]
        for guess in ("crane", "moist", "error")
    ]
    game = {"secret": "error", "history": turns, "rules": stated}
    (log := tmp_path / "log.jsonl").write_text(json.dumps(game))
    result = cli("grade", log, *options, "--json").json
    assert (result["rules"]["max_guesses"], result["rules"]["hard"]) == (6, is_hard)
    assert (result["players"][0]["solved"], result["problems"]) == (int(not is_hard), [])


def test_given_limits_hold_where_a_log_names_only_its_preset(tmp_path):
    turns = [["crane", "-G--Y"], ["error", "GGGGG"]]
    (log := tmp_path / "log.jsonl").write_text(json.dumps({"game": "words", "history": turns}))
    rules = replace(Rules.preset("words"), hard=True, max_guesses=1)
    result = grade(log, rules, threads=1)
    assert (result.rules, result.players[0].solved) == (rules, 0)


def test_a_limit_that_the_log_overrules_is_noted(graded):
    result = graded([game_of("CA", rules={"max_guesses": 4})], "--max-guesses", 2)
    assert (result["rules"]["max_guesses"], result["notes"]) == (4, [OVERRULED])


def test_games_under_different_limits_or_modes_are_ranked_apart(graded):
    stated = [{}, {"max_guesses": 3}, {"max_guesses": 4}, {"max_guesses": 4, "hard": True}]
    rankings = graded([game_of("CA", rules=own) for own in stated])["rankings"]
    assert [(one["rules"]["max_guesses"], one["rules"]["hard"]) for one in rankings] == [
        (None, False),
        (3, False),
        (4, False),
        (4, True),
    ]
