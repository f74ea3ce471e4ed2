"""Every row of the table of formats, under the usual rule and under rules that no format knows."""

import subprocess
import sys

import pytest
import toy_rule

from pegwise import Rules, StrategyError, Transcript, solve
from pegwise.core.feedback_rules import FEEDBACKS, WhitesPerGuessPeg
from pegwise.formats.strategies.storage import format_strategy, parse_strategy
from pegwise.formats.strategies.table import FORMATS, TEST_ORDER, format_for, format_named

READABLE = [name for name in FORMATS if not format_named(name).is_drawing]


def strategies(rules):
    """One for the whole game, and one for after a turn."""
    whole = solve(rules, strategy="knuth", threads=1).strategy
    reply = max(whole.tree.next, key=lambda reply: len(whole.tree.next[reply].next))
    after = Transcript(rules, [(whole.tree.guess, reply)])
    return whole, solve(rules, strategy="knuth", threads=1, after=after).strategy


def refusing_formats(rules):
    """The formats that refuse these rules. Every other must read back what it wrote."""
    refusing = set()
    for strategy in strategies(rules):
        for name in READABLE:
            try:
                text = format_strategy(strategy, name)
            except StrategyError as error:
                assert str(error).startswith(f"The {name} format "), error
                refusing.add(name)
            else:
                after = Transcript(rules, strategy.after)
                assert parse_strategy(text, rules, after, name) == strategy
    return refusing


def rules_under(rule, monkeypatch):
    monkeypatch.setitem(FEEDBACKS, toy_rule.NAME, rule)
    return Rules(3, "123", feedback=toy_rule.NAME)


def test_each_ending_names_its_format():
    for ending, name in [*zip(FORMATS, FORMATS, strict=True), ("gv", "dot"), ("htm", "html")]:
        assert format_for(f"tree.{ending.upper()}") == name


def test_tests_have_readers_and_one_order():
    assert sorted(name for name in FORMATS if format_named(name).test) == sorted(TEST_ORDER)
    assert all(format_named(name).read for name in TEST_ORDER)


def test_the_table_imports_no_format():
    script = "import sys, pegwise.formats.strategies.table; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    loaded = {name.rpartition(".")[2] for name in modules if ".strategies." in name}
    assert loaded == {"table", "interface"}


def test_the_usual_rule_fits_every_format():
    assert not refusing_formats(Rules(3, "123"))


def test_a_fifth_rule_fits_all_but_knuth():
    with toy_rule.registered():
        rules = Rules(3, "123", feedback=toy_rule.NAME)
        assert refusing_formats(rules) == {"knuth"}
        assert '[label="r' in format_strategy(strategies(rules)[0], "dot")


@pytest.mark.parametrize(
    ("sign", "refusing"),
    [
        ("B", set()),
        ("?", set()),
        (".", {"outline"}),
        ("/", {"paths"}),
        (",", {"braces", "paths"}),
        (" ", {"outline", "braces", "paths"}),
        (":", {"outline", "braces", "paths"}),
        ("#", {"outline", "braces", "paths"}),
    ],
)
def test_a_reply_that_would_not_read_back_is_refused(sign, refusing, monkeypatch):
    class WithSign(toy_rule.RightAndPresent):
        def write(self, reply):
            return reply.replace("p", sign)

        def read(self, text, pegs):
            return super().read(text.replace(sign, "p"), pegs)

    assert refusing_formats(rules_under(WithSign(), monkeypatch)) == {"knuth", *refusing}


def test_knuth_refuses_a_pair_that_it_has_no_place_for(monkeypatch):
    """Under this rule, all pegs but one may be black with the last one white."""
    assert refusing_formats(rules_under(WhitesPerGuessPeg(), monkeypatch)) == {"knuth"}
