import random
import string
import sys

import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st

from pegwise import (
    LimitError,
    MissingExtraError,
    OptionError,
    Rules,
    Transcript,
    Turn,
    check,
    parse_transcript,
    score,
)
from pegwise.deduction.reasons import why_impossible
from pegwise.records.transcript import clues_of
from pegwise.referee import diagnosis

MASTERMIND, BULLS = Rules.preset("mastermind"), Rules.preset("bulls-and-cows")


MARKS = Rules(4, 6, feedback="positions")


def assert_as_defined(rules, turns, method):
    result = check(Transcript(rules, turns), method=method)
    truth = reference.diagnosis(rules, turns)
    fitting = truth["fitting"]
    assert (result.valid, result.complete) == (bool(fitting), True)
    assert result.example in (fitting or [None])
    assert result.solution == (fitting[0] if len(fitting) == 1 else None)
    assert result.first_impossible_turn == (None if fitting else truth["left"].index(0) + 1)
    assert result.conflict in truth["conflicts"]
    assert list(result.repairs) == truth["repairs"]
    assert list(result.other_rules) == truth["other_rules"]
    assert list(result.unneeded_turns) == truth["unneeded"]
    if method == "enumerate":
        assert (result.count, [turn.left for turn in result.turns]) == (len(fitting), truth["left"])


@pytest.mark.sanitized
@reference.each_kind
@settings(max_examples=35)
@given(data=st.data())
def test_listing_against_brute_force(kernels, kind, data):
    rules = data.draw(reference.small_rules(260, most_pegs=5, kind=kind))
    assert_as_defined(rules, data.draw(reference.any_turns(rules, 7)), "enumerate")


@reference.each_kind
@settings(max_examples=35)
@given(data=st.data())
def test_constraints_against_brute_force(kind, data):
    rules = data.draw(reference.small_rules(260, most_pegs=5, kind=kind))
    assert_as_defined(rules, data.draw(reference.any_turns(rules, 7)), "constraints")


