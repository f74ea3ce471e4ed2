"""Games that are taken for Wordle, and guesses that a known secret scores."""

import json
import random
from dataclasses import replace

import pytest

from pegwise import CodeError, Rules, Transcript, TranscriptError, parse_transcript, score
from pegwise.cli.inputs import GameOptions
from pegwise.core.rule_choices import RuleChoices
from pegwise.records.transcript import clues_of, named_secret

WORDLE = Rules.preset("wordle")
ANY_LETTERS = Rules(5, "A-Z", feedback="positions")
ERROR = [("SLATE", "----Y"), ("CRONY", "-GY--"), ("ERROR", "GGGGG")]


def chat(*names):
    absent, right, elsewhere = (f":{name}_square:" for name in names)
    return f"crane {absent}{right}{absent}{absent}{elsewhere}"


@pytest.mark.parametrize(
    "text",
    [
        "crane ⬛🟩⬛⬛🟨",
        "CRANE ⬜🟩⬜⬜🟨",
        "Crane: ⬛️🟧⬛️⬛️🟦",
        "c r a n e ⬜ 🟧 ⬜ ⬜ 🟦",
        chat("black_large", "green", "yellow"),
        chat("white_large", "large_green", "large_yellow"),
        chat("black_large", "large_orange", "large_blue"),
        "Wordle 1,234 4/6\n\ncrane ⬛🟩⬛⬛🟨",
        "*Wordle 1,234 4/6*\n\ncrane ⬛🟩⬛⬛🟨",
        "I like to start with no repeated letters.\nCRANE ⬛🟩⬛⬛🟨",
        '[["crane", "⬛🟩⬛⬛🟨"]]',
        json.dumps([["crane", "⬛🟩⬛⬛🟨"]]),
        "C⬛ R🟩 A⬛ N⬛ E🟨",
        "guess,reply\ncrane,⬛🟩⬛⬛🟨",
    ],
)
def test_english_words_with_squares_are_wordle(text):
    game = parse_transcript(text)
    assert game == Transcript(WORDLE, [("CRANE", "-G--Y")])
    assert any("taken for Wordle" in note and "positions" in note for note in game.notes)


def test_a_row_with_no_colour_is_wordle_too():
    assert parse_transcript("crane ⬛⬛⬛⬛⬛").rules == WORDLE


def test_the_star_of_a_shared_game_is_hard_mode():
    game = parse_transcript(
        "Wordle 1,234 3/6*\n\n⬛⬛⬛⬛🟨\n⬛🟩🟨⬛⬛\n🟩🟩🟩🟩🟩\nSLATE CRONY ERROR"
    )
    assert game == Transcript(replace(WORDLE, hard=True), ERROR)


def test_a_word_outside_the_dictionary_is_named(cli):
    answer = cli("check", "crane ⬛🟩⬛⬛🟨; xqzzy ⬛⬛⬛⬛⬛", "--json").json
    assert answer["rules"]["secrets"] is None
    assert "XQZZY is not in the dictionary" in answer["notes"][0]
    assert "--game wordle" in answer["notes"][0]


@pytest.mark.parametrize(
    ("text", "choices", "rules"),
    [
        ("crane ⬛🟩⬛⬛🟨", {"hard": True}, replace(WORDLE, hard=True)),
        ("crane -G--Y", {"hard": True}, replace(WORDLE, hard=True)),
        ("crane ⬛🟩⬛⬛🟨", {"max_guesses": 8}, replace(WORDLE, max_guesses=8)),
        ("crane ⬛🟩⬛⬛🟨", {"feedback": "positions"}, ANY_LETTERS),
        ("crane ⬛🟩⬛⬛🟨", {"pegs": 5}, ANY_LETTERS),
        ("crane ⬛🟩⬛⬛🟨", {"game": "words"}, Rules.preset("words")),
        ("crane -G--Y", {"feedback": "positions"}, ANY_LETTERS),
        ("crane 1 1", {"max_guesses": 8}, Rules(5, "A-Z", max_guesses=8)),
        ("12345 -G--Y", {"hard": True}, Rules(5, "0-9", feedback="positions", hard=True)),
        ("cranes ⬛🟩⬛⬛🟨⬛", {}, Rules(6, "A-Z", feedback="positions")),
    ],
)
def test_only_options_that_add_to_the_rules_leave_them_open(text, choices, rules):
    assert GameOptions(RuleChoices(**choices)).game_in(text).rules == rules


