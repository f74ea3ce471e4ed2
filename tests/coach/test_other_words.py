"""A list of secrets is a belief about the other side, who may hold any listed word."""

import codecs
import random

import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st

from pegwise import Rules, Transcript, check, hint, parse_transcript, puzzle, review, score
from pegwise.coach.books import shipped_strategy
from pegwise.core.english_rules import is_shunned
from pegwise.core.rules import spelling

WORDS = Rules.preset("words")
MOCHA = "crate Y-Y--; linum ----Y"


def is_rude(word):
    return is_shunned(WORDS, spelling(WORDS).read(word))


def test_the_last_listed_secret_is_not_the_only_word(cli):
    game = parse_transcript(MOCHA, WORDS)
    advice, verdict = hint(game), check(game)
    assert (advice.guess, advice.left, advice.others) == ("MACHO", 1, verdict.others)
    others = [
        word
        for word in set(WORDS.guesses) - set(WORDS.secrets)
        if reference.agrees(word, [("CRATE", "Y-Y--"), ("LINUM", "----Y")], "positions")
    ]
    assert ("MOCHA" in others, verdict.others) == (True, len(others))
    for command in "hint", "check", "explain", "candidates", "solve --after":
        outcome = cli(*command.split(), MOCHA, "--game", "words")
        said = " ".join((outcome.out + outcome.err).split())
        assert "other listed word" in said
        assert not any(claim in said for claim in ("only code left", "must be", "the word is"))


def test_with_no_listed_secret_left(cli):
    game = parse_transcript(f"{MOCHA}; macho GYGGY", WORDS)
    advice, verdict = hint(game), check(game)
    assert (advice.left, advice.explanation) == (1, "MOCHA is the only listed word left.")
    assert "No listed secret" in advice.notes[-1]
    assert (verdict.valid, verdict.others, verdict.other_rules) == (False, 1, ("unlisted",))
    assert "no listed secret" in cli("explain", "--game", "words", f"{MOCHA}; macho GYGGY").out


@pytest.mark.parametrize("secret", ["KARMA", "DARMQ"])
def test_a_win_is_believed_even_if_its_word_is_in_no_list(secret):
    turns = [reference.turn(secret, guess, "positions") for guess in ("CRATE", "RAINS", secret)]
    result = review(Transcript(WORDS, turns))
    assert (result.solved, len(result.turns)) == (True, 3)


@pytest.mark.parametrize("feedback", reference.FEEDBACKS)
@settings(max_examples=40)
@given(data=st.data())
def test_hints_find_any_listed_word_and_count_the_others(feedback, data):
    rng = data.draw(st.randoms(use_true_random=True))
    words = rng.sample(reference.codes(Rules(3, 4)), 20)
    rules = Rules(3, 4, feedback=feedback, secrets=words[:6], guesses=words)
    secret, turns = rng.choice(words), []
    while not turns or turns[-1][0] != secret:
        played = {guess for guess, *_ in turns}
        fitting = {word for word in words if reference.agrees(word, turns, feedback)} - played
        listed = fitting & set(rules.secrets)
        advice = hint(Transcript(rules, turns))
        assert (advice.left, advice.others) == (len(listed or fitting), len(fitting - listed))
        assert advice.guess not in played
        turns.append(reference.turn(secret, advice.guess, feedback))


def test_any_listed_word_can_be_scored_as_the_secret():
    assert score("mocha", "crate", WORDS) == "Y-Y--"


def test_there_are_no_others_without_a_list_of_guesses():
    game = Transcript(Rules(2, 3, secrets=["12", "13"]), [("11", 1, 0)])
    assert (hint(game).others, check(game).others) == (0, 0)


def test_a_puzzle_has_one_answer_among_all_the_words():
    for one in puzzle(WORDS, count=14, seed=1).puzzles:
        verdict = check(Transcript(WORDS, [(turn.guess, turn.reply) for turn in one.turns]))
        assert (verdict.solution, verdict.others) == (one.solution, 0)
        assert not any(is_rude(turn.guess) for turn in one.turns)


@pytest.mark.parametrize("word", ["cbbir", "cbbsl", "yrmml", "tvccb"])
def test_no_slur_is_listed(word):
    assert codecs.decode(word, "rot13").upper() not in WORDS.guesses


def test_a_coarse_word_is_suggested_only_when_no_other_fits():
    def guesses(node):
        return [node.guess, *(guess for below in node.next.values() for guess in guesses(below))]

    assert not any(map(is_rude, guesses(shipped_strategy("words").tree)))
    coarse = list(filter(is_rude, WORDS.guesses))
    for secret in random.Random(1).sample(coarse, 8):
        turns, fitting = [], WORDS.guesses
        while not turns or turns[-1][0] != secret:
            guess = hint(Transcript(WORDS, turns)).guess
            assert not is_rude(guess) or all(map(is_rude, fitting))
            turns.append(reference.turn(secret, guess, "positions"))
            fitting = [word for word in fitting if reference.agrees(word, turns[-1:], "positions")]


def test_assist_believes_a_win_after_every_listed_word_is_ruled_out(cli, stdin):
    stdin(b"crate ---Y-\nsound -GYYY\ndonut GGGGG\n")
    outcome = cli("assist", "--game", "words", "--json")
    assert "Then type your next guess" in outcome.err
    assert (outcome.status, outcome.json["solved"], len(outcome.json["turns"])) == (0, True, 3)