@pytest.mark.parametrize(
    "rules",
    [
        Rules(6, 7, blank="_"),
        Rules(6, 10, repeats="none", leading_zero="none"),
        Rules(17, "01", leading_zero="guess"),
        Rules(3, 26, repeats="guess"),
    ],
)
@pytest.mark.parametrize("seed", range(4))
def test_the_methods_agree_on_games_of_many_blocks(rules, seed):
    rng = random.Random(seed)
    symbols = [*rules.symbols, *filter(None, [rules.blank])]
    secret = rng.choices(rules.symbols, k=rules.pegs)
    guesses = [rng.choices(symbols, k=rules.pegs) for _ in range(8)]
    turns = [(guess, *score(secret, guess)) for guess in guesses]
    turns[seed] = (guesses[seed], turns[seed][1] + seed % 2, turns[seed][2] + seed // 2)

    def findings(method):
        r = check(Transcript(rules, turns), method=method)
        lists = r.repairs, r.other_rules, r.unneeded_turns
        return r.valid, r.complete, r.solution, r.first_impossible_turn, len(r.conflict), lists

    assert findings("enumerate") == findings("constraints")


@pytest.mark.parametrize("feedback", reference.FEEDBACKS)
@settings(max_examples=300)
@given(data=st.data())
def test_no_reason_is_ever_given_for_a_possible_game(feedback, data):
    rules = data.draw(reference.small_rules(260, most_pegs=5, kind=(feedback, "unlisted")))
    turns = data.draw(reference.any_turns(rules, 4))
    reason = why_impossible(rules, dict(enumerate(clues_of(Transcript(rules, turns)), 1)))
    assert not (reason and reference.candidates(rules, turns))


@pytest.mark.parametrize(
    ("text", "rules", "reason"),
    [
        ("1234 GGGY", MARKS, "the last digit has no other place to go"),
        ("1123 -Y--", MARKS, "has a yellow 1 after a grey one"),
        (
            "1234 G---; 5666 G---",
            MARKS,
            "5 is first and there is no 6. But the first place is taken",
        ),
        ("1123 YY--; 4451 ----", MARKS, "there is no 1, 4 or 5. But 1 is in the code"),
        ("1234 YYY-; 5564 Y-Y-", MARKS, "must hold 1, 2, 3, 5 and 6, but it has only four places"),
        ("1234 2; 4321 3", Rules(4, 6, feedback="total"), "but they play the same digits"),
        (
            "1234 3; 1235 1",
            Rules(4, 6, feedback="black"),
            "two more blacks than turn 2 (1235), but",
        ),
        ("ABCD03,EFGH02", None, "That is five in all, but the code has only four places"),
        ("ABCD31", None, "three blacks and one white, which cannot happen"),
        ("ABCD41", None, "five right letters, but it plays only four"),
        ("AAAA20", None, "but the code has no repeats"),
        ("ABCD02,EFGH01", None, "That is three letters, but the code has four"),
        ("1111 0 1", MASTERMIND, "one white, but 1 has no other place to go"),
        ("1122 0 0; 1112 3 0", MASTERMIND, "three blacks, but there is no 1 or 2"),
        ("1122 0 1; 3311 4 0", MASTERMIND, "but 1 is in the code twice"),
        ("1122 0 0; 2345 0 4", MASTERMIND, "there is no 2, which leaves only three"),
        ("1122 0 0; 3344 0 0; 5566 0 0", MASTERMIND, "Every digit is ruled out"),
        ("1234 1 0; 1234 0 1", MASTERMIND, "two different replies"),
        ("4321 2 1; 1234 2 0", BULLS, "the same digits"),
        ("1234 3 0; 2341 2 1", MASTERMIND, "That is five in all, and the first, second, third and"),
    ],
)
def test_reasons(text, rules, reason):
    assert reason in check(parse_transcript(text, rules)).reason


@pytest.mark.parametrize("method", ["enumerate", "constraints"])
def test_a_known_secret(method):
    game = parse_transcript("1122 0 0; 1344 1 2", MASTERMIND)
    assert check(game, secret="3614", method=method).wrong_turns == (1,)
    result = check(game, secret="5555", method=method)
    assert (result.valid, result.wrong_turns) == (True, (2,))
    assert check(game, secret="3454", method=method).wrong_turns == ()


def test_a_forbidden_guess_is_scored_with_a_note():
    result = check(parse_transcript("8899 0 0", BULLS))
    assert result.count == 1680
    assert "8899 repeats a symbol" in result.notes[0]


def test_a_total_below_its_blacks_is_a_wrong_reply():
    result = check(parse_transcript("1234 1 3", MASTERMIND, reply="total-black"))
    assert (result.valid, result.conflict) == (False, (1,))


def long_game(pegs, turns):
    rng = random.Random(pegs)
    secret, *guesses = (rng.choices(string.ascii_uppercase, k=pegs) for _ in range(turns + 1))
    return Transcript(Rules(pegs, 26), [(guess, *score(secret, guess)) for guess in guesses])


def test_a_game_too_large_to_list():
    game = long_game(12, 12)
    result = check(game)
    assert (result.method, result.count, result.turns[0].left) == ("constraints", None, None)
    assert reference.agrees(result.example, game.turns)


@pytest.mark.parametrize("game", [long_game(64, 60), long_game(6, 5)])
def test_undecided(game):
    result = check(game, time_limit=1e-9)
    assert (result.valid, result.complete, result.example) == (None, False, None)


@pytest.mark.parametrize("method", ["enumerate", "constraints"])
def test_a_diagnosis_cut_short_is_still_true(method, monkeypatch):
    for name in vars(diagnosis):
        if name.startswith("_UNITS"):
            monkeypatch.setattr(diagnosis, name, 1e-9)
    game = parse_transcript(
        "5555 0 0; 1122 0 1; 1344 0 3; 6666 1 0; 3526 1 1; 1462 0 3", MASTERMIND
    )
    result = check(game, method=method)
    assert (result.valid, result.complete) == (False, False)
    assert not reference.candidates(MASTERMIND, [game.turns[n - 1] for n in result.conflict])


def test_the_longest_game():
    game = long_game(4, 999)
    guess, black, white = game.turns[0]
    result = check(Transcript(game.rules, [*game.turns, (guess, black, white + 1)]))
    assert (result.first_impossible_turn, len(result.conflict)) == (1000, 2)
    assert result.repairs == ((1000, black, white),)


def test_refusals(monkeypatch):
    with pytest.raises(LimitError, match="64 pegs"):
        check(long_game(65, 1))
    with pytest.raises(LimitError, match="method='constraints'"):
        check(long_game(7, 1), method="enumerate")
    with pytest.raises(OptionError, match="time limit"):
        check(long_game(4, 1), time_limit=float("nan"))
    monkeypatch.setitem(sys.modules, "pegwise.referee.constraints", None)
    with pytest.raises(MissingExtraError, match=r'pip install "\.\[constraints\]"'):
        check(long_game(7, 1))


def test_an_invalid_model_is_a_fault_and_not_a_lack_of_time(monkeypatch):
    from pegwise.referee import constraints

    monkeypatch.setattr(
        constraints._Code, "require", lambda self, _: self.model.new_int_var(1, 0, "")
    )
    with pytest.raises(AssertionError, match="refuses the model"):
        check(Transcript(Rules(2, 2), [("11", 1, 0)]), method="constraints")


def test_shared_and_then_placed_is_another_reading():
    assert check(parse_transcript("1234 3 - 2", BULLS)).other_rules == ("total-black",)
    # With no blacks, that reading is the same as swapping the two.
    assert check(parse_transcript("1234 4 0; 2143 4 0", BULLS)).other_rules == ("swapped",)


def test_a_reply_reads_back_where_its_whites_are_unknown():
    game = Transcript(MASTERMIND, [("1122", 1, None)])
    assert game.turns[0].reply == Turn("1122", 1, None).reply == check(game).turns[0].reply == "1,?"
    assert Transcript(MASTERMIND, [("1122", "1,?")]) == game
    assert Transcript(Rules(4, 6, feedback="black"), [("1122", 1)]).turns[0].reply == "1"
