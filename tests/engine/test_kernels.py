"""Every kernel of the exact search, on every instruction set, against the plain `score`."""

import random
from collections import Counter

import pytest
import reference
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pegwise import OptionError, Rules, _native, solve
from pegwise.core.rules import guess_space, spelling
from pegwise.engine.extension import has_few_replies, native_space

pytestmark = pytest.mark.sanitized
STRIP, COMMON_REPLIES, RARE, WIN = 64, 6, 128, 255


@settings(max_examples=80)
@given(
    st.sampled_from(reference.FEEDBACKS).flatmap(
        lambda f: reference.small_rules(300, kind=(f, "unlisted"))
    ),
    st.integers(1, 70),
    st.integers(0, 999),
)
@example(Rules(3, 7), 343, 1)  # past 255 rows, where byte counters are emptied
@example(Rules(5, 4), 40, 2)  # labels past the first 16
@example(Rules(6, 3), 30, 3)
@example(Rules(7, 2), 128, 4)
@example(Rules(8, 2), 256, 5)
@example(Rules(5, 4, feedback="positions"), 300, 6)  # over 128 labels of a guess's own
@example(Rules(3, 7, feedback="positions"), 343, 7)
def test_kernels(kernels, rules, size, seed):
    rng = random.Random(seed)
    everything, guesses = reference.codes(rules), reference.codes(rules, "guess")
    read = spelling(rules).read
    secrets = sorted(rng.sample(everything, min(size, len(everything))), key=read)
    space, packed = native_space(guess_space(rules)), b"".join(map(read, secrets))
    table = _native.ReplyTable(space, rules.feedback, packed, kernels, False)
    table.fill(0, 1)
    guesses = guesses + guesses[-1:] * (-len(guesses) % STRIP)
    rows = _native.probe(table, 0, 0, 0, 0, 1, 1, 0)["rows"]
    for guess, column in zip(guesses, zip(*rows, strict=True), strict=True):
        replies = [
            "win" if s == guess else reference.score(s, guess, rules.feedback) for s in secrets
        ]
        pairs = {*zip(replies, column, strict=True), ("win", WIN)}
        assert len(pairs) == len(dict(pairs)) == len({label for _, label in pairs})
    sizes = [
        Counter(label for label in column if label != WIN) for column in zip(*rows, strict=True)
    ]
    parts = [len(column) for column in sizes]
    most = max(parts)
    known, need = max(0, most + rng.randint(-2, 1)), rng.randint(0, most)
    room, value = rng.randint(0, 9), rng.randint(0, most)
    weights = rng.choice([(1, 1), (0, 1), (1, 255), (20, 3)])

    found = _native.probe(table, known, most, need, room, *weights, value)

    is_shared = has_few_replies(rules)
    losing = [n + RARE * (is_shared and n >= 16) for n in range(found["losing"])]
    assert (found["parts"], found["most"], found["most_parts"]) == (parts, most, max(known, most))
    strips = [range(first, first + STRIP) for first in range(0, len(guesses), STRIP)]
    assert not is_shared or found["sizes"] == [
        sizes[g][r] for strip in strips for r in losing for g in strip
    ]
    overflow = [
        min(255, sum(max(0, min(255, sizes[g][r]) - room) for r in losing[:COMMON_REPLIES]))
        * (max(parts[other] for other in strip) >= need)
        for strip in strips
        for g in strip
    ]
    assert found["overflow"] == overflow
    # A guess with 255 parts gives a part more room than a byte holds.
    assert not any(_native.probe(table, known, most, 0, 256, 1, 1, value)["overflow"])

    def weighed(amount, weight):
        return amount if weight == 1 else weight * min(amount, 15)

    assert found["penalties"] == [
        min(255, weighed(most - count, weights[0]) + weighed(extra, weights[1]))
        for count, extra in zip(parts, overflow, strict=True)
    ]
    assert found["places"] == [g for g, count in enumerate(parts) if count == value]
    assert found["next"] == min((count for count in parts if count > value), default=255)
    assert not is_shared or found["label_counts"] == [rows[0].count(label) for label in losing]
    wanted = losing[value % len(losing)]
    assert found["picked"] == [g for g, label in enumerate(rows[0]) if label == wanted]


def test_an_unknown_instruction_set(monkeypatch):
    monkeypatch.setenv("PEGWISE_KERNELS", "mmx")
    with pytest.raises(OptionError, match="portable"):
        solve(Rules(2, 2))
