"""Rules with weights, hard mode or a limit, as values."""

import copy
import pickle
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from pegwise import CodeError, Rules, RulesError
from pegwise.core.rules import guess_space, secret_space, shape_of, with_limits

RULES = Rules(2, "AB", feedback="positions", secrets={"ba": 3, "aa": 1})


def test_a_mapping_is_the_secrets_and_their_weights():
    assert (RULES.secrets, RULES.weights) == (("AA", "BA"), {"AA": 1, "BA": 3})
    for same in (
        Rules(2, "AB", feedback="positions", weights=Counter(AA=1, BA=3, ba=3)),
        Rules(2, "AB", feedback="positions", secrets="aa ba", weights={"AA": 1, "BA": 3, "BB": 9}),
        pickle.loads(pickle.dumps(RULES)),
        copy.deepcopy(RULES),
        replace(RULES),
    ):
        assert (same, hash(same), shape_of(same)) == (RULES, hash(RULES), shape_of(RULES))


def test_each_rule_tells_games_apart():
    changes = {"weights": None}, {"weights": {"AA": 1, "BA": 4}}, {"hard": True}, {"max_guesses": 2}
    games = [RULES, *(replace(RULES, **change) for change in changes)]
    assert len(set(games)) == len({str(game) for game in games}) + 1 == 5
    assert len(set(map(shape_of, games))) == 4


def test_replacing_the_secrets():
    assert replace(RULES, secrets=["BA"]).weights == {"BA": 3}
    assert replace(RULES, secrets={"BB": 2}).weights == {"BB": 2}
    with pytest.raises(RulesError, match="'BB' has no weight"):
        replace(RULES, secrets=["BB"])


@pytest.mark.parametrize("weight", [np.float32(2), np.int64(2), Fraction(2), Decimal(2)])
def test_any_kind_of_number_is_a_weight(weight):
    [kept] = Rules(2, "AB", secrets={"AA": weight}).weights.values()
    assert (kept, type(kept)) == (2, float)


@pytest.mark.parametrize(
    "weight",
    [
        0,
        -1,
        float("nan"),
        float("inf"),
        10**400,
        1e-200,
        np.float32(0),
        True,
        np.True_,
        "2",
        None,
        [2],
    ],
    ids=lambda weight: repr(weight)[:20],
)
def test_a_bad_weight(weight):
    with pytest.raises(RulesError, match="The weight of 'BA' must be"):
        Rules(2, "AB", secrets={"AA": 1, "BA": weight})


def test_other_faults():
    with pytest.raises(RulesError, match="two weights"):
        Rules(2, "AB", secrets={"AA": 1, "aa": 2})
    with pytest.raises(CodeError, match="AC"):
        Rules(2, "AB", secrets={"AC": 1})
    with pytest.raises(RulesError, match="consistent"):
        Rules(2, "AB", hard=True)
    for fault in {"hard": 1}, {"max_guesses": True}, {"max_guesses": 0}, {"weights": [1, 3]}:
        with pytest.raises(RulesError):
            replace(RULES, **fault)
    with pytest.raises(RulesError, match=r"words=\.\.\."):
        Rules.preset("fallout")


def test_numpys_values_become_plain_ones():
    rules = replace(RULES, hard=np.True_, max_guesses=np.int8(3))
    assert (rules.hard is True, type(rules.max_guesses)) == (True, int)


def test_the_short_way_to_other_limits_gives_the_same_rules():
    start = replace(RULES, guesses=["BB"])
    hash(start)
    quick, slow = with_limits(start, True, 3), replace(start, hard=True, max_guesses=3)
    assert (quick, hash(quick), start.hard) == (slow, hash(slow), False)
    unpickled = pickle.loads(pickle.dumps(quick))
    for space in secret_space, guess_space:
        assert space(quick) == space(slow) == space(unpickled)


def test_weights_are_given_once():
    with pytest.raises(RulesError, match="once"):
        Rules(1, "AB", secrets={"A": 1, "B": 2}, weights={"A": 2, "B": 1})
