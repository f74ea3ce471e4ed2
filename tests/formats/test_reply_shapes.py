"""Replies of a rule that declares no shape, and texts that are read only in part."""

import pytest
import toy_rule

from pegwise import Rules, TranscriptError, parse_transcript
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import spelling
from pegwise.formats.transcripts.found import Refusal
from pegwise.formats.transcripts.reader import half_read_game, read_or_refuse
from pegwise.formats.transcripts.replies.style import Style
from pegwise.records.transcript import turns_as_text


@pytest.fixture(params=[(), ("black", "shared"), ("white", "marks")], ids=str)
def toy_rules(request, monkeypatch):
    monkeypatch.setattr(toy_rule.RULE, "tells", request.param)
    with toy_rule.registered():
        yield Rules(4, "1-6", feedback=toy_rule.NAME)


@pytest.mark.parametrize(
    "text",
    [
        "1122 r1p3\n3456 r0p2",
        "1122: r1p3; 3456 -> R0P2",
        "1. 1 1 2 2 r1p3\n2. 3 4 5 6 r0p2",
        "Here is my game.\n1122 r1p3\n3456 r0p2\nThanks!",
        '[["1122", "r1p3"], ["3456", "r0p2"]]',
        '{"turns": [{"guess": "1122", "reply": "r1p3"}, {"guess": "3456", "reply": "r0p2"}]}',
        "guess,reply\n1122,r1p3\n3456,r0p2",
        "| guess | result |\n|---|---|\n| 1122 | r1p3 |\n| 3456 | r0p2 |",
    ],
)
def test_a_reply_of_no_known_shape_is_the_rules_own_text(toy_rules, text):
    game = parse_transcript(text, toy_rules)
    assert turns_as_text(game) == [("1122", "r1p3"), ("3456", "r0p2")]


@pytest.mark.parametrize("reply", ["1 2", "2", "GY--"])
def test_it_is_read_in_no_other_notation(toy_rules, reply):
    with pytest.raises(TranscriptError, match="write it as in 'r4p4'"):
        parse_transcript(f"1122 r1p3\n3456: {reply}", toy_rules)


def test_a_half_read_game_is_a_value():
    choices = RuleChoices(game="mastermind")
    refusal = read_or_refuse("1122 1 0\n1344\n3526 0A2B", choices, Style())
    assert isinstance(refusal, Refusal)
    assert refusal.guesses == refusal.as_error().guesses == ("1122", "1344", "3526")
    rules, turns = half_read_game(refusal, choices, Style())
    written = [(spelling(rules).write(guess), reply) for guess, reply in turns]
    assert written == [("1122", (1, 0)), ("1344", None), ("3526", (0, 2))]


def test_a_fault_in_a_guess_leaves_nothing_to_ask_for():
    choices = RuleChoices(game="mastermind")
    refusal = read_or_refuse('[["1122", 1, 0], ["1349", 1, 1]]', choices, Style())
    assert half_read_game(refusal, choices, Style()) is None


def test_a_total_is_not_half_read_as_a_row_of_marks():
    totals = RuleChoices(feedback="total")
    refusal = read_or_refuse("guess,reply\ncrane,2\nslate,", totals, Style())
    assert half_read_game(refusal, totals, Style())[1][0][1] == 2
    assert half_read_game(refusal, RuleChoices(game="words"), Style()) is None


def test_a_win_in_words_leaves_a_half_read_game_with_blacks_only():
    choices, style = RuleChoices(game="mastermind"), Style.of("black", None)
    refusal = read_or_refuse("1122\n1234 1\n3456 you win", choices, style)
    rules, turns = half_read_game(refusal, choices, style)
    assert (rules.feedback, [reply for _, reply in turns]) == ("black", [None, 1, 4])
