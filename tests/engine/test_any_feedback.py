"""Every native path against brute force, under rules that no quick kernel scores.

"yellows-per-guess-peg" declares nothing about its replies, as a new rule need not.
"whites-per-guess-peg" declares blacks and whites, which it counts in a way of its own.
"""

import itertools
import random
from collections import Counter, defaultdict
from functools import cache

import pytest
from search_paths import THRESHOLDS

from pegwise import _native
from pegwise._native import NEVER

EVERY_BIT, MEMO_BYTES = 2**64 - 1, 2**16


def whites(secret, guess):
    black = sum(own == played for own, played in zip(secret, guess, strict=True))
    return black * 256 + sum(played in secret for played in guess) - black


def yellows(secret, guess):
    digits = [
        int(own == played) + int(played in secret)
        for own, played in zip(secret, guess, strict=True)
    ]
    return sum(digit * 3 ** (peg % 5) * 256 ** (peg // 5) for peg, digit in enumerate(digits))


SCORES = {"whites-per-guess-peg": whites, "yellows-per-guess-peg": yellows}


class Game:
    """Some codes and a rule, for the extension and for brute force."""

    def __init__(self, feedback, pegs, symbols, distinct=False, listed=0, secrets=None):
        rng = random.Random(pegs * symbols)
        self.feedback, self.pegs, self.score = feedback, pegs, SCORES[feedback]
        codes = map(bytes, itertools.product(range(symbols), repeat=pegs))
        self.guesses = [code for code in codes if not distinct or len(set(code)) == pegs]
        if listed:
            self.guesses = sorted(rng.sample(self.guesses, listed))
        self.secrets = tuple(sorted(rng.sample(self.guesses, secrets or len(self.guesses))))
        self.packed = b"".join(self.secrets)
        the_list = b"".join(self.guesses) if listed else b""
        self.space = _native.Space(pegs, symbols, distinct, -1, -1, the_list)
        self.least_cost = cache(self._least_cost)

    def split(self, secrets, guess):
        """The losing parts, by reply."""
        parts = defaultdict(tuple)
        for secret in secrets:
            if secret != guess:
                parts[self.score(secret, guess)] += (secret,)
        return parts

    def _least_cost(self, secrets, consistent=False):
        """The least total, by trying every tree."""
        guesses = secrets if consistent else self.guesses
        splits = {frozenset(self.split(secrets, guess).values()) for guess in guesses}
        return len(secrets) + min(
            sum(self.least_cost(part, consistent) for part in parts)
            for parts in splits - {frozenset([secrets])}
        )

    def replay(self, packed):
        """A packed tree's total, and its guess for each set that it meets."""
        head = 1 + _native.packed_reply_bytes(self.feedback, self.pegs)
        waiting, total, chosen = {0: {0: self.secrets}}, 0, {}
        for at in range(0, len(packed), head + self.pegs):
            depth, reply = packed[at], int.from_bytes(packed[at + 1 : at + head])
            secrets = waiting[depth].pop(reply)
            guess = chosen[secrets] = packed[at + head : at + head + self.pegs]
            assert guess in self.guesses
            assert not waiting.get(depth + 1)
            waiting[depth + 1] = self.split(secrets, guess)
            total += len(secrets)
        assert not any(waiting.values())
        return total, chosen

    def solver(self, kernels, changes, consistent=False):
        table = _native.ReplyTable(self.space, self.feedback, self.packed, kernels, False)
        table.fill(0, 1)
        thresholds = _native.Thresholds(table, [], consistent)
        for name, value in changes.items():
            setattr(thresholds, name, value)
        return _native.Solver(table, [], consistent, MEMO_BYTES, thresholds)


SHAPES = [
    {"pegs": 2, "symbols": 6},
    {"pegs": 3, "symbols": 3},
    {"pegs": 3, "symbols": 4, "distinct": True},
    {"pegs": 5, "symbols": 2},
    {"pegs": 4, "symbols": 4, "secrets": 14},
    {"pegs": 6, "symbols": 2, "secrets": 24},
    {"pegs": 9, "symbols": 3, "listed": 30, "secrets": 20},
]
pytestmark = [pytest.mark.sanitized, pytest.mark.parametrize("feedback", SCORES)]
each_shape = pytest.mark.parametrize("shape", SHAPES, ids=str)


@each_shape
def test_scores(kernels, feedback, shape):
    game = Game(feedback, **shape)
    guesses = b"".join(game.guesses)
    places, replies = _native.score_all(game.space, feedback, kernels, game.packed, guesses)
    assert [replies[place] for place in memoryview(places).cast("I")] == [
        game.score(secret, guess) for guess in game.guesses for secret in game.secrets
    ]


@pytest.mark.parametrize("pegs", [1, 2, 3, 4])
def test_no_guess_has_more_parts_than_the_rule_says(feedback, pegs):
    game = Game(feedback, pegs, pegs + 1)
    guesses = [guess for guess in game.guesses if list(guess) == sorted(guess)]
    most = max(len(game.split(game.secrets, guess)) for guess in guesses)
    assert most <= _native.count_losing(feedback, pegs)


def test_there_are_no_shared_labels_and_no_bags(kernels, feedback):
    game = Game(feedback, 4, 6)
    assert not _native.shares_labels(feedback, 4)
    assert _native.count_bags(game.space, 6**4, "black-white")
    assert not _native.count_bags(game.space, 6**4, feedback)
    with pytest.raises(ValueError, match="bags"):
        _native.ReplyTable(game.space, feedback, game.packed, kernels, True)


@pytest.mark.parametrize(
    "shape",
    [*SHAPES, {"pegs": 7, "symbols": 4}, {"pegs": 6, "symbols": 8, "distinct": True}],
    ids=str,
)
def test_listing(each_kernels, feedback, shape):
    game, rng = Game(feedback, **shape), random.Random(1)
    # The last symbol is one that the secrets lack.
    first, second = (bytes(rng.choices(range(shape["symbols"] + 1), k=game.pegs)) for _ in "12")
    reply = game.score(rng.choice(game.guesses), first)
    left = [code for code in game.guesses if game.score(code, first) == reply]
    for kernels in each_kernels():
        sieve = _native.Sieve(game.space, feedback, kernels)
        clue, blocks = (first, reply, EVERY_BIT), (0, sieve.blocks)
        assert sieve.count([clue], blocks) == ([len(left)], left[0])
        assert sieve.list([clue], blocks, 1) == b"".join(left)
        parts = sieve.partition([clue, (second, 0, 0)], blocks)
        assert dict(parts) == Counter(game.score(code, second) for code in left)


@pytest.mark.parametrize("shape", [*SHAPES, {"pegs": 3, "symbols": 5}], ids=str)
def test_one_step_trees_and_widening(kernels, feedback, shape):
    game = Game(feedback, **shape)
    squares = _native.Measure.SQUARES
    greedy = _native.Greedy(game.space, feedback, kernels, squares, False, len(game.secrets))
    total, chosen = game.replay(greedy.build(game.packed, 0, 0, None)[0])

    def rank(secrets, guess):
        sizes = [len(part) ** 2 for part in game.split(secrets, guess).values()]
        return sum(sizes) + int(guess in secrets), guess not in secrets, guess

    for secrets, guess in chosen.items():
        assert len(secrets) < 3 or rank(secrets, guess) == min(
            rank(secrets, g) for g in game.guesses
        )
    widened, _ = _native.Widening(greedy, [], MEMO_BYTES).build(game.packed, 0, 0, 8, None)
    assert game.replay(widened)[0] <= total


@each_shape
@pytest.mark.parametrize("consistent", [False, True])
def test_the_exact_search(each_kernels, feedback, shape, consistent):
    game = Game(feedback, **shape)
    optimum = game.least_cost(game.secrets, consistent)
    for kernels, changes in itertools.product(each_kernels(), THRESHOLDS):
        solver = game.solver(kernels, changes, consistent)
        assert solver.solve([], NEVER) == game.replay(solver.build([]))[0] == optimum


@pytest.mark.parametrize("shape", SHAPES[:4], ids=str)
def test_each_lemma_of_a_certificate_is_true(kernels, feedback, shape):
    game = Game(feedback, **shape)
    optimum = game.least_cost(game.secrets)
    certifier = _native.Certifier(game.solver(kernels, {}), MEMO_BYTES)
    certifier.prove(optimum, None)
    lines = [line.split() for line in certifier.take_text().splitlines()]
    lemmas = [[*map(int, numbers)] for kind, *numbers in lines if kind == b"lemma"]
    for value, member, *line in lemmas:
        secrets = game.secrets
        for guess in (game.guesses[at] for at in line):
            secrets = game.split(secrets, guess)[game.score(game.guesses[member], guess)]
        assert value <= game.least_cost(secrets) + len(line) * len(secrets)
    assert lemmas[-1][0] == optimum
    with pytest.raises(RuntimeError, match="false"):
        _native.Certifier(game.solver(kernels, {}), MEMO_BYTES).prove(optimum + 1, None)
