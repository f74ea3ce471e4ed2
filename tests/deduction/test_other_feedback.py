"""Rules of feedback that deduction has never heard of, against brute force."""

import random
from itertools import product
from unittest import mock

import pytest
import reference
import toy_rule

from pegwise import Rules, Transcript, check, explain, puzzle, review
from pegwise.core.feedback_rules import FEEDBACKS, YellowsPerGuessPeg
from pegwise.puzzles.sheets import WRITERS


class UndeclaredMarks(YellowsPerGuessPeg):
    tells = ()


MARKS = YellowsPerGuessPeg()


@pytest.fixture(
    params=[
        (toy_rule.RULE, 3, "1234", "any"),
        (toy_rule.RULE, 4, "123", "any"),
        (toy_rule.RULE, 3, "12345", "none"),
        (MARKS, 3, "1234", "any"),
        (UndeclaredMarks(), 3, "123", "any"),
    ],
    ids=["toy", "toy-repeats", "toy-distinct", "marks", "undeclared-marks"],
)
def rules(request):
    rule, pegs, symbols, repeats = request.param
    with mock.patch.dict(FEEDBACKS, {rule.name: rule}):
        yield Rules(pegs, list(symbols), repeats=repeats, feedback=rule.name)


def agreeing_with(rules, guess, reply):
    score = FEEDBACKS[rules.feedback].score
    return {code for code in reference.codes(rules) if score(code, guess) == reply}


def random_turns(rules, rng, lies):
    codes, score = reference.codes(rules), FEEDBACKS[rules.feedback].score
    secret = rng.choice(codes)
    return [
        (guess, score(rng.choice(codes) if rng.random() < lies else secret, guess))
        for guess in rng.choices([code for code in codes if code != secret], k=rng.randint(1, 4))
    ]


def assert_explained(rules, turns):
    agreeing = {n: agreeing_with(rules, *turn) for n, turn in enumerate(turns, 1)}
    fitting, game = set.intersection(*agreeing.values()), Transcript(rules, turns)
    result = explain(game)
    left = reference.left_by(result.steps, set(reference.codes(rules)), agreeing)
    assert (result.valid, result.complete) == (bool(fitting), True)
    for peg, symbols in enumerate(result.possible):
        assert set(symbols) == {code[peg] for code in fitting} == {code[peg] for code in left}
    assert not (fitting and check(game).reason)


def test_every_step_is_true_and_they_are_complete(rules):
    rng = random.Random(1)
    for _ in range(40):
        assert_explained(rules, random_turns(rules, rng, lies=0.2))


def test_every_reply_to_a_guess_even_if_no_secret_earns_it():
    with toy_rule.registered():
        rules = Rules(3, 4, feedback=toy_rule.NAME)
        for guess, right, present in product(["111", "112", "123"], range(5), range(5)):
            assert_explained(rules, [(guess, f"r{right}p{present}")])


def test_a_guess_has_a_reason_exactly_if_it_could_not_have_won(rules):
    rng = random.Random(2)
    for _ in range(20):
        turns = random_turns(rules, rng, lies=0)
        for at, turn in enumerate(review(Transcript(rules, turns)).turns):
            could_win = all(turn.guess in agreeing_with(rules, *one) for one in turns[:at])
            assert (turn.reason is None) == could_win


def test_the_sentences():
    with toy_rule.registered():
        rules = Rules(3, 4, feedback=toy_rule.NAME)
        [*_, last] = review(Transcript(rules, [("112", "r1p3"), ("133", "r1p1")])).turns
        assert last.reason == "if it were the code, turn 1 (112) would have had r1p2, not r1p3"
        reason = check(Transcript(rules, [("123", "r0p0"), ("144", "r1p1")])).reason
        assert "no right digit" in reason and "black" not in reason


def test_puzzles(rules):
    made = puzzle(rules, count=5, seed=1)
    for one in made.puzzles:
        agreeing = {n: agreeing_with(rules, t.guess, t.reply) for n, t in enumerate(one.turns, 1)}
        assert set.intersection(*agreeing.values()) == {one.solution}
        assert reference.left_by(one.steps, set(reference.codes(rules)), agreeing) == {one.solution}
    sheet, rule = WRITERS["html"](made), FEEDBACKS[rules.feedback]
    assert f">{made.puzzles[0].turns[0].reply}</td>" in sheet and rule.name not in sheet
    assert rule.tells or rule.manual.splitlines()[0] in sheet
