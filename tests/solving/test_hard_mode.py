"""Hard mode in the searches, against a brute force that knows only the rule's own words."""

import math
import random
import shlex
import sqlite3
from contextlib import closing
from dataclasses import replace
from functools import cache

import pytest
import reference
from search_paths import THRESHOLDS, lower

from pegwise import CheckpointError, CodeError, OptionError, Rules, Transcript, solve
from pegwise.coach.best_play import BestPlay
from pegwise.core.hard_mode import Demands
from pegwise.core.rules import spelling
from pegwise.engine.packed_trees import unpack
from pegwise.engine.prices import Prices
from pegwise.engine.thread_pool import ThreadPool
from pegwise.position import Position
from pegwise.records.strategy import Node
from pegwise.solving import branches
from pegwise.solving.exact_search import ExactSearch
from pegwise.solving.objectives import Objective
from pegwise.solving.optimal import Optimiser
from pegwise.solving.proof_limits import memory_needed
from pegwise.solving.request import Request

MARKS = "positions"
PATHS = [*THRESHOLDS, {"recall_from": 3, "legal_table_bytes": 1}, {"legal_table_bytes": 3000}]
FAMILY = shlex.split(
    "grace grade graft grail grain grand grant grape graph grasp grass grate grave gravy graze "
    "great greed green greet grief grill grime grimy grind gripe groan groin groom grope gross "
    "group grout grove growl grown gruel gruff grunt"
)
UNLISTED = [
    Rules(3, 4, feedback=MARKS, hard=True),
    Rules(2, 7, feedback=MARKS, hard=True),
    Rules(3, 3, blank="_", feedback=MARKS, hard=True),
    Rules(3, 5, repeats="none", feedback=MARKS, hard=True),
    Rules(3, "0123", repeats="guess", leading_zero="none", feedback=MARKS, hard=True),
    Rules(6, 2, feedback=MARKS, hard=True),
]


@cache
def obeys(guess, earlier, marks):
    shown = [symbol for symbol, mark in zip(earlier, marks, strict=True) if mark != "-"]
    return all(guess.count(symbol) >= shown.count(symbol) for symbol in shown) and all(
        own == symbol
        for own, symbol, mark in zip(guess, earlier, marks, strict=True)
        if mark == "G"
    )


def legal_after(guesses, turns):
    return tuple(guess for guess in guesses if all(obeys(guess, *turn) for turn in turns))


def losing_parts(secrets, guess):
    return reference.partition([one for one in secrets if one != guess], guess, MARKS).items()


def least_cost(rules, prices, after=(), first=None):
    """The cost of the turns from `after` on, or infinity. It tries every legal guess."""

    def opening(secrets, legal, turn, guess):
        return (guess in secrets) * prices[turn] + sum(
            best(tuple(part), legal_after(legal, [(guess, marks)]), turn + 1)
            for marks, part in losing_parts(secrets, guess)
        )

    @cache
    def best(secrets, legal, turn):
        if turn + (len(secrets) > 1) >= len(prices):
            return math.inf
        # A guess finds one secret at most, so nothing beats this.
        ideal, least = prices[turn] + sum(prices[turn + 1] for _ in secrets[1:]), math.inf
        for guess in (*secrets, *legal):
            if guess in secrets or len(reference.partition(secrets, guess, MARKS)) > 1:
                least = min(least, opening(secrets, legal, turn, guess))
            if least == ideal:
                break
        return least

    secrets = tuple(reference.candidates(rules, after))
    legal = legal_after(reference.codes(rules, "guess"), after)
    return opening(secrets, legal, len(after), first) if first else best(secrets, legal, len(after))


def lengths(rules, solution, after=()):
    """Each game's length, once every guess in it is seen to obey hard mode."""
    found = []
    for secret in reference.candidates(rules, after):
        turns = list(after)
        for guess in reference.play(solution.strategy, secret):
            assert legal_after([guess], turns), (guess, turns)
            turns.append(reference.turn(secret, guess, MARKS))
        found.append(len(turns))
    return found


