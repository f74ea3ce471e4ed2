import codecs
import runpy
from pathlib import Path

import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st

from pegwise import Rules, score
from pegwise.core.english_rules import is_shunned
from pegwise.core.feedback_rules import FEEDBACKS
from pegwise.core.rules import spelling
from pegwise.engine.ranking import Ranker
from pegwise.position import Position


def test_the_references_know_every_rule():
    assert list(FEEDBACKS) == reference.FEEDBACKS


@pytest.mark.sanitized
@pytest.mark.parametrize("name", FEEDBACKS)
@given(pegs=st.integers(1, 31), data=st.data())
def test_python_and_the_engine_score_as_defined(kernels, name, pegs, data):
    rules, feedback = Rules(pegs, "ABCD", feedback=name), FEEDBACKS[name]
    secret, guess = (data.draw(st.text("ABCD", min_size=pegs, max_size=pegs)) for _ in range(2))
    reply, read = score(secret, guess, rules), spelling(rules).read
    assert reply == reference.score(secret, guess, name)
    assert feedback.read(feedback.write(reply), pegs) == reply
    for number, _ in Ranker(Position(rules), "first", 1).split(read(secret), read(guess)):
        assert (feedback.decode(number, pegs), feedback.encode(reply)[0]) == (reply, number)


def test_the_english_lists_leave_out_what_their_script_bars():
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "make-dictionary"))
    slurs, coarse = (
        set(codecs.decode(script[name], "rot13").upper().split()) for name in ("SLURS", "COARSE")
    )
    words = Rules.preset("words")
    assert not slurs & set(Rules.preset("wordle").guesses)
    assert not coarse & set(words.secrets)
    assert {guess for guess in words.guesses if is_shunned(words, spelling(words).read(guess))} == (
        coarse & set(words.guesses)
    )
    assert len(coarse & set(words.guesses)) == 150
