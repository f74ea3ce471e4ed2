"""`Game`, and the JSON that keeps one between messages."""

import json
import random
import zlib
from dataclasses import replace
from pathlib import Path

import pytest

from pegwise import (
    CodeError,
    Game,
    OptionError,
    Rules,
    TranscriptError,
    candidates,
    check,
    parse_transcript,
    review,
    score,
)
from pegwise.core.presets import PRESETS

WORDLE, MASTERMIND = Rules.preset("wordle"), Rules.preset("mastermind")
ALL_KINDS = {
    **{name: Rules.preset(name) for name in PRESETS if name != "fallout"},
    "fallout": Rules.preset("fallout", words=["lamp", "fork", "wolf", "dusk"]),
    "hard": replace(WORDLE, hard=True),
    "limited": replace(MASTERMIND, max_guesses=3),
    "unlimited": replace(WORDLE, max_guesses=None),
    "total": Rules(3, 4, feedback="total"),
    "black": Rules(4, 5, feedback="black"),
    "named": Rules(3, ["light-blue", "red", "doré"]),
    "weighted": Rules(2, 3, secrets={"12": 2.0, "13": 0.25, "21": 1}),
}


def played(rules, secret, *guesses):
    game = Game(rules, secret=secret)
    for guess in guesses:
        game.guess(guess)
    return game


def state_of(game):
    return game.rules, game.secret, game.transcript, game.is_won, game.is_over, game.guesses_left


def test_a_win():
    game = Game(MASTERMIND, secret="3111")
    assert game.guess("1123") == (1, 2)
    assert (game.is_won, game.is_over, game.guesses_left) == (False, False, None)
    assert game.guess([3, 1, 1, 1]) == (4, 0)
    assert game.is_won and game.is_over and review(game.transcript).solved
    with pytest.raises(CodeError, match="over"):
        game.guess("1123")


def test_a_loss():
    game = played(WORDLE, "light", "fight", "might", "night", "right", "sight")
    assert game.guesses_left == 1
    assert game.guess("tight") == "-GGGG"
    assert (game.is_won, game.is_over) == (False, True)
    assert str(game).endswith("6. TIGHT: -GGGG\nOut of guesses. The secret was LIGHT.")
    with pytest.raises(CodeError, match="over"):
        game.guess("light")


def test_a_full_total_is_no_win():
    game = played(Rules(3, 4, feedback="total"), "123", "321")
    assert not game.is_over
    assert "321" not in candidates(game.transcript)


@pytest.mark.parametrize("guess", ["", "cran", "xxxxx", "cr4ne", "moist", None, 12345, b"crane"])
def test_a_guess_that_is_not_allowed_costs_no_turn(guess):
    game = played(replace(WORDLE, hard=True), "crane", "crate")
    before = game.to_json()
    with pytest.raises(CodeError):
        game.guess(guess)
    assert (game.to_json(), game.guesses_left) == (before, 5)


def test_a_seed_draws_one_secret_and_leaves_the_global_generator_alone():
    before = random.getstate()
    secrets = [Game(WORDLE, seed=seed).secret for seed in [*range(20), 0]]
    assert secrets[0] == secrets[-1] and len(set(secrets)) == 20
    assert len({Game(WORDLE).secret for _ in range(20)}) > 10
    assert random.getstate() == before
    with pytest.raises(OptionError, match="only one"):
        Game(WORDLE, seed=1, secret="crane")


def test_nothing_but_the_json_gives_the_secret_away():
    def all_that_shows(secret):
        game = played(WORDLE, secret, "crane")
        return [f"{one} {one!r}" for one in (game, game.transcript, review(game.transcript))]

    assert all_that_shows("light") == all_that_shows("moist")


@pytest.mark.parametrize("name", ALL_KINDS)
def test_a_game_goes_on_from_its_json(name):
    rules = ALL_KINDS[name]
    game = Game(rules, seed=1)
    for seed in range(2, 5):
        kept = Game.from_json(game.to_json())
        assert state_of(kept) == state_of(game)
        if not game.is_over:
            guess = candidates(game.transcript).sample(1, seed=seed)[0]
            assert kept.guess(guess) == game.guess(guess) == score(game.secret, guess, rules)
    assert len(game.to_json()) < 500
    assert parse_transcript(str(game.transcript), rules).turns == game.transcript.turns


def test_a_database_may_rewrite_the_json():
    game = played(ALL_KINDS["weighted"], "21", "12")
    rewritten = json.dumps(json.loads(game.to_json().replace(".0", "")), sort_keys=True, indent=2)
    assert state_of(Game.from_json(rewritten.encode())) == state_of(game)


def test_games_of_version_1_open():
    lines = (Path(__file__).parents[1] / "data" / "games_version_1.jsonl").read_text("utf-8")
    hard, own = map(Game.from_json, lines.splitlines())
    assert state_of(hard) == state_of(played(ALL_KINDS["hard"], "crane", "crate"))
    assert state_of(own) == state_of(played(ALL_KINDS["weighted"], "21", "12", "21"))


def test_no_damage_goes_unnoticed():
    text = played(WORDLE, "light", "crane", "moist").to_json()
    for place in range(len(text)):
        changed = text[:place] + ("7" if text[place] != "7" else "8") + text[place + 1 :]
        for damaged in (text[:place], changed):
            with pytest.raises(TranscriptError):
                Game.from_json(damaged)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no JSON"),
        ("[" * 100_000, "no JSON"),
        (b"\xff\xfe\xfd", "no JSON"),
        ("null", "no game"),
        ('{"secret": "CRANE", "guesses": []}', "no game"),
        (check(parse_transcript("1234 1 1")).to_json(), "no game"),
        ('{"format": "pegwise-game", "version": 2}', "version 2"),
        (None, "Give the text"),
        ({"format": "pegwise-game"}, "Give the text"),
    ],
    ids=lambda value: str(value)[:20].encode("unicode_escape").decode(),
)
def test_foreign_json(text, words):
    with pytest.raises(TranscriptError, match=words):
        Game.from_json(text)


def forged(**changes):
    """A game's JSON with these fields, and the checksum that docs/formats.md describes."""
    fields = json.loads(played(WORDLE, "light", "crane").to_json()) | changes
    del fields["crc"]
    alike = json.dumps(json.loads(json.dumps(fields), parse_int=float), sort_keys=True)
    return json.dumps(fields | {"crc": zlib.crc32(alike.encode())})


@pytest.mark.parametrize(
    "changes",
    [
        {"secret": "TOOLONG"},
        {"secret": 5},
        {"guesses": ["LIGHT", "CRANE"]},
        {"guesses": ["CRANE"] * 7},
        {"guesses": [None]},
        {"guesses": "CRANE"},
        {"rules": {"preset": "chess", "hard": False}},
        {"rules": {"preset": "wordle", "hard": False, "max_guesses": -1}},
        {"rules": {}},
        {"rules": []},
    ],
    ids=str,
)
def test_nonsense_with_a_right_checksum(changes):
    with pytest.raises(TranscriptError, match="damaged"):
        Game.from_json(forged(**changes))


def test_a_game_outlives_a_change_of_the_lists():
    game = Game.from_json(forged(secret="QQQQQ", guesses=["ZZZZZ"]))
    assert (game.guess("qqqqq"), game.is_won) == ("GGGGG", True)
