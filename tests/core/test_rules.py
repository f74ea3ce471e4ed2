import pickle

import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st

from pegwise import LimitError, Rules, RulesError
from pegwise.core.dictionary import word_weights
from pegwise.core.presets import PRESETS
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import guess_space, secret_space, spelling


@reference.each_kind
@settings(max_examples=20)
@given(data=st.data())
def test_spaces_match_the_definition(kind, data):
    rules = data.draw(reference.small_rules(700, kind=kind))
    write = spelling(rules).write
    for space, role in (secret_space(rules), "secret"), (guess_space(rules), "guess"):
        assert [write(code) for code in space] == reference.codes(rules, role)
        assert space.size == len(reference.codes(rules, role))


@pytest.mark.parametrize("repeats", ["any", "none"])
def test_a_blank_named_zero_cannot_lead(repeats):
    rules = Rules(3, "123", blank="0", leading_zero="none", repeats=repeats)
    assert rules.guess_count == len(reference.codes(rules, "guess"))


def test_presets():
    sizes = {name: Rules.preset(name).secret_count for name in PRESETS}
    assert sizes == {
        "mastermind": 1296,
        "classic": 1296,
        "words": 2045,
        "wordle": len(word_weights()),
        "super": 32768,
        "bulls-and-cows": 5040,
        "digits": 10000,
        "letters": 456976,
        "eight-colors": 1680,
        "lock": 1000,
        "baseball": 504,
    }


@pytest.mark.parametrize(
    ("count", "first", "last"), [(9, "1", "9"), (10, "0", "9"), (11, "A", "K"), (27, "1", "27")]
)
def test_numbered_symbols(count, first, last):
    symbols = Rules(2, count).symbols
    assert (len(symbols), symbols[0], symbols[-1]) == (count, first, last)


def test_rules_are_values():
    rules = Rules(2, "red, blue", repeats="guess", blank="_")
    spelling(rules)
    assert eval(repr(rules)) == pickle.loads(pickle.dumps(rules)) == rules
    assert len({rules, Rules(2, ["red", "blue"], repeats="guess", blank="_")}) == 1
    with pytest.raises(AttributeError):
        rules.pegs = 3


def test_each_choice_changes_one_field():
    assert RuleChoices("eight-colors", pegs=3).applied_to("lock")[0] == Rules(
        3, "ABCDEFGH", repeats="guess"
    )
    assert RuleChoices(colors=3).applied_to("mastermind", letters=True)[0] == Rules(4, "ABC")


@pytest.mark.parametrize(
    ("pegs", "symbols", "options", "cause"),
    [
        (0, "AB", {}, "pegs"),
        (True, "AB", {}, "pegs"),
        (2, "", {}, "at least one"),
        (2, "ABa", {}, "'a' is given twice"),
        (2, ["a b", "c"], {}, "space"),
        (2, "A\x1b", {}, "printable"),
        (2, "AB", {"blank": "b"}, "blank"),
        (3, "AB", {"repeats": "none"}, "only 2"),
        (2, "AB", {"repeats": "yes"}, "'yes'"),
        (1, "0", {"leading_zero": "guess"}, "leading zero"),
        (2, None, {}, "None"),
        (2, "6-1", {}, "backwards"),
        (2, "AB", {"feedback": "marks"}, "positions"),
        (2, "AB", {"secrets": []}, "empty"),
        (2, "AB", {"guesses": 7}, "cannot be 7"),
    ],
)
def test_bad_rules_name_the_cause(pegs, symbols, options, cause):
    with pytest.raises(RulesError, match=cause):
        Rules(pegs, symbols, **options)


@pytest.mark.parametrize(
    ("pegs", "symbols"), [(10_001, 2), (2, 256), (2, 10**12), (2, "1-999999999")]
)
def test_limits(pegs, symbols):
    with pytest.raises(LimitError):
        Rules(pegs, symbols)


@pytest.mark.parametrize(
    ("text", "symbols"),
    [
        ("1-6", "1 2 3 4 5 6"),
        ("0-1", "0 1"),
        ("A-F", "A B C D E F"),
        ("a\u2013C", "a b c"),
        ("8-11", "8 9 10 11"),
        ("08-10", "08 09 10"),
        ("0-2A-C", "0 1 2 A B C"),
        ("1-3, A-C, red", "1 2 3 A B C red"),
        ("0-2+-*", "0 1 2 + - *"),
        ("+-", "+ -"),
        ("A-1", "A - 1"),
        ("AB-CD", "A B - C D"),
        ("1,-,6", "1 - 6"),
        (["1-6", "7-9"], "1-6 7-9"),
    ],
)
def test_ranges(text, symbols):
    assert Rules(2, text).symbols == tuple(symbols.split())


@pytest.mark.parametrize("count", [1, 3, 4, 9, 10, 11, 26, 27, 255])
def test_symbols_read_back_as_printed(count):
    rules = Rules(2, count)
    assert Rules(2, str(rules).split(", ")[1].removeprefix("symbols ")) == rules
