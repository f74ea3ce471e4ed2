import pickle
import random

import numpy as np
import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st

from pegwise import (
    CodeError,
    LimitError,
    OptionError,
    Rules,
    Transcript,
    candidates,
    partition,
    reply_table,
    score,
)

MASTERMIND = Rules.preset("mastermind")


def test_mastermind():
    scored = reply_table(MASTERMIND)
    assert (scored.table.shape, scored.table.dtype, len(scored.replies)) == ((1296, 1296), "u1", 14)
    sizes = np.bincount(scored.table[:, scored.guesses.index("1122")])
    assert sizes.tolist() == [256, 256, 96, 16, 1, 256, 208, 36, 0, 114, 32, 4, 20, 1]
    with pytest.raises(ValueError, match="read-only"):
        scored.table[0, 0] = 1


@pytest.mark.sanitized
@reference.each_kind
@settings(max_examples=8)
@given(st.data())
def test_a_table_is_every_score(each_kernels, kind, data):
    rules = data.draw(reference.small_rules(130, kind=kind))
    secrets, guesses = reference.codes(rules), reference.codes(rules, "guess")
    wanted = [[reference.score(s, g, rules.feedback) for g in guesses] for s in secrets]
    for _ in each_kernels():
        scored = reply_table(rules)
        assert (scored.secrets, scored.guesses) == (tuple(secrets), tuple(guesses))
        assert [[scored.replies[number] for number in row] for row in scored.table] == wanted
        assert list(scored.replies) == sorted({reply for row in wanted for reply in row})


def test_more_replies_than_a_byte_holds():
    chance = random.Random(1)
    words = ["".join(chance.choices("ABCDEFGH", k=12)) for _ in range(600)]
    rules = Rules(12, "A-H", feedback="positions", secrets=words, guesses=words)
    scored = reply_table(rules)
    assert len(scored.replies) > 2**16
    for s, g in ((chance.randrange(600), chance.randrange(600)) for _ in range(200)):
        assert scored.replies[scored.table[s, g]] == score(
            scored.secrets[s], scored.guesses[g], rules
        )


@pytest.mark.parametrize(
    "rules", [Rules.preset("letters"), Rules(40, 1), Rules(5, 26, secrets=["ABCDE"])]
)
def test_a_table_too_large(rules):
    with pytest.raises(LimitError, match="reply table is limited"):
        reply_table(rules)


@reference.each_kind
@settings(max_examples=12)
@given(st.data())
def test_parts_and_places(kind, data):
    rules = data.draw(reference.small_rules(300, kind=kind))
    turns = data.draw(reference.true_turns(rules, 2))
    guess = data.draw(st.sampled_from(reference.codes(rules, "guess")))
    game, left = Transcript(rules, turns), reference.remaining(rules, turns)
    wanted = {}
    for secret in reference.remaining(rules, turns, goes_on=True):
        wanted.setdefault(reference.score(secret, guess, rules.feedback), []).append(secret)
    parts = partition(game, guess)
    assert [(reply, list(part), len(part)) for reply, part in parts.items()] == [
        (reply, part, len(part)) for reply, part in sorted(wanted.items())
    ]
    found = candidates(game)
    assert (found[:], found[::-2], found[-1]) == (left, left[::-2], left[-1])
    assert found.index(left[len(left) // 2]) == len(left) // 2
    assert sorted(found.sample(len(left))) == sorted(left)


@pytest.mark.parametrize("turns", [[], [("ABCDE", (0, 2))]])
@pytest.mark.parametrize("repeats", ["any", "none"])
def test_places_across_slices(turns, repeats):
    found = candidates(Transcript(Rules(5, "A-N", repeats=repeats), turns))
    every = list(found)
    places = random.Random(1).sample(range(len(every)), 30)
    assert [found[np.int64(at)] for at in places] == [every[at] for at in places]
    assert pickle.loads(pickle.dumps(found))[-1] == every[-1]


def test_sampling():
    found = candidates(Transcript(MASTERMIND, [("1122", [1, 1])]))
    assert repr(found) == "<208 candidates: 1233, 1234, 1235, ...>"
    assert found.sample(5, seed=1) == found.sample(5, seed=1) != found.sample(5, seed=2)
    assert all(code in found for code in (*random.sample(found, 3), random.choice(found)))
    with pytest.raises(OptionError, match="209 of 208"):
        found.sample(209)
    with pytest.raises(IndexError):
        found[208]
    with pytest.raises(CodeError, match="not a candidate"):
        found.index("1122")


def test_a_reply_as_an_array():
    assert Transcript(MASTERMIND, [("1122", np.array([1, 0]))]).turns == (("1122", 1, 0),)
