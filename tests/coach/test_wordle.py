"""The preset `wordle`: its dictionary, its shipped openings, and its hints and reviews."""

import json
import math
from dataclasses import replace

import pytest
import reference
from pytest import approx

from pegwise import Rules, Transcript, hint, parse_transcript, review
from pegwise.coach.openings import START, path_of_openings, shipped_guesses
from pegwise.core.dictionary import word_weights, words_of_standing
from pegwise.core.rules import spelling
from pegwise.position import Position
from pegwise.solving.planning import Planning

WORDLE = Rules.preset("wordle")
HARD = replace(WORDLE, hard=True)
SHUNNED = {word.upper() for word in words_of_standing("coarse", "doubtful")}

each_mode = pytest.mark.parametrize("rules", [WORDLE, HARD], ids=["free", "hard"])


def followed(rules, secret, turns=()):
    """Each hint of a game that follows them, with the turns before it."""
    turns = list(turns)
    while len(turns) < 12 and secret not in [guess for guess, _ in turns]:
        found = hint(Transcript(rules, turns))
        yield found, list(turns)
        turns.append(reference.turn(secret, found.guess, "positions"))


def test_the_weights_follow_how_common_a_word_is():
    weights = word_weights()
    order = ["about", "mocha", "parer", "tried", "books", "soare"]
    assert sorted(order, key=weights.get, reverse=True) == order
    assert {"saute", "melee", "fibre", "admin", "intro", "roate", "tarse"} <= set(weights)
    assert set(Rules.preset("words").guesses) < set(WORDLE.secrets) == set(WORDLE.guesses)


@each_mode
@pytest.mark.parametrize("secret", ["SNAFU", "MOCHA", "BOOKS", "IDIOT", "SOARE", "WIGHT"])
def test_any_word_is_found_with_legal_and_decent_guesses(rules, secret):
    for found, turns in followed(rules, secret):
        assert not rules.hard or reference.obeys_hard_mode(found.guess, turns)
        if found.guess in SHUNNED or SHUNNED & {word for word, _ in found.likely}:
            assert set(reference.candidates(WORDLE, turns)) <= SHUNNED
        if len(turns) == 5:
            assert found.is_candidate
    assert found.guess == secret


@each_mode
def test_the_shipped_turns_are_for_this_dictionary(rules):
    lines = [line.split() for line in path_of_openings(hard=rules.hard).read_text().splitlines()]
    (key, first, mean, _), seconds = lines[0], [line for line in lines if line[0] != START]
    assert key == START
    assert not SHUNNED & {guess for _, guess, *_ in lines}
    for reply, guess, *_ in seconds:
        assert not rules.hard or reference.obeys_hard_mode(guess, [(first, reply)])
    # The figure of the whole game follows from those of its replies, by today's weights.
    start, read = Position(rules), spelling(rules).read
    later = 0
    for reply in start.partition(read(first)):
        position = start.then(read(first), reply)
        if not position.is_won:
            shipped = shipped_guesses(position)
            outlook = shipped[0].outlook() if shipped else Planning(position).best(None)
            later += outlook.guesses * math.fsum(position.weights)
    assert 1 + later / math.fsum(start.weights) == approx(float(mean), abs=1e-5)


def test_the_shipped_turns_serve_only_their_own_game():
    first = hint(Transcript(WORDLE)).guess
    assert shipped_guesses(Position.of(Transcript(WORDLE, [(first, "-----")])))
    for game in (
        Transcript(WORDLE, [("ADIEU", "-----")]),
        Transcript(replace(WORDLE, max_guesses=4)),
        Transcript(replace(WORDLE, weights=None)),
        Transcript(replace(WORDLE, feedback="total")),
    ):
        assert not shipped_guesses(Position.of(game))