def cost_of(rules, solution, prices, after=()):
    if not solution.feasible:
        return math.inf
    return sum(prices[length - 1] for length in lengths(rules, solution, after))


def random_lists(rng, secrets=20, hard=True):
    """Families of words that differ in one letter, with many letters repeated."""
    pegs, letters = (
        rng.choice([3, 4, 5, 5, 6, 9]),
        "ABCDEFGHI"[: rng.randint(6, 9)],
    )

    def word():
        return "".join(rng.choices(letters, k=pegs))

    listed = set()
    while len(listed) < secrets:
        stem, peg = word(), rng.randrange(pegs)
        listed |= {
            stem[:peg] + new + stem[peg + 1 :] for new in rng.sample(letters, rng.randint(1, 6))
        }
    guesses = [word() for _ in range(rng.choice([15, 50]))]
    return Rules(pegs, letters, feedback=MARKS, secrets=listed, guesses=guesses, hard=hard)


def some_words():
    words = random.Random(1).sample(Rules.preset("words").secrets, 300)
    return Rules(5, "A-Z", feedback=MARKS, secrets=words, guesses=words, hard=True)


def random_turns(rng, rules, count):
    """Turns that may themselves break hard mode."""
    secret, guesses = rng.choice(reference.codes(rules)), reference.codes(rules, "guess")
    guesses = [guess for guess in guesses if guess != secret]
    played = [
        [reference.turn(secret, g, MARKS) for g in rng.sample(guesses, count)] for _ in "12345"
    ]
    return max(played, key=lambda turns: len(reference.candidates(rules, turns)))


def check_every_path(patch, rng, rules, after):
    left = rng.randint(3, 6)
    prices = [0] * len(after) + rng.choice(
        [
            [*range(1, 9)],
            [*range(1, left + 1)],
            [*range(1, left - 1), *[1000] * 4],
            sorted(rng.choices([0, 1, 1, 2, 7, 300], k=left)),
        ]
    )
    first = rng.choice([None, rng.choice(legal_after(reference.codes(rules, "guess"), after))])
    least = least_cost(rules, prices, after, first)
    for changes in PATHS:
        lower(patch, changes, by_bags=False)
        game, threads = Transcript(rules, after), rng.randint(1, 2)
        solution = solve(rules, prices=prices, first=first, after=game, threads=threads)
        assert cost_of(rules, solution, prices, after) == least


@pytest.mark.sanitized
@pytest.mark.parametrize("seed", range(30))
def test_lists_against_trying_every_tree(monkeypatch, each_kernels, seed):
    for _ in each_kernels() if seed < 5 else [None]:
        rng = random.Random(seed)
        rules = random_lists(rng)
        check_every_path(
            monkeypatch, rng, rules, random_turns(rng, rules, rng.choice([0, 0, 1, 2]))
        )


@pytest.mark.sanitized
@pytest.mark.parametrize("rules", UNLISTED, ids=str)
def test_games_with_symmetry_against_trying_every_tree(monkeypatch, rules):
    rng = random.Random(str(rules))
    for turns in (0, 1, 1, 2):
        check_every_path(monkeypatch, rng, rules, random_turns(rng, rules, turns))


@pytest.mark.sanitized
def test_symmetry_keeps_the_demands(monkeypatch):
    """Swapping 1 with 2, and the first two pegs, keeps this set but not what is demanded."""
    secrets = [start + last for start in ("12", "21") for last in "3456"]
    rules = Rules(3, 6, feedback=MARKS, secrets=secrets, hard=True)
    prices = range(1, 9)
    for after in ([("661", "--Y")], [("662", "--Y")]):
        if len(reference.candidates(rules, after)) > 2:
            for changes in PATHS:
                lower(monkeypatch, changes, by_bags=False)
                solution = solve(rules, after=Transcript(rules, after))
                assert sum(lengths(rules, solution, after)) == least_cost(rules, prices, after)


