"""The referee and `explain` under weights."""

import json
import re
from dataclasses import replace

import pytest

from pegwise import Rules, Transcript, candidates, check, explain, parse_transcript
from pegwise.core.dictionary import words_of_standing

WEIGHTED = Rules(2, "ABC", secrets={"AA": 1, "AB": 2, "BC": 6, "CB": 2, "CC": 9})
ITCH = "ditch -GGGG; hitch -GGGG"  # the likeliest that fit are PITCH, WITCH and a coarse word


def test_the_likeliest_come_first():
    left = candidates(Transcript(WEIGHTED, [("BA", 0, 2), ("BA", 0, 2)]))
    assert list(left) == ["AB"]
    left = candidates(Transcript(WEIGHTED))
    assert list(left) == left[:] == ["CC", "BC", "AB", "CB", "AA"]
    assert [left.index(code) for code in left] == [0, 1, 2, 3, 4]
    assert json.loads(left.to_json())["chances"] == [0.45, 0.3, 0.1, 0.1, 0.05]
    assert (left.chance_of("bc"), left.chance_of("BB")) == (0.3, 0)


@pytest.mark.parametrize("method", ["enumerate", "constraints"])
def test_the_example_is_the_likeliest(method):
    assert check(Transcript(WEIGHTED, [("AA", 0, 0)]), method=method).example == "CC"


def test_the_command_gives_each_chance(cli):
    lines = cli("candidates", "--game", "wordle", ITCH).out.splitlines()
    found = cli("candidates", "--game", "wordle", ITCH, "--json").json
    assert [line.split()[0] for line in lines] == found["codes"]
    assert lines[0] == f"PITCH  {found['chances'][0]:>6.1%}"
    assert sum(found["chances"]) == pytest.approx(1)
    assert found["codes"].index("BITCH") > found["codes"].index("AITCH")
    first = cli("candidates", "--game", "wordle", ITCH, "--json", "--limit", 2).json
    assert (first["codes"], first["chances"]) == (found["codes"][:2], found["chances"][:2])


@pytest.mark.parametrize("command", ["check", "explain"])
@pytest.mark.parametrize("game", [ITCH, "batch G-GGG; butch G-GGG", "pinch -G-GG; tacky Y-Y--"])
def test_no_coarse_word_is_offered_while_another_fits(cli, command, game):
    out = cli(command, "--game", "wordle", game).out
    named = {word.lower() for word in re.findall("[A-Z]{5}", out)} - set(game.split())
    assert named and not named & words_of_standing("coarse", "doubtful")


def test_a_coarse_word_is_named_if_nothing_else_fits():
    game = Transcript(Rules.preset("wordle"), [("BIRCH", "GG-GG"), ("PITCH", "-GGGG")])
    assert check(game).solution == explain(game).solution == "BITCH"


def test_equal_rules_are_not_compared_for_each_word(monkeypatch):
    preset = Rules.preset("wordle")
    candidates(parse_transcript("crane -G--Y", preset))[0]  # the caches now go by the preset
    twin, compare, calls = replace(preset), Rules.__eq__, []
    monkeypatch.setattr(Rules, "__eq__", lambda one, other: calls.append(1) or compare(one, other))
    game = parse_transcript("fuzzy -----", twin)
    assert (explain(game).valid, len(candidates(game)[:1])) == (True, 1)
    assert len(calls) < 100
