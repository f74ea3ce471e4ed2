"""The bounds on whole bags, on every instruction set, against each guess's own parts."""

import random
from collections import Counter, defaultdict
from itertools import accumulate, repeat

import pytest
import reference
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pegwise import Rules, _native
from pegwise.core.rules import guess_space, spelling
from pegwise.engine.extension import native_space
from pegwise.engine.reply_tables import count_bags

pytestmark = pytest.mark.sanitized


def table_by_bags(rules, secrets, kernels):
    packed = b"".join(map(spelling(rules).read, secrets))
    return _native.ReplyTable(
        native_space(guess_space(rules)), rules.feedback, packed, kernels, True
    )


def count_bound(secrets, sizes, rooms, prices):
    overflow = sum(max(0, size - room) for size, room in zip(sizes, rooms, strict=False))
    wins, parts = secrets - sum(sizes), len(sizes)
    found = wins, parts, sum(sizes) - parts - overflow, overflow
    return sum(count * price for count, price in zip(found, prices, strict=True))


@settings(max_examples=40)
@given(
    reference.small_rules(130, kind=("black-white", "unlisted")),
    st.integers(3, 130),
    st.lists(st.sampled_from([0, 1, 1, 2, 300]), min_size=4, max_size=4),
    st.integers(0, 999),
)
@example(Rules(4, 4), 256, [1, 1, 1, 1], 1)  # more secrets than any bag has room for
@example(Rules(5, 3), 40, [1, 1, 1, 1], 2)  # labels past the first 16
@example(Rules(6, 3), 20, [1, 1, 0, 1], 3)
@example(Rules(7, 2), 128, [1, 1, 1, 300], 4)
@example(Rules(8, 2), 30, [1, 2, 1, 1], 5)
@example(Rules(4, 6, repeats="none", blank="_", leading_zero="any"), 25, [1, 1, 1, 1], 6)
def test_no_guess_beats_its_bag(kernels, rules, size, rises, seed):
    rng, prices = random.Random(seed), list(accumulate(rises))
    everything, guesses = reference.codes(rules), reference.codes(rules, "guess")
    secrets = sorted(rng.sample(everything, min(size, len(everything))), key=spelling(rules).read)
    parts = [
        [
            *Counter(
                reference.score(s, guess, rules.feedback) for s in secrets if s != guess
            ).values()
        ]
        for guess in guesses
    ]
    branching = max(map(len, parts))
    bounds = [count_bound(len(secrets), sizes, repeat(branching + 1), prices) for sizes in parts]
    budget = rng.choice(sorted(bounds)[: 1 + len(bounds) // 3]) + 1
    table = table_by_bags(rules, secrets, kernels)
    for overflow_from in (0, 1000):
        found = _native.probe_bags(table, prices, budget, overflow_from)
        assert found["top"] >= found["branching"] == branching
        assert found["by_a_member"] >= max(len(parts[guesses.index(s)]) for s in secrets)
        assert found["bound"] <= min(bounds)
        left_out = [b for b, is_in in zip(bounds, found["chosen"], strict=True) if not is_in]
        assert budget <= found["others"] <= min(left_out, default=found["others"])


def room_of(part, pegs, branching, a_win_pays):
    """The most secrets that a part can yield in two turns, as docs/search.md bounds it."""
    bags = Counter("".join(sorted(secret)) for secret in part)

    def most_parts(bag):
        totals = Counter()
        for other, count in bags.items():
            totals[(Counter(bag) & Counter(other)).total()] += count
        return sum(min(count, total + 1, pegs) for total, count in totals.items())

    by_others = min(len(part), branching, pegs * (pegs + 1) // 2) - a_win_pays
    return min(branching + 1, max(by_others, *map(most_parts, bags)))


@pytest.mark.parametrize(
    ("rules", "after", "rises"),
    [
        (Rules(4, 6), [("1122", 1, 1)], [1, 1, 1, 1]),
        (Rules(4, 6), [("1122", 0, 2)], [1, 0, 1, 3]),
        (Rules(4, 6, blank="_"), [("1123", 2, 0)], [0, 1, 5, 2]),
        (Rules(4, 8, repeats="none"), [("1234", 1, 2)], [1, 1, 1, 1]),
        (Rules(5, 5), [("11223", 1, 3)], [1, 1, 1, 1]),  # bags that fill several runs
        (Rules(5, 6), [("11223", 1, 1), ("14156", 1, 2)], [1, 1, 1, 2]),
        (Rules(6, 3), [("112233", 3, 2)], [1, 1, 1, 1]),
        (Rules(8, 2), [("11112222", 4, 4)], [1, 1, 1, 1]),
    ],
    ids=str,
)
def test_the_rooms_of_parts_bound_every_guess(each_kernels, rules, after, rises):
    secrets, guesses = reference.candidates(rules, after), reference.codes(rules, "guess")
    prices = list(accumulate([*rises, *[rises[-1]] * 8]))
    branching = _native.probe_bags(table_by_bags(rules, secrets, "portable"), [], 1, 64)[
        "branching"
    ]
    expected, plain = {}, {}
    for place in random.Random(1).sample(range(len(guesses)), 120):
        parts = defaultdict(list)
        for secret in set(secrets) - {guesses[place]}:
            parts[reference.score(secret, guesses[place], rules.feedback)].append(secret)
        rooms = [
            room_of(part, rules.pegs, branching, rises[3] <= rises[2])
            if black < rules.pegs - 1
            else branching + 1
            for (black, _), part in parts.items()
        ]
        sizes = [*map(len, parts.values())]
        expected[place] = count_bound(len(secrets), sizes, rooms, prices[:4])
        plain[place] = count_bound(len(secrets), sizes, repeat(branching + 1), prices[:4])
    assert expected != plain or len(rules.symbols) == 2  # whose few bags leave no room unused

    # The true costs come from a reply table, with no bags.
    packed = b"".join(map(spelling(rules).read, secrets))
    space, fastest = native_space(guess_space(rules)), _native.available_kernels()[0]
    table = _native.ReplyTable(space, rules.feedback, packed, fastest, False)
    table.fill(0, 1)
    solver = _native.Solver(table, prices, False, 2**22, _native.Thresholds(table, prices, False))
    for place, bound in expected.items():
        assert solver.attempt([], [spelling(rules).read(guesses[place])], bound)[0] >= bound

    budget = sorted(expected.values())[30]
    for kernels in each_kernels():
        by_bags = table_by_bags(rules, secrets, kernels)
        found = _native.probe_rooms(by_bags, prices, branching, _native.NEVER)
        assert {place: found[place] for place in expected} == expected
        found = _native.probe_rooms(by_bags, prices, branching, budget)
        assert all(min(budget, own) <= found[place] <= own for place, own in expected.items())


def test_most_guesses_are_left_out(kernels):
    rules = Rules(5, 8)
    secrets = reference.candidates(rules, [("11223", 1, 1), ("14156", 1, 1), ("25377", 0, 2)])
    table = table_by_bags(rules, secrets, kernels)
    least = _native.probe_bags(table, [], 1, 64)["bound"]
    assert 0 < sum(_native.probe_bags(table, [], least + 3, 64)["chosen"]) < 32768 / 10


@pytest.mark.parametrize(
    ("rules", "bags"),
    [
        (Rules(5, 8), 792),
        (Rules.preset("bulls-and-cows"), 210),
        (Rules(4, 6, repeats="none", blank="_"), 57),
        (Rules(3, 9), 0),
        (Rules(4, 16), 0),
        (Rules(6, 6, repeats="none"), 0),
        (Rules(4, 8, feedback="black"), 0),
        (Rules(4, 7, guesses=reference.codes(Rules(4, 6)), secrets=["1111"]), 126),
        (Rules(4, 7, guesses=reference.codes(Rules(4, 6))[::11], secrets=["1111"]), 0),
    ],
    ids=str,
)
def test_which_games_have_bags(rules, bags):
    assert count_bags(guess_space(rules), rules.feedback) == bags