@pytest.mark.sanitized
@pytest.mark.parametrize(("pegs", "symbols", "total"), [(3, 7, 1335), (4, 5, 1904)])
def test_symmetry_changes_no_total(pegs, symbols, total):
    """Too large for brute force. With the guesses as a list, no symmetry is used."""
    rules = Rules(pegs, symbols, feedback=MARKS, hard=True)
    codes = reference.codes(rules)
    listed = Rules(pegs, symbols + 1, feedback=MARKS, secrets=codes, guesses=codes, hard=True)
    assert solve(rules).total == solve(listed).total == total


@pytest.mark.parametrize("seed", range(6))
def test_guesses_that_cannot_end_in_time_go_out_together(monkeypatch, seed):
    rules = random_lists(random.Random(seed), 40)
    lower(monkeypatch, {"large_from": 5}, by_bags=False)
    one_by_one = solve(rules, objective="crush")
    monkeypatch.setattr(branches, "_MANY_FAILURES", 1)
    monkeypatch.setattr(branches, "_GROWTH", 1)
    assert solve(rules, objective="crush", threads=3).strategy == one_by_one.strategy


@pytest.mark.sanitized
@pytest.mark.parametrize("is_listed", [False, True])
def test_the_memo_tells_demands_apart(is_listed):
    """One solver is asked about a set and its mirror image, each under several demands."""
    rng, codes = random.Random(0), reference.codes(Rules(4, 5))
    listed = codes[1:] if is_listed else None
    rules = Rules(4, 5, feedback=MARKS, secrets=listed, guesses=listed, hard=True)
    search = ExactSearch(Position(rules))
    shared, mirror = search.new_solver(Prices(), 2**20), str.maketrans("12", "21")
    choices = [Demands(), *(Demands(((0, 2),), ((symbol, 1), (2, 1))) for symbol in (0, 1))]
    family = [code for code in codes if "1" in code and "2" in code and code[0] == "3"]
    differences = 0
    for _ in range(60):
        chosen = rng.sample(family, rng.randint(5, 20))
        for secrets in (chosen, [code.translate(mirror) for code in chosen]):
            packed = b"".join(sorted(map(spelling(rules).read, secrets)))
            alone = [search.new_solver(Prices(), 2**12).solve_set(packed, 0, d) for d in choices]
            assert [shared.solve_set(packed, 0, demands) for demands in choices] == alone
            differences += alone[1] != alone[2]
    assert differences


def test_a_checkpoint_goes_on_and_is_not_the_free_games(tmp_path):
    rules, path = Rules(4, 6, feedback=MARKS, hard=True), tmp_path / "search.db"
    whole = solve(rules, checkpoint=path)
    assert solve(rules, checkpoint=path).nodes == 0
    with closing(sqlite3.connect(path)) as database, database:
        assert database.execute("PRAGMA user_version").fetchone() == (4,)
        database.execute("DELETE FROM entries WHERE kind IN ('facts', 'subtree')")
    resumed = solve(rules, checkpoint=path)
    assert resumed.strategy == whole.strategy
    assert 0 < resumed.nodes < whole.nodes  # by the saved memo
    with pytest.raises(CheckpointError, match="rules"):
        solve(replace(rules, hard=False), checkpoint=path)


def test_hard_mode_costs_more_in_a_family():
    rules = Rules(5, "A-Z", feedback=MARKS, secrets=FAMILY, guesses=FAMILY, hard=True)
    assert sum(lengths(rules, solve(rules))) == 115  # 114 in the free game


@pytest.mark.parametrize("seed", range(4))
def test_the_least_worst_case_and_candidates_only(seed):
    rules = random_lists(random.Random(seed))
    worst = next(n for n in range(1, 9) if least_cost(rules, [1] * n) < math.inf)
    for objective, surcharge in (("worst", 0), ("crush", 1000)):
        prices = [*range(1, worst), worst + surcharge]
        assert cost_of(rules, solve(rules, objective=objective), prices) == least_cost(
            rules, prices
        )
    free = random_lists(random.Random(seed), hard=False)
    assert sum(lengths(rules, solve(rules, consistent=True))) == solve(free, consistent=True).total


