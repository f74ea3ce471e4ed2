"""--hard, --max-guesses, --weights and --game fallout, as options."""

import json

import pytest

from pegwise import Node, Rules, Strategy, save_strategy
from pegwise.core.dictionary import word_weights

WORDS = "batch blimp latch match"
WEIGHTS = "batch 4\nblimp 0.5\nlatch 2.5\nmatch 1\n"
GAME = "--feedback", "positions", "--words", WORDS
PROBE = Node("BLIMP", {"-Y---": Node("LATCH"), "---Y-": Node("MATCH")})


@pytest.fixture
def tree(tmp_path):
    """A file of the free game, whose tree takes three guesses and breaks hard mode."""
    rules = Rules(5, "ABCHILMPT", feedback="positions", secrets=WORDS, guesses=WORDS)
    root = Node("BATCH", {"G----": Node("BLIMP"), "-GGGG": PROBE})
    save_strategy(Strategy(rules, root, made_by={"proven": True}), tmp_path / "tree.json")
    return tmp_path / "tree.json"


@pytest.fixture
def weights(tmp_path):
    (tmp_path / "weights.txt").write_text(WEIGHTS)
    return tmp_path / "weights.txt"


def rules_under(cli, *options):
    answer = cli("check", "batch 0" if "total" in options else "batch -----", *options, "--json")
    return [answer.json["rules"][key] for key in ("secrets", "weights", "guesses")]


@pytest.mark.parametrize("game", [(), GAME])
def test_verify_checks_a_file_under_the_limits_that_are_asked_for(cli, tree, game):
    assert cli("verify", tree, *game, "--json").json["lost"] is None
    assert cli("verify", tree, *game, "--max-guesses", 3, "--json").json["lost"] == 0
    for limit, reason in (["--hard"], "breaks hard mode"), (["--max-guesses", 2], "past the limit"):
        outcome = cli("verify", tree, *game, *limit)
        assert (outcome.status, reason in outcome.out) == (1, True)


def test_other_codes_than_a_files_are_still_refused(cli, tree):
    outcome = cli("verify", tree, "--hard", "--feedback", "positions", "--secrets", WORDS)
    assert (outcome.status, "The options say" in outcome.err) == (2, True)


def test_a_shipped_tree_under_limits(cli):
    assert cli("verify", "mastermind", "--max-guesses", 6).status == 0
    assert cli("verify", "mastermind", "--max-guesses", 5).status == 1
    assert "breaks hard mode" in cli("verify", "words", "--hard").out
    assert "--consistent" in cli("verify", "mastermind", "--hard").err


def test_verify_weighs_a_tree(cli, tree, weights):
    options = *GAME, "--weights", weights, "--max-guesses", 2
    answer = cli("verify", tree, *options, "--json").json
    assert [answer[key] for key in ("total", "average", "lost")] == [9, 15.5 / 8, 3.5 / 8]
    text = cli("verify", tree, *options).out
    assert "1.9375 by weight" in text
    assert "43.8% of the games" in text


@pytest.mark.parametrize("format", ["json", "csv", "paths", "braces", "outline", "dot", "html"])
def test_export_warns_of_a_tree_that_breaks_the_rules(cli, tree, format):
    outcome = cli("export", tree, "--hard", "--format", format)
    assert (outcome.status, "BLIMP" in outcome.out.upper()) == (int(format == "html"), True)
    assert "not valid under these rules" in outcome.err


def test_a_proof_is_not_carried_to_another_game(cli, tree, weights):
    assert "made_by" in json.loads(cli("export", tree, "--max-guesses", 3).out)
    assert "made_by" not in json.loads(cli("export", tree, *GAME, "--weights", weights).out)


def test_a_certificate_goes_with_the_limit_that_it_was_made_under(cli, tmp_path):
    tree, proof = tmp_path / "tree.json", tmp_path / "proof"
    game = "--pegs", 2, "--colors", 3, "--max-guesses", 3
    assert cli("solve", *game, "--output", tree, "--certificate", proof).status == 0
    assert cli("verify", tree, "--certificate", proof, *game, "--json").json["optimal"]
    assert cli("verify", "--certificate", proof, *game).status == 0


def test_how_weights_go_with_the_other_lists(cli, weights):
    marks, words = ("--feedback", "positions"), len(word_weights())
    assert rules_under(cli, *marks, "--weights", weights) == [4, 4, None]
    assert rules_under(cli, *marks, "--weights", weights, "--guesses", weights) == [4, 4, 4]
    assert rules_under(cli, *marks, "--weights", weights, "--secrets", "blimp,latch") == [
        2,
        2,
        None,
    ]
    assert rules_under(cli, "--game", "wordle", "--weights", weights) == [4, 4, words]
    assert rules_under(cli, "--game", "wordle", "--secrets", WORDS) == [4, None, words]
    assert rules_under(cli, "--game", "wordle", "--feedback", "total") == [words] * 3
    distinct = sum(len(set(word)) == 5 for word in word_weights())
    assert rules_under(cli, "--game", "wordle", "--repeats", "none") == [distinct] * 3


def test_no_secret_or_weight_is_dropped_in_silence(cli, weights):
    options = "check", "--game", "wordle", "--weights", weights, "batch -----", "--json"
    assert "Left out 2 codes" in cli(*options, "--secrets", "blimp latch").json["notes"][0]
    outcome = cli(*options, "--secrets", "blimp hatch")
    assert (outcome.status, "1 of the 2 secrets, such as 'HATCH'" in outcome.err) == (2, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_weights_on_standard_input_however_saved(cli, stdin, encoding):
    stdin("Wort;Häufigkeit\r\nbär;0,5\r\nöde;1,5\r\n".encode(encoding))
    answer = cli("candidates", "--feedback", "black", "--weights", "-", "bär 0", "--json").json
    assert (answer["codes"], answer["rules"]["weights"]) == (["ÖDE"], 2)


def test_fallout_takes_its_shape_from_its_words(cli):
    answer = cli(
        "candidates", "--game", "fallout", "--words", "warm cord farm", "warm 3", "--json"
    ).json
    assert answer["codes"] == ["FARM"]
    rules = Rules.preset("fallout", words=["warm", "cord", "farm"])
    assert (rules.pegs, rules.feedback, rules.max_guesses, rules.guess_count) == (4, "black", 4, 3)
    assert answer["rules"]["symbols"] == list(rules.symbols) == list("ACDFMORW")
    assert answer["rules"]["max_guesses"] == 4


@pytest.mark.parametrize(
    "command",
    ["hint", "solve", "play", "assist", "puzzle", "check warm:1", "score warm cord", "grade -"],
)
def test_fallout_asks_for_its_words(cli, command):
    outcome = cli(*command.split(), "--game", "fallout")
    assert (outcome.status, "--words" in outcome.err) == (2, True)


def test_check_scores_a_secret_that_is_in_no_list(cli):
    result = cli("check", "--secret", "qrrqe", "crane ⬛🟩⬛⬛🟨")
    assert (result.status, "Turn 1, CRANE, earns -G--G" in result.out) == (1, True)
