import re

import pytest
import reference
from systems import sends_signals
from terminal import Pipes, Terminal

from pegwise import Rules, score, shipped_strategy, solve
from pegwise.match.match import Match

both_ways = pytest.mark.parametrize("connection", [Pipes, Terminal])


def secret_of(game, seed):
    match = Match(Rules.preset(game), "break", seed=seed)
    match.give_up()
    return match.revealed_secret(match.board)


def answer(player, secret):
    """Reply until the computer has found the secret, and return how many guesses it took."""
    for turn in range(1, 20):
        guess = player.expect(r"Is it (\w+)\?")[1]
        player.type("{} {}".format(*score(secret, guess)))
        if guess == secret:
            return turn
    raise AssertionError(player.text)


@pytest.fixture
def play(cli, stdin):
    def call(lines, *arguments):
        stdin(f"{lines}|".replace("|", "\n").encode())
        return cli("play", *arguments)

    return call


@pytest.mark.parametrize(
    ("feedback", "lines", "said"),
    [
        ("black", "1 2|3|0|2", "code in 2 guesses"),
        ("total", "2|n|2|y", "code in 2 guesses"),
        ("total", "yes", "code in 1 guess"),
        ("positions", "GY|yy|🟩🟩", "code in 2 guesses"),
    ],
)
def test_the_computer_breaks_a_code_under_other_feedback(play, feedback, lines, said):
    rules = "--pegs", 2, "--symbols", "AB", "--repeats", "none", "--feedback", feedback
    assert said in play(lines, "--mode", "make", *rules).out


def test_a_secret_outside_the_list_is_suspected(play):
    options = "--words", "lamp camp cord word", "--feedback", "positions", "--mode", "make"
    assert "not in the list" in play("-GGG|-GGG", *options).out


def test_the_computer_goes_on_among_the_other_words(play):
    options = "--secrets", "lamp cord", "--guesses", "damp word", "--feedback", "positions"
    said = play("-GGG|GGGG", *options, "--mode", "make").out
    assert "Guess 2: Is it WORD?" in said
    assert "in 2 guesses" in said


def test_short_colors_and_a_repeated_guess(play):
    lines = "rrgg|re, re, g, gr|bl r r r|kwby"
    said = play(lines, "--game", "classic", "--mode", "break", "--seed", 1).out
    assert "You already played that as guess 1" in said and "could be blue or black" in said
    assert said.count("Your guess 2:") == 3 and "\nblack white blue yellow: " in said


def test_a_game_of_words_at_the_terminal():
    secret = secret_of("words", 1)
    with Terminal("play", "--game", "words", "--mode", "break", "--seed", "1") as player:
        player.expect("Your guess 1")
        player.type("zzzzz")
        player.expect("outside the list")
        player.type("crate")
        player.expect(score(secret, "crate", Rules.preset("words")))
        player.type(secret)
        player.expect("found the code in 2 guesses")
    assert f"48;5;77m {secret[0]} " in player.raw


@both_ways
@pytest.mark.parametrize(
    ("extra", "outcome", "tally"),
    [(-1, "You win", "1, The computer 0"), (0, "A draw", "drawn 1"), (1, "computer wins", "er 1")],
)
def test_a_duel(connection, extra, outcome, tally):
    with connection("play", "--seed", "4") as player:
        misses = [str(9999 - turn) for turn in range(answer(player, "7071") + extra - 1)]
        guesses = [*misses, secret_of("digits", 4)]
        for turn, guess in enumerate(guesses, 1):
            player.expect(f"Your guess {turn}:")
            player.type(guess)
        for text in (outcome, "You played: 9999", "Best +Loss", tally, "Another round"):
            player.expect(text)
        player.type("y")
        player.expect("Guess 1: Is it")
        player.type("/quit")
        assert player.finish() == 0
        assert ("\x1b" in player.raw) == (connection is Terminal)


@both_ways
def test_hard_mode(connection):
    with connection("play", "--hard", "--seed", "1") as player:
        answer(player, "QUIZ")
        player.expect("Your guess 1:")
        player.type("hint")
        player.expect("Your guess 2:")
        player.type(secret_of("letters", 1).lower())
        player.expect("You win, in 2 guesses")
        player.expect("You played: HINT")


@both_ways
def test_a_corrected_reply(connection):
    with connection(
        "play", "--game", "mastermind", "--mode", "make", "--strategy", "knuth"
    ) as player:
        for guess, reply in [("1122", "0 0"), ("3345", "0 0"), ("6666", "2 0")]:
            player.expect(f"Is it {guess}")
            player.type(reply)
        player.expect(r"Turn 1, 1122, to .*2,0")
        player.expect("Which turn is wrong")
        player.type("1")
        player.expect("Is it 1122")
        player.type("2 0")
        answer(player, "1166")
        player.expect("The computer found the code")


