"""Patterns over the kinds of tokens."""

import pytest

from pegwise.formats.transcripts.replies.kinds import Kind, KindPattern, kinds_named
from pegwise.formats.transcripts.replies.tokens import kind_under, kinds_in


def test_a_text_is_a_sequence_of_kinds():
    assert kinds_in("two bulls, 1 cow") == kinds_named("NUMBER EXACT COMMA NUMBER NEAR")


@pytest.mark.parametrize(
    ("pattern", "fitting", "other"),
    [
        ("NUMBER THING? [EXACT NEAR]", "1 peg misplaced", "misplaced 1"),
        ("AMOUNT HALF{2}", "no bulls cows", "no bulls"),  # a group is any one of its kinds
        ("[AMOUNT COMMA]+", "1, none", "1: none"),
        ("[^NUMBER STOP]* NUMBER", "guess: 3", "guess. 3"),
        ("NUMBER (?!THING) .", "4 bulls", "4 digits"),
    ],
)
def test_a_pattern_is_a_regular_expression_of_names(pattern, fitting, other):
    assert KindPattern(pattern).fullmatch(kinds_in(fitting))
    assert not KindPattern(pattern).fullmatch(kinds_in(other))


@pytest.mark.parametrize("pattern", ["NUMBRE", "NUMBER [EXACT NAER]", "number", "n", "[NUMBER ,]"])
def test_a_misspelt_name_fails_before_the_pattern_is_used(pattern):
    with pytest.raises(AttributeError):
        KindPattern(pattern)


def test_a_heading_is_the_name_of_a_kind():
    assert kind_under("in-place") == Kind.IN_PLACE
    with pytest.raises(AttributeError):
        kind_under("in-plaice")
