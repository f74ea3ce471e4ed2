import pytest
from terminal import Pipes, Terminal

from pegwise import Rules, parse_transcript, review, score
from pegwise.cli.terminal.reviewing import review_lines


@pytest.fixture
def assist(cli, stdin):
    def call(lines, *arguments):
        stdin(f"{lines}|".replace("|", "\n").encode() if lines else b"")
        return cli("assist", *arguments)

    return call


def played(outcome):
    return "; ".join(f"{turn['guess']} {turn['reply']}" for turn in outcome.json["turns"])


@pytest.mark.parametrize("connection", [Pipes, Terminal])
def test_following_the_hints_loses_nothing(connection):
    with connection("assist") as player:
        for turn in range(1, 7):
            guess = player.expect(rf"Turn {turn}: Try (\d+)\. Blacks and whites:")[1]
            player.type("{} {}".format(*score("6542", guess)))
            if guess == "6542":
                break
        player.expect(rf"Solved in {turn} guesses; 0.00 expected guesses lost")
        assert player.finish() == 0


@pytest.mark.parametrize(
    ("lines", "arguments", "turns"),
    [
        ("1 1", [], "1123 1,1"),
        ("1|2", [], "1123 1,2"),
        ("one is well placed", [], "1123 1,0"),
        ("yes", [], "1123 4,0"),
        ("4455 1A0B", [], "4455 1,0"),
        ("4455|0 1", [], "4455 0,1"),
        ("4455 0 1; 1122 1 0", [], "4455 0,1; 1122 1,0"),
        ("4455|/undo|1 0", [], "1123 1,0"),
        ("1 1|/undo|/undo|0 0", [], "1123 0,0"),
        ("/undo|2233 0 1", ["--game", "mastermind", "1122 0 0; 3344 1 0"], "1122 0,0; 2233 0,1"),
        ("what|3 1|9999 1 0|/nope||0 2|/quit|0 0", [], "1123 0,2"),
        ("2 1", ["--reply", "total-black"], "1123 1,1"),
        ("XO", ["--marks", "X,O"], "1123 1,1"),
        ("rrgk 1 0", ["--game", "classic"], "red red green black 1,0"),
        ("roast|⬛🟩⬛⬛🟨", ["--game", "words"], "ROAST -G--Y"),
        ("4455 2", ["--feedback", "black"], "4455 2"),
        (
            "0 1",
            ["682 one is well placed\n614 ???\n206 two are misplaced"],
            "682 1,0; 614 0,1; 206 0,2",
        ),
        ("1 0|0 1", ["--game", "lock", "682\n614"], "682 1,0; 614 0,1"),
    ],
)
def test_what_may_be_typed(assist, lines, arguments, turns):
    outcome = assist(lines, *arguments, "--json")
    assert (outcome.status, played(outcome)) == (0, turns)


def test_a_repeat_is_pointed_out_and_taken_the_second_time(assist):
    once, twice = (assist(lines, "--json") for lines in ("4455 0 1|4455", "4455 0 1|4455|4455 0 1"))
    assert "You already played 4455 on turn 1, for 0 black, 1 white" in once.err
    assert (played(once), played(twice)) == ("4455 0,1", "4455 0,1; 4455 0,1")


def test_too_few_initials_are_counted(assist):
    assert "has 3 pegs, not 4" in assist("rgb", "--game", "classic").out


def test_a_contradiction_is_repaired(assist):
    outcome = assist("1122 0 0|1111 1 0|1: 1 0", "--json")
    assert "Turn 1, 1122, to" in outcome.err and played(outcome) == "1122 1,0; 1111 1,0"


def test_a_game_that_stays_impossible_is_diagnosed(assist):
    outcome = assist("/hint|/give-up", "1122 0 0; 1111 1 0")
    assert outcome.status == 1 and "Impossible from turn 2 on" in outcome.out


def test_hint_and_give_up_list_what_fits(assist):
    said = assist("/help|/hint|/give-up", "--game", "lock", "682 1 0; 614 0 1; 738 0 0").out
    assert "These codes fit: 042, " in said and "still fit: 042, " in said and "Not solved" in said


def test_under_totals_the_player_says_when_it_is_won(assist):
    rules = "--pegs", 2, "--symbols", "AB", "--repeats", "none", "--feedback", "total"
    outcome = assist("AB 2|n|2|y", *rules, "--json")
    assert outcome.json["solved"] and played(outcome) == "AB 2; BA 2"


def test_a_won_game_is_only_reviewed(assist):
    said = assist("", "1122 1 0; 1345 4 0").out
    assert "Solved in 2 guesses" in said and "Try" not in said


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["1122 1 0\n0 1"], "no guess"),
        (["--pegs", 20], "Listing is limited"),
        (["--strategy", "x"], "x"),
    ],
)
def test_refusals(assist, arguments, words):
    outcome = assist("", *arguments)
    assert outcome.status == 2 and words in outcome.err


def test_ctrl_c_leaves_the_turns_on_the_screen():
    with Terminal("assist", "--game", "classic") as player:
        player.expect("Turn 1")
        player.type("rgby 1 1")
        player.expect(r"Turn 2.*\n> ")
        assert "red      green    blue     yellow  ●○·· 1B 1W" in "\n".join(player.screen)
        player.interrupt_at_prompt()
        assert player.finish() == 130 and "Turns: red green blue yellow 1 1" in player.text


def test_a_review_sheds_columns_to_fit_the_window():
    graded = review(parse_transcript("rgby 1 1", Rules.preset("classic")))
    header, row, *_ = review_lines(graded, width=50)
    assert header.split() == ["Turn", "Guess", "Reply", "Loss"] and len(row) <= 50