def test_a_long_round_fits_the_screen():
    with Terminal("play", "--seed", "4") as player:
        answer(player, "7071")
        for turn in range(1, 26):
            player.expect(rf"Your guess {turn}:\n> ")
            player.type(f"{turn:04}")
        player.expect(r"Your guess 26:\n> ")
        assert player.screen[0].startswith("Round 1")
        assert any(" 25  0   0   2   5 " in line for line in player.screen)
        player.type("/give-up")
        player.expect(r"Another round.*\n> ")
        assert any("You gave up" in line for line in player.screen)


def test_friends_type_their_secrets_unseen():
    with Terminal("play", "--mode", "friends") as player:
        for name, secret in [("Player 1", "8675"), ("Player 2", "3091")]:
            player.expect(rf"{name}, type your secret.*\n> ")
            player.type(secret)
        player.expect("Player 1, your guess 1")
        assert "8675" not in player.text and "3091" not in player.text


@sends_signals
@both_ways
def test_ctrl_c_leaves_cleanly(connection):
    with connection("play") as player:
        player.expect("Is it")
        player.interrupt_at_prompt()
        assert player.finish() == 130
        assert "Final score" in player.text and "Traceback" not in player.text


@pytest.mark.parametrize("reply", ["1 2", "1,2", "1A2B", "1 black, 2 white", "1|2", "1|x|2", "12"])
def test_ways_to_reply(play, reply):
    assert "played: 1123 1 2" in play(f"{reply}|give-up", "--game", "mastermind").out


@pytest.mark.parametrize("slip", ["", "what", "9", "3 1", "4 4", "/nope", "-1 0", "1" * 5000, "²"])
def test_a_slip_is_asked_again(play, slip):
    outcome = play(slip, "--game", "mastermind")
    assert (outcome.status, outcome.out.count("Guess 1: Is it 1123?")) == (0, 2)


@pytest.mark.parametrize(
    "before",
    ["", "1|", "0 0|0 0|1 1|", "4 0|", "/give-up|"],
    ids=["reply", "whites", "dispute", "guess", "over"],
)
def test_commands_work_at_any_prompt(play, before):
    outcome = play(f"{before}/help|/hint|/undo|/quit|/help", "--game", "mastermind")
    assert outcome.out.count("A black is") == 1
    assert "undo" in outcome.out.casefold().split("ends the match")[1]
    assert outcome.status == 0


def test_commands_keep_to_a_half_given_reply(play):
    outcome = play("0 0|2|/undo|1|/help|1|/give-up", "--game", "mastermind", "--strategy", "knuth")
    assert "played: 1122 0 0; 3345 1 1\n" in outcome.out


@pytest.mark.parametrize("correction", ["3: 4 0", "3 4 0", "turn 3|4", "4 0", "40"])
def test_ways_to_correct(play, correction):
    outcome = play(f"0 0|0 0|1 0|{correction}", "--game", "mastermind", "--strategy", "knuth")
    assert "found your code on guess 3" in outcome.out


def test_a_wide_dispute_leaves_room_for_the_board():
    with Terminal("play", "--hard", "--mode", "make") as player:
        while player.expect(r"(Is it|Which turn).*\n> ")[1] == "Is it":
            player.type("0 0")
        assert player.screen[0].startswith("Round 1")
        assert any("  1  A " in line for line in player.screen)


def test_json_gives_the_score(play):
    assert play("4|give up|n", "--json").json["wins"] == [0, 1]


def test_the_end_of_a_round_says_why_a_guess_could_not_have_won(play):
    played = play("3333|3456|/give-up|n", "--mode", "break", "--game", "mastermind", "--seed", 1)
    assert "Guess 2 could not have won: turn 1 (3333) has no right digit, so" in played.out


def test_the_computer_plays_for_most_wins(cli, stdin):
    rules, against = Rules.preset("baseball"), [0, 0, 1]
    duellist = solve(rules, objective="duel", against=against).strategy
    secret = next(
        code
        for code in reference.codes(rules)
        if reference.play(duellist, code) != reference.play(shipped_strategy("baseball"), code)
    )
    guesses = reference.play(duellist, secret)
    stdin("".join("{} {}\n".format(*reference.score(secret, g)) for g in guesses).encode())
    options = "play", "--game", "baseball", "--objective", "duel"
    outcome = cli(*options, "--mode", "make", "--against", "0,0,1")
    assert re.search(".*".join([*guesses, f"in {len(guesses)} guesses"]), outcome.out, re.S)
    assert "the most possible" in outcome.out
    assert "needs an opponent" in cli(*options).err
    assert "computer guesses" in cli(*options, "--mode", "break", "--against", "1").err


def test_the_duels_outlook_stays_on_the_screen():
    options = "--game", "baseball", "--objective", "duel", "--against", "optimal"
    with Terminal("play", *options) as terminal:
        assert terminal.expect(r"the most possible\.\s+Type /help")
