"""`play` and `assist` under hard mode, a limit on guesses and weights."""

import re

import pytest
import reference

from pegwise import Rules
from pegwise.cli.terminal.boards import draw_match
from pegwise.match.match import Match

COIN = "--pegs", 1, "--symbols", "ABC", "--max-guesses", 1
IGHT = "--words", "light might night fight right ferns", "--feedback", "positions"


@pytest.fixture
def typed(cli, stdin):
    def call(lines, *arguments):
        stdin(f"{lines}|".replace("|", "\n").encode())
        return cli(*arguments)

    return call


def secret_of(rules, seed):
    match = Match(rules, "break", seed=seed)
    return rules.symbols[match.board.secret[0]]


@pytest.mark.parametrize(
    ("mode", "reply", "finds", "outcome", "score"),
    [
        ("break", "", True, "You found the code in 1 guess.", ([1, 0], 0)),
        ("break", "", False, "You ran out of guesses. The computer wins.", ([0, 1], 0)),
        ("make", "0 0|", None, "The computer ran out of guesses. You win.", ([1, 0], 0)),
        ("duel", "0 0|", True, "You win, in 1 guess.", ([1, 0], 0)),
        ("duel", "1 0|", False, "The computer wins, in 1 guess.", ([0, 1], 0)),
        ("duel", "0 0|", False, "A draw: neither code was found in 1 guess.", ([0, 0], 1)),
        ("duel", "1 0|", True, "A draw: 1 guess each.", ([0, 0], 1)),
    ],
)
def test_a_round_ends_at_the_limit(typed, mode, reply, finds, outcome, score):
    secret = secret_of(Rules(1, "ABC"), 1)
    guess = {True: f"{secret}|", False: "B|" if secret == "A" else "A|", None: ""}[finds]
    result = typed(f"{reply}{guess}n", "play", *COIN, "--mode", mode, "--seed", 1, "--json")
    assert outcome in result.err
    assert (f"You did not find {secret}." in result.err) == (finds is False)
    assert (result.json["wins"], result.json["draws"]) == score


@pytest.mark.parametrize(
    ("guesses", "score"), [("CC", (0, 0, 1)), ("BC", (1, 0, 0)), ("CA", (0, 1, 0))]
)
def test_friends_both_have_their_last_guess(guesses, score):
    match = Match(Rules(1, "ABC", max_guesses=1), "friends")
    match.set_secret("A")
    match.set_secret("B")
    for guess in guesses:
        match.guess(guess)
    assert match.score == score


def test_a_conflict_on_the_last_turn_is_settled_before_the_round_ends():
    match = Match(Rules(1, "ABC", max_guesses=2, feedback="black"), "duel", strategy="first")
    match.reply(0)
    match.reply(1, guess=bytes([0]))
    assert (match.phase, match.board.breaker) == ("dispute", 1)
    match.correct(2, 0)
    assert (match.phase, match.board.breaker) == ("guess", 0)


@pytest.mark.parametrize(
    ("limit", "status", "said"),
    [(3, 0, "of duels with that opponent: not proved"), (2, 2, "every code within 2 guesses")],
)
def test_playing_for_most_wins_keeps_to_the_limit(typed, limit, status, said):
    options = "--pegs", 2, "--colors", 3, "--objective", "duel", "--against", "first"
    result = typed("/quit", "play", *options, "--max-guesses", limit)
    assert (result.status, said in result.out + result.err) == (status, True)


def test_the_board_shows_the_guesses_left():
    match = Match(Rules(2, "ABC", feedback="positions", hard=True, max_guesses=3), "break", seed=1)
    assert "3 guesses left, hard mode" in draw_match(match, 80, 24)[-1]
    match.guess("CA")
    assert "2 guesses left, hard mode" in draw_match(match, 80, 24)[-1]


def test_a_guess_that_hard_mode_forbids_costs_no_turn(typed):
    options = "--secrets", "night night", "--feedback", "positions", "--hard", "--mode", "break"
    said = typed("light|ferns|night|n", "play", *options, "--symbols", "A-Z").out
    assert "'FERNS' leaves out the green I in place 2, " in said
    assert "You found the code in 2 guesses" in said


@pytest.mark.parametrize("strategy", ["optimal", "knuth", "entropy"])
def test_the_computer_obeys_hard_mode(strategy):
    words = "LIGHT MIGHT NIGHT FIGHT RIGHT SIGHT"
    rules = Rules(5, "A-Z", feedback="positions", secrets=words, guesses="FERNS", hard=True)
    for secret in words.split():
        match, turns = Match(rules, "make", strategy=strategy), [("LIGHT", "-GGGG")]
        if secret != "LIGHT":
            match.reply("-GGGG", guess=bytes([11, 8, 6, 7, 19]))
        while secret != "LIGHT" and match.phase == "reply":
            guess = match.computer_guess()
            assert reference.obeys_hard_mode(guess, turns)
            turns.append((guess, reference.score(secret, guess, "positions")))
            match.reply(turns[-1][1])


@pytest.mark.parametrize(
    ("options", "rules"),
    [
        ((), (4, 26, False)),
        (("--feedback", "black"), (4, 26, False)),
        (("--feedback", "positions"), (4, 10, True)),
        (("--game", "letters", "--feedback", "positions"), (4, 26, True)),
        (("--game", "words"), (5, 26, True)),
    ],
)
def test_what_hard_means_in_play(typed, options, rules):
    played = typed("/quit", "play", "--hard", "--mode", "break", *options, "--json").json["rules"]
    assert (played["pegs"], len(played["symbols"]), played["hard"]) == rules


def test_assist_notes_a_breach_once_and_ends_a_lost_game(typed):
    lines = "light -GGGG|ferns -----|this is never read"
    result = typed(lines, "assist", *IGHT, "--hard", "--max-guesses", 2, "--json")
    assert len(re.findall("FERNS leaves out .* which hard mode forbids", result.err)) == 1
    assert "The game is lost: the rules allow 2 guesses.\nThese words still fit: MIGHT." in (
        result.err
    )
    assert (result.status, result.json["solved"], len(result.json["turns"])) == (0, False, 2)


@pytest.mark.parametrize("command", [("assist",), ("play",), ("play", "--mode", "break")])
def test_an_objective_that_weights_rule_out_is_refused_at_the_start(typed, command):
    result = typed("/quit", *command, "--weights", "batch 1; latch 6", "--objective", "worst")
    assert (result.status, result.out, "only objective" in result.err) == (2, "", True)


def test_assist_shows_the_chances(typed):
    weights = "--weights", "batch 1; latch 6; match 3", "--feedback", "positions"
    said = typed("/quit", "assist", *weights, "--max-guesses", 1).out
    assert "3 words are left: LATCH 60.0%, MATCH 30.0%, BATCH 10.0%." in said
    assert "is the secret with a chance of 60.0%" in said
    assert "win within 1 guess is 60.0%" in said


def test_assist_reads_turns_past_the_limit_that_are_typed_at_once(typed):
    lines = "light -GGGG; might -GGGG; night GGGGG"
    result = typed(lines, "assist", *IGHT, "--max-guesses", 2, "--json")
    assert len(result.json["turns"]) == 3
    assert any("Turn 3 is past the limit" in note for note in result.json["notes"])
