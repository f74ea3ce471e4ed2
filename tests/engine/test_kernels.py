"""Every kernel of the exact search, on every instruction set, against the plain `score`."""

import random
from collections import Counter

import pytest
import reference
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pegwise import OptionError, Rules, _native, solve
from pegwise.core.rules import guess_space, spelling
from pegwise.engine.machine import native_space

pytestmark = pytest.mark.sanitized
BLOCK, COMMON_REPLIES, RARE, WIN = 64, 6, 128, 255


@settings(max_examples=40)
@given(reference.small_rules(300), st.integers(1, 70), st.integers(0, 999))
@example(Rules(3, 7), 343, 1)  # past 255 rows, where byte counters are emptied
@example(Rules(5, 4), 40, 2)  # labels past the first 16
@example(Rules(6, 3), 30, 3)
@example(Rules(7, 2), 128, 4)
@example(Rules(8, 2), 256, 5)
def test_kernels(kernels, rules, size, seed):
    rng = random.Random(seed)
    everything, guesses = reference.codes(rules), reference.codes(rules, "guess")
    read = spelling(rules).read
    secrets = sorted(rng.sample(everything, min(size, len(everything))), key=read)
    game = _native.ReplyTable(
        native_space(guess_space(rules)), b"".join(map(read, secrets)), kernels
    )
    game.fill_rows(0, len(secrets))
    guesses += guesses[-1:] * (-len(guesses) % BLOCK)
    replies = [[reference.score(secret, guess) for guess in guesses] for secret in secrets]
    sizes = [
        Counter(r for r in column if r.black < rules.pegs) for column in zip(*replies, strict=True)
    ]
    parts = [len(column) for column in sizes]
    most = max(parts)
    known, need = max(0, most + rng.randint(-2, 1)), rng.randint(0, most)
    room, value = rng.randint(0, 9), rng.randint(0, most)
    weights = rng.choice([(1, 1), (0, 1), (1, 255), (20, 3)])

    found = _native.probe(game, known, most, need, room, *weights, value)

    losing = found["replies"]
    by_label = {n + RARE * (n >= 16): r for n, r in enumerate(losing)} | {WIN: (rules.pegs, 0)}
    assert [[by_label[label] for label in row] for row in found["rows"]] == replies
    assert (found["parts"], found["most"], found["most_parts"]) == (parts, most, max(known, most))
    blocks = [range(first, first + BLOCK) for first in range(0, len(guesses), BLOCK)]
    assert found["sizes"] == [sizes[g][r] for block in blocks for r in losing for g in block]
    overflow = [
        min(255, sum(max(0, min(255, sizes[g][r]) - room) for r in losing[:COMMON_REPLIES]))
        * (max(parts[other] for other in block) >= need)
        for block in blocks
        for g in block
    ]
    assert found["overflow"] == overflow

    def weighed(amount, weight):
        return amount if weight == 1 else weight * min(amount, 15)

    assert found["penalties"] == [
        min(255, weighed(most - count, weights[0]) + weighed(extra, weights[1]))
        for count, extra in zip(parts, overflow, strict=True)
    ]
    assert found["places"] == [g for g, count in enumerate(parts) if count == value]
    assert found["next"] == min((count for count in parts if count > value), default=255)
    assert found["tally"] == [replies[0].count(reply) for reply in losing]
    assert found["picked"] == [
        g for g, r in enumerate(replies[0]) if r == losing[value % len(losing)]
    ]


def test_an_unknown_instruction_set(monkeypatch):
    monkeypatch.setenv("PEGWISE_KERNELS", "mmx")
    with pytest.raises(OptionError, match="portable"):
        solve(Rules(2, 2))
