"""Prices of the user's own, and duels."""

import json
import math
from decimal import Decimal
from itertools import accumulate

import numpy as np
import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from search_paths import each_path

from pegwise import (
    CheckpointError,
    LimitError,
    OptionError,
    Rules,
    Transcript,
    shipped_strategy,
    solve,
    verify,
)
from pegwise.solving.anytime import Anytime

MASTERMIND = Rules.preset("mastermind")
SQUARES = [1, 4, 9, 16, 25, 36, 49]
KNUTH = [1, 6, 62, 533, 694]

rises = st.lists(st.sampled_from([0, 0, 1, 2, 7, 300, 10**6]), min_size=2, max_size=8)


@pytest.mark.sanitized
@reference.each_kind
@settings(max_examples=25)
@given(st.data(), rises, st.booleans())
def test_prices_against_every_tree(kind, data, rises, consistent):
    rules, prices = data.draw(reference.small_rules(27, kind=kind)), list(accumulate(rises))
    turns = data.draw(reference.true_turns(rules, 0 if rules.feedback == "total" else 1))
    least = reference.least_cost(rules, prices, consistent, turns)
    with pytest.MonkeyPatch.context() as patch:
        for _ in each_path(patch, rules):
            after = Transcript(rules, turns)
            found = solve(rules, prices=prices, consistent=consistent, after=after, threads=1)
            assert (found.cost, found.proven) == (None if least == math.inf else least, True)


@reference.each_kind
@settings(max_examples=15)
@given(st.data(), st.lists(st.integers(0, 5), min_size=1, max_size=5).filter(any))
def test_duels_against_every_tree(kind, data, histogram):
    rules = data.draw(reference.small_rules(16, kind=kind))
    found = solve(rules, objective="duel", against=histogram)
    best = max(reference.win_rate(own, histogram) for own in reference.game_lengths(rules))
    played = [len(reference.play(found.strategy, secret)) for secret in reference.codes(rules)]
    assert found.win_rate == pytest.approx(best) == reference.win_rate(played, histogram)


def test_the_best_duellist_has_not_the_least_average():
    book = shipped_strategy("bulls-and-cows")
    found = solve(book.rules, objective="duel", against=book)
    assert found.proven and found.win_rate > 0.502 and found.total > verify(book).total
    assert found.lower_bound <= 26274 and found.cost is None


@pytest.mark.parametrize(
    ("prices", "cost"),
    [
        (SQUARES, 24927),
        (np.array(SQUARES), 24927),
        ([price / 10 for price in SQUARES], 2492.7),
        ([Decimal(price) * 10**15 for price in SQUARES], 24927 * 10**15),
        (range(1, 6), 5626),
        ([0, 0, 0, 0, 1], 539),
        ([1, 2, 3, 4], None),
    ],
)
def test_known_costs(prices, cost):
    found = solve(MASTERMIND, prices=prices)
    assert (found.cost, found.feasible, found.proven) == (cost, cost is not None, True)


def test_prices_with_other_options():
    assert solve(MASTERMIND, prices=range(1, 9), max_guesses=5).cost == 5626
    assert solve(MASTERMIND, prices=range(1, 9), first="1122").cost == 5702
    assert solve(MASTERMIND, prices=[1], after="1122 0 0").feasible is False
    assert (
        solve(MASTERMIND, prices=SQUARES, after="1122 0 0; 3344 0 0", max_guesses=1).feasible
        is False
    )
    timed = solve(MASTERMIND, prices=SQUARES, time_limit=60)
    assert (timed.cost, timed.proven) == (24927, True)


def test_widening_heeds_the_prices(monkeypatch):
    monkeypatch.setattr(Anytime, "_prove_for", lambda *_: None)
    monkeypatch.setattr("pegwise.solving.widening.MAX_BREADTH", 8)
    # These reward a win by turn 3, which the least total does not seek.
    prices = [0, 0, 0, 1, 1, 1, 1, 1, 1]
    found, plain = (solve(MASTERMIND, prices=own, time_limit=60) for own in (prices, None))
    assert not found.proven and found.cost < sum(plain.histogram[3:])


def test_a_checkpoint_knows_its_prices(tmp_path):
    path = tmp_path / "work.db"
    assert [solve(MASTERMIND, prices=SQUARES, checkpoint=path).cost for _ in "12"] == [24927] * 2
    for other in {}, {"prices": [*SQUARES, 64]}, {"objective": "duel", "against": KNUTH}:
        with pytest.raises(CheckpointError, match="another search"):
            solve(MASTERMIND, checkpoint=path, **other)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"prices": [1, 3, 2]}, "turn 3 costs 2 after 3"),
        ({"prices": [-1, 3]}, "not -1"),
        ({"prices": [1, math.inf]}, "not inf"),
        ({"prices": []}, "a number for each turn"),
        ({"prices": range(101)}, "100 turns"),
        ({"prices": [1, 10**12]}, "too large"),
        ({"prices": [1], "objective": "worst"}, "only one"),
        ({"prices": [1], "strategy": "knuth"}, "only one"),
        ({"objective": "duel"}, "needs an opponent"),
        ({"against": KNUTH}, "objective='duel'"),
        ({"objective": "duel", "against": [0, 0]}, "histogram counts"),
        ({"objective": "duel", "against": [1, 0.5]}, "histogram counts"),
        ({"objective": "duel", "against": shipped_strategy("lock")}, "The opponent plays 3 pegs"),
    ],
)
def test_refusals(options, words):
    with pytest.raises((OptionError, LimitError), match=words):
        solve(MASTERMIND, **options)


def test_every_way_to_name_an_opponent(cli, tmp_path):
    for format in "json", "knuth":
        cli("solve", "--strategy", "knuth", "--format", format, "-o", tmp_path / format)
    for against in "1,6,62,533,694", "[1, 6, 62, 533, 694]", "knuth", *tmp_path.iterdir():
        answer = cli("solve", "--objective", "duel", "--against", against, "--json").json
        assert answer["win_rate"] == pytest.approx(0.5609550040009145, abs=1e-12)
    shipped, optimal = (
        cli("solve", "--game", "classic", "--objective", "duel", "--against", name, "--json").json
        for name in ("mastermind", "optimal")
    )
    assert shipped["win_rate"] == optimal["win_rate"] >= 0.5
    assert "a histogram such as" in cli("solve", "--objective", "duel", "--against", "nobody").err


def test_the_command(cli, tmp_path):
    outcome = cli("solve", "--prices", "0.5,2,4.5,8,12.5,18,24.5", "-o", tmp_path / "tree")
    assert "Cost         12,463.5" in outcome.out
    assert json.loads((tmp_path / "tree").read_text())["made_by"]["prices"][:2] == [0.5, 2]
    assert cli("solve", "--prices", "1,2,3").status == 1
    assert "as in 1,4,9,16" in cli("solve", "--prices", "1,,x").err


def test_an_optimal_opponent_keeps_to_the_limits(cli, monkeypatch):
    duel = "--objective", "duel", "--against", "optimal"
    monkeypatch.setattr("pegwise.match.duels.SECONDS", 0.1)
    for command in ["solve", "--time-limit", 0.1], ["play"]:
        outcome = cli(*command, "--pegs", 5, "--colors", 6, "--repeats", "any", *duel)
        assert (outcome.status, outcome.out) == (2, "") and "in the time" in outcome.err
    small = "solve", "--pegs", 3, "--colors", 4, *duel, "--json"
    assert cli(*small, "--time-limit", 600).json["win_rate"] == cli(*small).json["win_rate"]
    assert "above 0, not -4" in cli(*small, "--time-limit", -4).err
