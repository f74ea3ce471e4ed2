"""Transcripts and results as the text of a chat message."""

import pytest

from pegwise import (
    CodeError,
    Rules,
    Transcript,
    TranscriptError,
    candidates,
    check,
    explain,
    hint,
    parse_transcript,
    review,
)

MASTERMIND, WORDLE, LOCK = map(Rules.preset, ["mastermind", "wordle", "lock"])


def test_then_leaves_the_first_transcript_as_it_was():
    first = Transcript(MASTERMIND, [("1122", 1, 0)])
    second = first.then("1344", (0, 1))
    assert second == Transcript(MASTERMIND, [("1122", 1, 0), ("1344", 0, 1)])
    assert len(first.turns) == 1
    with pytest.raises(CodeError, match="3"):
        second.then("12", (0, 0))
    with pytest.raises(TranscriptError, match="3"):
        second.then("1234", "plenty")


def test_a_turn_after_a_full_total_shows_that_it_missed():
    rules = Rules(3, 4, feedback="total")
    stepwise = Transcript(rules).then("123", 3).then("124", 2)
    assert stepwise == Transcript(rules, [("123", 3), ("124", 2)])
    assert "123" not in candidates(stepwise)


@pytest.mark.parametrize(
    ("rules", "turns", "squares"),
    [
        (WORDLE, "crane -Y--G; route GGGGG", "⬛🟨⬛⬛🟩\n🟩🟩🟩🟩🟩"),
        (MASTERMIND, "1122 1 2; 3456 0 0", "🟩🟨🟨⬛\n⬛⬛⬛⬛"),
        (Rules(4, 6, feedback="black"), "1122 2", "🟩🟩⬛⬛"),
        (Rules(3, 6, feedback="total"), "112 2", "🟦🟦⬛"),
    ],
    ids=["marks", "pegs", "black", "total"],
)
def test_squares(rules, turns, squares):
    assert parse_transcript(turns, rules).squares() == squares


def test_squares_do_not_pass_unknown_whites_off_as_none():
    assert "⬛" not in Transcript(MASTERMIND, [("1122", 1, None)]).squares()


def test_a_transcript():
    assert str(Transcript(WORDLE)) == "No guesses yet."
    game = parse_transcript("1122 1 0; 1344 0 1", MASTERMIND)
    assert str(game) == "1. 1122: 1 black, 0 white\n2. 1344: 0 black, 1 white"


@pytest.mark.parametrize(
    ("function", "rules", "turns", "words"),
    [
        (hint, MASTERMIND, "1122 1 0", "(best play, proved)"),
        (check, LOCK, "682 1 0; 614 0 1; 206 0 2", "Possible: the secret must be 042."),
        (check, MASTERMIND, "1122 1 0; 1122 2 0", "Turns 1 and 2 cannot both be true."),
        (explain, LOCK, "682 1 0; 614 0 1; 206 0 2", "So the code is 042."),
        (explain, LOCK, "682 0 0", "Each place can hold:\nfirst: 0 1 3 4 5 7 9"),
        (explain, WORDLE, "crane GGGG-; crank GGGG-", "1. "),
        (review, MASTERMIND, "1122 1 0; 1111 1 0; 1333 4 0", "Solved in 3 guesses"),
        (review, WORDLE, "crane -----; light GGGGG", "~ marks an estimate."),
    ],
)
def test_a_result_is_plain_text(function, rules, turns, words):
    text = str(function(parse_transcript(turns, rules)))
    assert words in text
    assert text == text.strip() and all(map(str.isprintable, text.splitlines()))
    assert "Rules(" not in text and "[/" not in text
