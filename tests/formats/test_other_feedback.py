"""Reading games whose replies are not blacks and whites."""

import pytest

from pegwise import OptionError, Rules, Transcript, TranscriptError, parse_transcript

MARKS, TOTALS, BLACKS = (Rules(5, "A-Z", feedback=name) for name in ("positions", "total", "black"))


def read(text, rules, **options):
    return [(turn.guess, turn.reply) for turn in parse_transcript(text, rules, **options).turns]


@pytest.mark.parametrize(
    "text",
    [
        "roast -G--Y\nguess GY---",
        "roast - -G--Y; guess - GY---",
        "1. ROAST: .g..y\n2. GUESS: gy...",
        "roast -> _G__Y, guess -> GY___",
        "roast BGBBY\nguess GYBBB",
        "roast x g x x y; guess g y x x x",
        "roast 02001\nguess 21000",
        "roast ⬛🟩⬛⬛🟨\nguess 🟩🟨⬜\ufe0f⬜\ufe0f⬜\ufe0f",
        "r o a s t gray,green,gray,gray,yellow\ng u e s s green,yellow,gray,gray,gray",
        "guess,pattern\nroast,'-G--Y\nguess,GY---",
        "| Guess | Reply |\n|---|---|\n| roast | -G--Y |\n| guess | GY--- |",
        '[["roast", "-G--Y"], ["guess", [2, 1, 0, 0, 0]]]',
        '[{"guess": "roast", "black": null, "white": null, "reply": "-G--Y"}, ["guess", "GY---"]]',
    ],
)
def test_marks(text):
    assert read(text, MARKS) == [("ROAST", "-G--Y"), ("GUESS", "GY---")]


def test_marks_of_ones_own():
    assert read("roast .B..W", MARKS, marks="B,W") == [("ROAST", "-G--Y")]


@pytest.mark.parametrize(
    "text",
    [
        "chalk 2\nround 0",
        "chalk: two letters in common; round: none",
        "guess;total\nchalk;2\nround;0",
        '[["chalk", 2], {"guess": "round", "reply": "0"}]',
    ],
)
def test_totals(text):
    assert read(text, TOTALS) == [("CHALK", "2"), ("ROUND", "0")]


@pytest.mark.parametrize("text", ["chalk 2", "chalk 2B", "chalk 2 correct", "guess,black\nchalk,2"])
def test_blacks(text):
    assert parse_transcript(text, BLACKS).turns == (("CHALK", 2, None),)


@pytest.mark.parametrize(
    ("text", "rules", "words"),
    [
        ("roast -G-Y", MARKS, "each of the 5 pegs"),
        ("roast - G--Y", MARKS, "Line 1"),
        ("roast BW---", MARKS, "marks="),
        ("roast B----", MARKS, "marks="),
        ("roast 1 2", MARKS, "Line 1"),
        ("chalk 1 2", TOTALS, "one number"),
        ("chalk 12", TOTALS, "one number"),
        ("chalk 1 2", BLACKS, "two numbers"),
        ("chalk 1A2B", BLACKS, "tells whites"),
        ("roast -G--Y", Rules(5, "A-Z"), "feedback='positions'"),
    ],
)
def test_refusals(text, rules, words):
    with pytest.raises(TranscriptError, match=words):
        parse_transcript(text, rules)


def test_an_order_that_the_feedback_lacks():
    with pytest.raises(OptionError, match="totals only"):
        parse_transcript("chalk 1", TOTALS, reply="black")


def test_a_told_white_keeps_the_feedback():
    game = parse_transcript("1122 1; 3344 1A2B", Rules(4, 6), reply="black")
    assert game == Transcript(Rules(4, 6), [("1122", 1, None), ("3344", 1, 2)])


@pytest.mark.parametrize(
    ("rules", "turn"),
    [(MARKS, ("ROAST", 1, 2)), (TOTALS, ("ROAST", "GY---")), (BLACKS, ("ROAST", 1, 2))],
)
def test_a_turn_of_another_kind(rules, turn):
    with pytest.raises(TranscriptError, match="a reply like"):
        Transcript(rules, [turn])
