"""A position under hard mode, a limit on guesses and weights, and the picking of a secret."""

import itertools
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
import reference

from pegwise import CodeError, Rules, Transcript
from pegwise.core.dictionary import closed_game_words, word_weights, words_of_standing
from pegwise.core.picking import pick_secret
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import secret_space, spelling
from pegwise.position import Position, notes_on

HARD = Rules(5, "A-Z", feedback="positions", hard=True)


def test_hard_mode_against_the_reference():
    rules, random = Rules(4, "ABC", feedback="positions", hard=True), Random(1)
    codes, read = list(map("".join, itertools.product("ABC", repeat=4))), spelling(rules).read
    for _ in range(60):
        # Each reply is for another secret, so they may contradict each other.
        turns = [
            (guess, reference.score(random.choice(codes), guess, "positions"))
            for guess in random.sample(codes, random.randint(1, 3))
        ]
        position = Position.of(Transcript(rules, turns))
        for guess in codes:
            is_legal = reference.obeys_hard_mode(guess, turns)
            assert position.demands.are_met_by(read(guess)) == is_legal
            assert (position.why_illegal(read(guess)) is None) == is_legal
        assert list(position.illegal_turns()) == [
            at + 1
            for at, (guess, _) in enumerate(turns)
            if not reference.obeys_hard_mode(guess, turns[:at])
        ]


@pytest.mark.parametrize(
    ("turn", "guess", "lack"),
    [
        (("CRANE", "-G--Y"), "BRICK", "the yellow E"),
        (("CRANE", "-G--Y"), "RESET", "the green R in place 2"),
        (("CRANE", "-G--Y"), "MOIST", "the green R in place 2 and the yellow E"),
        (("EERIE", "Y---G"), "SLATE", "1 of the 2 known copies of E"),
        (("EERIE", "YY---"), "MOIST", "2 of the 2 known copies of E"),
    ],
)
def test_a_refusal_says_all_that_the_guess_lacks(turn, guess, lack):
    with pytest.raises(CodeError) as refusal:
        Position.of(Transcript(HARD, [turn])).read_guess(guess)
    assert str(refusal.value) == f"The guess '{guess}' leaves out {lack}, which hard mode forbids."


def test_breaches_and_late_turns_are_noted():
    turns = [("CRANE", "----Y"), ("MOIST", "-----"), ("BEEFY", "-GY--"), ("LEDGE", "GGGGG")]
    game = Transcript(replace(HARD, max_guesses=2), turns)
    assert notes_on(game) == (
        "Turn 2: MOIST leaves out the yellow E, which hard mode forbids. It is scored all the "
        "same.",
        "Turns 3 to 4 are past the limit of 2 guesses, and read all the same.",
    )
    position = Position.of(game)
    assert [position.after_turn(at).turns_left for at in range(4)] == [2, 1, 0, 0]
    assert [position.after_turn(at).is_lost for at in range(5)] == [False] * 2 + [True] * 3
    assert not Position.of(Transcript(replace(HARD, max_guesses=4), turns)).is_lost


@pytest.mark.parametrize("changes", [{}, {"hard": True}, {"repeats": "none"}])
def test_the_secret_of_wordle_is_a_common_word(changes):
    rules, random = RuleChoices(game="wordle", **changes).applied_to("wordle")[0], Random(1)
    picked = {spelling(rules).write(pick_secret(rules, random)).lower() for _ in range(2000)}
    assert len(picked) > 900
    assert set(picked) <= set(closed_game_words("secret"))
    assert not picked & words_of_standing("coarse")


def test_a_users_secrets_are_picked_by_weight():
    # The dictionary has these very weights, but the list is the user's own.
    weights = {word: word_weights()[word] for word in ("about", "abase")}
    rules, random = Rules(5, "A-Z", secrets=weights), Random(1)
    picks = Counter(spelling(rules).write(pick_secret(rules, random)) for _ in range(3000))
    assert picks["ABASE"] / picks["ABOUT"] == pytest.approx(weights["abase"], rel=0.1)


@pytest.mark.parametrize("name", ["mastermind", "bulls-and-cows", "words"])
def test_without_weights_any_secret_is_as_likely(name):
    rules = Rules.preset(name)
    assert pick_secret(rules, Random(5)) == secret_space(rules).random_code(Random(5))
