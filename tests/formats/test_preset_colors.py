"""The colours of `super` and `classic`."""

import pytest

import pegwise
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.symbols import PEG_COLORS
from pegwise.drawing.colors import BOARD_COLORS, peg_colors
from pegwise.formats.transcripts.color_names import spelled_out
from pegwise.formats.transcripts.reader import read_transcript
from pegwise.formats.transcripts.replies.style import Style

SUPER = pegwise.Rules.preset("super")
SIX = ("red", "green", "blue", "yellow", "black", "white")


@pytest.mark.parametrize(
    "text",
    [
        "red red black orange purple 1 2",
        "Red, Red, Black, Orange, Purple: 1 black, 2 white",
        "rrkop 1 2",
        "🔴🔴⚫🟠🟣 1 2",
        "I tried red red black orange purple and got 1 black and 2 white.",
        '[[["red", "red", "black", "orange", "purple"], 1, 2]]',
        "guess,black,white\nred red black orange purple,1,2",
    ],
)
def test_super_reads_colours_and_keeps_its_digits(text):
    game = pegwise.parse_transcript(text, SUPER)
    assert game.rules == SUPER
    assert [tuple(turn) for turn in game.turns] == [("11578", 1, 2)]
    assert any("1 red, 2 green" in note for note in game.notes)


def test_digits_get_no_key():
    assert not pegwise.parse_transcript("11578 1 2", SUPER).notes


def test_any_code_of_super_may_be_colours():
    assert pegwise.score("red green blue yellow black", "12354", SUPER) == (3, 2)
    assert pegwise.score("12345", spelled_out("rgbky", SUPER), SUPER) == (3, 2)


def test_a_ninth_colour_is_told_the_eight():
    with pytest.raises(pegwise.CodeError, match=r"'pink'.* orange purple\.$"):
        pegwise.score("12345", "red red red red pink", SUPER)


def test_the_pegs_of_super_are_drawn_in_their_colours():
    assert peg_colors(SUPER) == tuple(BOARD_COLORS[name] for name in PEG_COLORS[:8])


@pytest.mark.parametrize(
    ("count", "symbols"), [(4, SIX[:4]), (7, (*SIX, "orange")), (8, (*SIX, "orange", "purple"))]
)
def test_classic_keeps_its_colours(count, symbols):
    choices = RuleChoices(game="classic", colors=count)
    assert choices.applied_to("mastermind")[0].symbols == symbols
    assert read_transcript("red red gr gr 1 0", choices, Style()).rules.symbols == symbols


def test_each_further_colour_looks_different():
    assert len({BOARD_COLORS[name] for name in PEG_COLORS}) == len(PEG_COLORS)
