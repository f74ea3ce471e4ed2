"""The terminal under a rule that it does not know."""

import pytest
import toy_rule

from pegwise import Rules, Transcript, check
from pegwise.cli.terminal import boards
from pegwise.cli.terminal.reply_forms import reply_form
from pegwise.cli.terminal.verdicts import print_check
from pegwise.core.feedback_rules import FEEDBACKS
from pegwise.records.transcript import clues_of


class WithComma(toy_rule.RightAndPresent):
    """Its text looks like two counts, though it declares none."""

    def write(self, reply):
        return reply.replace("p", ",p")

    def read(self, text, pegs):
        return super().read(text.replace(",", ""), pegs)


def never_asked(question):
    pytest.fail(question)


def test_a_reply_with_no_shape_is_one_piece_of_text():
    with toy_rule.registered():
        rules = Rules(3, "123", feedback=toy_rule.NAME)
        form, game = reply_form(rules), Transcript(rules, [("112", "r1p3")])
        assert (form.titles, form.prompt) == (("Reply",), "Your reply")
        assert form.reply_in("R1P3", never_asked) == "r1p3"
        assert form.reply_in("1", never_asked) is None
        assert boards.draw_game(rules, clues_of(game), None, 80, 24)[-1] == "  1 [1] [1] [2] r1p3"


def test_a_comma_in_a_reply_makes_no_second_column(monkeypatch, capsys):
    monkeypatch.setitem(FEEDBACKS, toy_rule.NAME, WithComma())
    rules = Rules(3, "123", feedback=toy_rule.NAME)
    print_check(check(Transcript(rules, [("112", "r1,p3")])))
    assert "Turn  Guess  Reply  Left\n   1  112    r1,p3     4\n" in capsys.readouterr().out


def test_a_lone_count_of_blacks_is_followed_by_a_question():
    form = reply_form(Rules(4, "123456"))
    assert form.reply_in("1", {"And how many whites?": 2}.get) == (1, 2)
    assert form.reply_in("4", never_asked) == (4, 0)