def test_hard_mode_sees_a_family_coming():
    """Guessing ?IGHT word by word often loses, so a hint first tries several first letters."""
    turns = [("CAPUT", "----G"), ("JOIST", "--Y-G")]
    found = hint(Transcript(HARD, turns))
    assert not found.guess.endswith("IGHT")
    trapped = hint(Transcript(HARD, [*turns, ("EIGHT", "-GGGG")]))
    assert trapped.win_chance < 0.6 < 0.9 < found.win_chance
    played = review(Transcript(HARD, [*turns, ("EIGHT", "-GGGG")])).turns[-1]
    assert (played.skill, played.best_guess) == ("risky", found.guess)


def test_a_review_of_a_lost_game(cli):
    guesses = "slate mound light fight right night"
    found = review(parse_transcript(guesses, WORDLE, secret="eight"))
    assert (found.solved, found.lost, found.secret) == (False, True, "EIGHT")
    assert found.expected_guesses + found.loss - found.luck == approx(7)
    assert found.turns[0].likely_left < found.turns[0].left
    assert found.turns[-1].likely[0] == ("EIGHT", 1)
    own = [turn.guess for turn in found.own_game.turns]
    assert own == [one.guess for one, _ in followed(WORDLE, "EIGHT")]
    assert {turn.skill for turn in review(found.own_game).turns} == {"best"}

    text = cli("review", "--secret", "eight", guesses).out
    assert "so the game is lost" in text
    assert f"Pegwise would have found EIGHT in {len(own)} guesses" in text
    assert "own_game" not in json.loads(cli("review", "--secret", "eight", guesses, "--json").out)


def test_the_table_of_guesses_is_led_by_the_best():
    found = hint(Transcript(HARD, [("BRINK", "-----")]), top=3)
    costs = [one.expected_guesses + 50 * (1 - one.win_chance) for one in found.top]
    assert (costs, found.guess) == (sorted(costs), found.top[0].guess)


def test_the_best_first_guesses_are_valued_alike():
    best, *others = hint(Transcript(WORDLE), top=5).top
    assert all(0 < one.expected_guesses - best.expected_guesses < 0.02 for one in others)


def test_an_exact_hint_shuns_words_too_and_has_its_values():
    turns = [("DITCH", "-GGGG"), ("PITCH", "-GGGG"), ("HUMAN", "Y----")]
    plain, exact = (hint(Transcript(WORDLE, turns), exact=exact) for exact in (False, True))
    assert exact.guess not in SHUNNED
    assert exact.win_chance >= plain.win_chance


def test_a_hint_says_when_the_game_is_over():
    misses = [(f"{letter}IGHT", "-GGGG") for letter in "LMNSFT"]
    assert "the game is lost" in hint(Transcript(WORDLE, misses)).notes[-1]
    assert "already won" in hint(Transcript(WORDLE, [("CRANE", "GGGGG")])).notes[-1]


def test_a_record_that_goes_on_after_its_win_gets_no_account_of_its_length(cli):
    text = cli("review", "--game", "wordle", "trace -----; sound GGGGG; sound GGGGG").out
    assert "Solved" in text
    assert "Its length" not in text


def test_a_guess_that_breaks_hard_mode_has_no_skill():
    found = review(parse_transcript("light ferns night", HARD, secret="night"))
    assert (found.turns[1].skill, found.turns[1].loss) == ("illegal", 0)
    assert found.turns[1].best_guess.endswith("IGHT")


def test_a_secret_outside_the_dictionary_is_reviewed():
    found = review(parse_transcript("slate cyder cyber", WORDLE, secret="cyber"))
    assert found.solved
    assert found.expected_guesses + found.loss - found.luck == approx(3)
    assert found.turns[0].loss < 0.05
    assert "CYBER" not in [turn.guess for turn in found.own_game.turns]


def test_a_list_of_secrets_under_the_dictionarys_guesses_is_given_no_doubtful_word():
    secrets = ["BATCH", "CATCH", "HATCH", "LATCH", "MATCH", "PATCH", "WATCH"]
    found = hint(Transcript(replace(WORDLE, secrets=secrets, weights=None)), top=10)
    assert not SHUNNED & {one.guess for one in found.top}
    assert found.win_chance == 1