def test_the_turns_to_start_after_may_be_wordles():
    assert GameOptions(RuleChoices()).start_in("crane ⬛🟩⬛⬛🟨").rules == WORDLE
    assert GameOptions(RuleChoices()).start_in("1122 1 0").rules == Rules.preset("mastermind")


@pytest.mark.parametrize("text", ["1122 1 0", "crane 1 2"])
def test_hard_mode_with_blacks_and_whites_points_to_consistent(cli, text):
    outcome = cli("hint", "--hard", text)
    assert (outcome.status, "--consistent" in outcome.err) == (2, True)


def logged_rules(cli, record, *options):
    answer = cli("check", "--each-line", json.dumps(record), "--json", *options).json
    return [answer["rules"][key] for key in ("secrets", "hard", "max_guesses")]


def test_the_rules_of_a_log(cli):
    game, count = {"turns": [["crane", "-G--Y"]]}, WORDLE.secret_count
    assert logged_rules(cli, game | {"game": "wordle"}) == [None, False, None]
    assert logged_rules(cli, game | {"game": "wordle"}, "--game", "wordle") == [count, False, 6]
    assert logged_rules(cli, game | {"game": "words"}, "--hard")[1:] == [True, None]
    stated = {"game": "wordle", "rules": {"hard": True, "max_guesses": 7}}
    assert logged_rules(cli, game | stated) == [None, True, 7]
    own = cli("check", "--game", "wordle", "--hard", "crane -G--Y", "--json").json["rules"]
    assert logged_rules(cli, game | {"rules": own}) == [count, True, 6]


def test_keys_that_mean_something_else_in_a_log_are_not_believed(cli):
    rules = {"pegs": 4, "symbols": "1-6", "hard": True, "max_guesses": 0, "weights": {"win": 2}}
    assert logged_rules(cli, {"turns": [["1122", 1, 0]], "rules": rules}) == [None, False, None]


@pytest.mark.parametrize(
    "text",
    [
        "slate crony error",
        "Slate, Crony, Error.",
        "SLATE;CRONY;ERROR",
        "slate\r\n\r\ncrony\r\nerror\r\n",
        "1. slate 2. crony 3. error",
        "1 slate\n2 crony\n3 error",
        "Guess 1: slate\nGuess 2: crony\n# at last\nGuess 3: error",
        "- slate\n- crony\n- error",
        "slate -> crony → error",
        "slate, then crony and error",
        "s l a t e\nc r o n y\ne r r o r",
        '["slate", "crony", "error"]',
        "Wordle 1,234 3/6\nslate crony error",
        "slate ----Y; crony -GY--; error GGGGG",
        "slate ----Y; crony -GY--; error",
        "slate ⬛⬛⬛⬛🟨\ncrony ⬛🟩🟨⬛⬛\nERROR\n",
        "slate BBBBY crony BGYBB error GGGGG",
        "slate ⬛⬛⬛⬛🟨\ncrony ⬛🟩🟨⬛⬛\nerror 🟩🟩🟩🟩🟩",
    ],
)
@pytest.mark.parametrize("rules", [None, WORDLE])
def test_a_secret_scores_the_guesses(text, rules):
    game = parse_transcript(text, rules, secret="error")
    assert (game, named_secret(game)) == (Transcript(WORDLE, ERROR), "ERROR")


@pytest.mark.parametrize(
    "text",
    [
        "red red blue green, black white white red",
        "red,red,blue,green\nblack,white,white,red",
        "1) red red blu green 2) black white white red",
        "rrbg kwwr",
    ],
)
def test_guesses_of_colour_names(text):
    game = parse_transcript(text, Rules.preset("classic"), secret="black white white red")
    assert game.turns == (("red red blue green", 0, 1), ("black white white red", 4, 0))