@pytest.mark.parametrize("seed", range(8))
def test_best_play_rates_any_guess(seed):
    """With few symbols, and even if hard mode forbids it."""
    rng = random.Random(seed)
    rules = random_lists(rng) if seed % 2 else Rules(3, 7, feedback=MARKS, hard=True)
    after = [("112", "G--"), ("334", "---")] if not rules.secrets else random_turns(rng, rules, 1)
    position = Position.of(Transcript(rules, after))
    play, prices = (
        BestPlay.at(position, Objective("average", position.count)),
        range(-len(after) + 1, 9),
    )
    best, rating = play.best()
    assert legal_after([spelling(rules).write(best)], after)
    assert rating.total == least_cost(rules, prices, after)
    for guess in rng.sample(reference.codes(rules, "guess"), 4):
        rating = play.rating_of(spelling(rules).read(guess))
        assert rating.total == least_cost(rules, prices, after, guess)


def one_step_tree(secrets, legal, name):
    guess = reference.greedy_guess(secrets, legal, name, MARKS)
    trees = {
        marks: one_step_tree(part, legal_after(legal, [(guess, marks)]), name)
        for marks, part in losing_parts(secrets, guess)
    }
    return Node(guess, trees)


@pytest.mark.sanitized
@pytest.mark.parametrize("name", ["knuth", "entropy", "larmouth", "first"])
def test_one_step_strategies_choose_among_the_legal_guesses(name):
    rng = random.Random(name)
    for rules in [*rng.sample(UNLISTED, 3), *(random_lists(rng, 150) for _ in range(3))]:
        after = random_turns(rng, rules, rng.randint(0, 1))
        legal = legal_after(reference.codes(rules, "guess"), after)
        expected = one_step_tree(reference.candidates(rules, after), legal, name)
        for strategy in (name, max) if name == "knuth" else (name,):
            solution = solve(rules, strategy=strategy, after=Transcript(rules, after), threads=1)
            assert solution.strategy.tree == expected


@pytest.mark.sanitized
def test_widening_obeys_and_its_bound_is_true(monkeypatch):
    rules = some_words()
    best = solve(rules).total
    monkeypatch.setattr("pegwise.solving.anytime.Anytime._prove_for", lambda *_: None)
    widened = solve(rules, time_limit=600)
    assert sum(lengths(rules, widened)) == widened.total
    assert widened.lower_bound <= best <= widened.total < solve(rules, strategy="larmouth").total


def test_a_solved_first_guess_is_offered_before_the_proof_ends():
    """Under a time limit it may be the only tree that ends in time."""
    rules = some_words()
    request = Request(position=Position(rules), threads=1, memory=2**30, started=0)
    with ThreadPool(1) as pool:
        optimiser = Optimiser(request, pool)
        proof = optimiser.proof_under(Prices())
        while not (tree := optimiser.tree_cheaper_than(None)):
            piece = proof.schedule.take()
            proof.solver.resume()
            proof.schedule.give(piece, piece.run(proof.solver))
    assert not proof.schedule.is_done
    assert tree.total == solve(rules, first=unpack(rules, tree.packed).guess).total


def test_a_first_guess_that_hard_mode_forbids():
    with pytest.raises(CodeError, match="green 1 in place 1, which hard mode forbids"):
        solve(UNLISTED[0], after="122 G--", first="334")


def test_no_certificate_is_begun(tmp_path):
    weighted = Rules(3, 4, secrets={"111": 1, "123": 2})
    for rules in (UNLISTED[0], weighted):
        with pytest.raises(OptionError, match="no certificate"):
            solve(rules, certificate=tmp_path / "proof")
    assert not list(tmp_path.iterdir())


def test_the_memory_allows_for_each_threads_legal_table():
    numbers = list(map(str, range(10_000, 30_000)))
    rules = Rules(5, "0-9", feedback="positions", secrets=numbers, guesses=numbers, hard=True)
    one, two = (memory_needed(Position(rules), threads) for threads in (1, 2))
    assert two - one >= len(numbers) ** 2