def test_other_codes_imply_their_rules():
    game = parse_transcript("1122 1344", secret=[1, 1, 2, 3])
    assert game == Transcript(Rules(4, "0-9"), [("1122", 3, 0), ("1344", 1, 1)])
    assert parse_transcript("ABCD", secret="WXYZ").rules == Rules.preset("letters")
    assert parse_transcript("ABCD 0 0", secret="WXYZ").rules == Rules.preset("letters")
    colours = parse_transcript("red blue green; red green blue", secret="red green blue")
    assert colours.turns == (("red blue green", 1, 2), ("red green blue", 3, 0))
    assert (
        "ZZYZX is not in the dictionary" in parse_transcript("slate qqqqq", secret="zzyzx").notes[0]
    )


def test_random_guesses_earn_their_scores():
    chance = random.Random(1)
    for _ in range(150):
        feedback = chance.choice(["black-white", "black", "total", "positions"])
        rules = Rules(chance.randint(3, 5), chance.choice(["1-6", "3-9", "C-F"]), feedback=feedback)
        codes = ["".join(chance.choices(rules.symbols, k=rules.pegs)) for _ in range(6)]
        *guesses, secret = dict.fromkeys(codes)
        guesses += [secret] if chance.random() < 0.5 else []
        text = chance.choice([" ", ", ", ";", "\n"]).join(guesses)
        game = parse_transcript(text, rules, secret=secret)
        assert game == Transcript(rules, [(one, score(secret, one, rules)) for one in guesses])
        assert [clue.won for clue in clues_of(game)] == [one == secret for one in guesses]


def test_a_guess_that_spells_a_reply_is_still_a_guess():
    for rules, text in (None, "crane right"), (replace(WORDLE, feedback="total"), "crane three"):
        game = parse_transcript(text, rules, secret="error")
        assert [turn.guess for turn in game.turns] == text.upper().split()


def test_a_secret_in_no_list_is_believed():
    game = parse_transcript("slate zzyzx", WORDLE, secret="zzyzx")
    assert (named_secret(game), game.turns[-1].reply) == ("ZZYZX", "GGGGG")


def test_replies_are_kept_even_if_the_secret_belies_them():
    assert parse_transcript("slate GGBBB", secret="error").turns == (("SLATE", "GG---"),)
    assert parse_transcript("1122 0 0", secret="1123").turns == (("1122", 0, 0),)


@pytest.mark.parametrize(
    ("text", "secret", "error", "message"),
    [
        ("slate error crony", "error", TranscriptError, "goes on with 'crony' after guess 2"),
        ("slate\ncrny\nerror", "error", TranscriptError, "(?s)Line 2.*'crny' has 4 pegs, not 5"),
        ("slate cr0ny", "error", TranscriptError, "holds '0'"),
        ("slate ⬛⬛⬛⬛🟨\ncrony", "error", TranscriptError, "'crony' has no reply"),
        ("slate crony", "errors", CodeError, "has 6 pegs, not 5"),
        ("slate ----Y", "err0r", CodeError, "holds '0'"),
        ("slate", " ", CodeError, "empty"),
    ],
)
def test_faults_beside_a_secret(text, secret, error, message):
    with pytest.raises(error, match=message):
        parse_transcript(text, WORDLE, secret=secret)


def test_review_takes_the_secret(cli):
    answer = cli("review", "--game", "mastermind", "--secret", "1123", "1122 1123", "--json").json
    assert (answer["solved"], [turn["reply"] for turn in answer["turns"]]) == (True, ["3,0", "4,0"])
    assert cli("review", "--secret", "1123", "--each-line", "1123").status == 2


@pytest.mark.parametrize(
    ("secret", "text"), [("error", "slate crnoy error"), ("qrrqr", "slate crony qrrqr")]
)
def test_one_stranger_among_guesses_alone_is_still_wordle(secret, text):
    assert parse_transcript(text, secret=secret).rules == Rules.preset("wordle")


@pytest.mark.parametrize(
    ("turns", "options"), [("crane ⬛🟩⬛⬛🟨", ()), ("crane", ("--secret", "error"))]
)
def test_the_star_holds_when_the_game_is_named(cli, turns, options):
    result = cli("review", "--game", "wordle", f"Wordle 1,234 X/6*\n{turns}", *options, "--json")
    assert result.json["rules"]["hard"]


def test_a_dropped_square_is_named_as_a_possible_cause(cli):
    assert "a square for each peg" in cli("hint", "crane ⬛🟩⬛🟨").err
