"""`solve` with a total to be below, and with a tree to begin from."""

from dataclasses import replace

import pytest
import reference
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from questions import questions, solved

from pegwise import (
    Node,
    OptionError,
    Rules,
    StrategyError,
    Transcript,
    save_strategy,
    shipped_strategy,
    solve,
    verify,
)
from pegwise.solving import anytime, schedule

MASTERMIND = Rules.preset("mastermind")
OPTIMAL = shipped_strategy("mastermind")
KNUTH = solve(MASTERMIND, strategy="knuth").strategy


@pytest.fixture
def no_proof(monkeypatch):
    monkeypatch.setattr(anytime.Anytime, "_prove_for", lambda *_: None)
    monkeypatch.setattr("pegwise.solving.widening.MAX_BREADTH", 1)


def small_question(monkeypatch, data, kind):
    """Rules and a question for brute force, with the schedule sent down one of its paths."""
    rules = data.draw(reference.small_rules(130, kind=kind))
    question = data.draw(questions(rules, 1, {"black": 16, "total": 10}.get(rules.feedback, 24)))
    least_listed, seconds = data.draw(st.sampled_from([(3, 600), (5, 0), (160, 600)]))
    monkeypatch.setattr(schedule, "_least_listed", lambda _: least_listed)
    monkeypatch.setattr(schedule, "DEAR_SECONDS", seconds)
    return rules, question


@reference.each_kind
@settings(max_examples=15)
@given(data=st.data())
def test_below_against_trying_every_tree(monkeypatch, kind, data):
    rules, question = small_question(monkeypatch, data, kind)
    question["objective"] = "average"
    [least] = reference.optimum(rules, **question) or [None]
    below = max(1, (least or 50) + data.draw(st.integers(-3, 4)))
    found = solved(rules, question, below=below, threads=2)
    assert found.proven
    if least and least < below:
        assert found.total == least
    else:
        assert found.feasible is False
        assert below <= found.lower_bound <= (least or 10**6)


@reference.each_kind
@settings(max_examples=15)
@given(data=st.data())
def test_a_start_against_trying_every_tree(monkeypatch, kind, data):
    rules, question = small_question(monkeypatch, data, kind)
    one_step = {"objective": "average", "max_guesses": None, "strategy": "first"}
    start = solved(rules, question | one_step)
    assume(start.feasible)
    if start.worst > (question["max_guesses"] or 100):
        with pytest.raises(StrategyError, match="takes up to"):
            solved(rules, question, start=start.strategy)
        return
    found = solved(rules, question, start=start.strategy, threads=2)
    assert found.proven and verify(found.strategy).total == found.total
    assert reference.rating(found, question["objective"]) == reference.optimum(rules, **question)


@pytest.mark.parametrize(
    ("below", "start", "total"),
    [
        (5625, None, None),
        (5626, None, 5625),
        (10**30, None, 5625),
        (1, None, None),
        (5625, OPTIMAL, None),
        (5626, OPTIMAL, 5625),
        (5700, KNUTH, 5625),
        (9999, KNUTH, 5625),
    ],
    ids=lambda value: "a tree" if hasattr(value, "tree") else value,
)
@pytest.mark.parametrize("time_limit", [None, 600])
def test_mastermind(below, start, total, time_limit):
    found = solve(MASTERMIND, below=below, start=start, time_limit=time_limit)
    assert (found.total, found.feasible, found.proven) == (total, bool(total), True)
    assert min(below, 5625) <= found.lower_bound <= 5625


def test_a_start_that_nothing_beats_is_the_result_and_saves_work():
    crush = shipped_strategy("mastermind", "crush")
    assert solve(MASTERMIND, objective="crush", start=crush).strategy == crush
    seven = solve(Rules(4, 7), threads=1)
    again = solve(Rules(4, 7), threads=1, start=seven.strategy)
    assert again.strategy == seven.strategy and 0 < again.nodes < seven.nodes


def test_threads_and_cuts_never_change_the_tree_from_a_start(monkeypatch):
    start = solve(MASTERMIND, strategy="larmouth").strategy
    alone = solve(MASTERMIND, start=start, threads=1)
    assert solve(MASTERMIND, start=start, threads=5).strategy == alone.strategy
    monkeypatch.setattr(schedule, "DEAR_SECONDS", 0)
    assert solve(MASTERMIND, start=start, threads=3).strategy == alone.strategy


def test_a_start_for_the_whole_game_serves_a_position_that_it_leads_to():
    after = "1122 0 1"
    found = solve(MASTERMIND, after=after, start=KNUTH)
    assert found.total == solve(MASTERMIND, after=after).total


def test_time_that_runs_out_proves_nothing_of_a_start(no_proof):
    found = solve(MASTERMIND, start=OPTIMAL, time_limit=600)
    assert (found.strategy, found.proven) == (OPTIMAL, False)
    assert solve(MASTERMIND, time_limit=600).total > 5625


def test_time_that_runs_out_leaves_below_undecided(no_proof, cli):
    outcome = cli("solve", "--below", 5626, "--time-limit", 600, "--json")
    assert (outcome.status, outcome.json["feasible"], outcome.json["proven"]) == (3, None, False)
    assert "no total below 5,626" in cli("solve", "--below", 5626, "--time-limit", 600).out
    assert 5625 < solve(MASTERMIND, below=6000, time_limit=600).total < 6000


def test_one_checkpoint_serves_any_ceiling_and_any_start(tmp_path):
    path = tmp_path / "search.db"
    assert solve(MASTERMIND, below=5600, checkpoint=path).feasible is False
    assert solve(MASTERMIND, below=5600, checkpoint=path).nodes == 0
    assert solve(MASTERMIND, start=OPTIMAL, checkpoint=path).total == 5625
    assert solve(MASTERMIND, start=OPTIMAL, checkpoint=path).nodes == 0
    assert solve(MASTERMIND, checkpoint=path).strategy == solve(MASTERMIND).strategy
    assert solve(MASTERMIND, below=5625, checkpoint=path).feasible is False
    assert solve(MASTERMIND, start=KNUTH, checkpoint=path).total == 5625


@pytest.mark.parametrize("options", [{}, {"max_guesses": 4}, {"after": "1122 0 1"}])
def test_a_certificate_proves_that_none_is_below(tmp_path, options):
    below = 1100 if "after" in options else 5600
    assert not solve(MASTERMIND, below=below, certificate=tmp_path / "proof", **options).feasible
    checked = verify(certificate=tmp_path / "proof")
    assert (checked.valid, checked.lower_bound) == (True, below)


BROKEN = replace(KNUTH, tree=Node("1122", {(0, 0): KNUTH.tree.next[0, 0]}))
WORDS = Rules.preset("words")


@pytest.mark.parametrize(
    ("rules", "options", "error", "cause"),
    [
        (MASTERMIND, {"below": 0}, OptionError, "from 1 up"),
        (MASTERMIND, {"below": 5625.5}, OptionError, "whole number"),
        (MASTERMIND, {"below": 6000, "objective": "worst"}, OptionError, "only the least total"),
        (MASTERMIND, {"below": 6000, "objective": "crush"}, OptionError, "only the least total"),
        (MASTERMIND, {"below": 6000, "prices": [1, 4, 9]}, OptionError, "only the least total"),
        (
            MASTERMIND,
            {"below": 6000, "objective": "duel", "against": KNUTH},
            OptionError,
            "only the least total",
        ),
        (MASTERMIND, {"below": 6000, "strategy": "knuth"}, OptionError, "one-step"),
        (Rules.preset("wordle"), {"below": 6000}, OptionError, "weights"),
        (Rules.preset("wordle"), {"start": KNUTH}, OptionError, "weights"),
        (MASTERMIND, {"start": KNUTH, "strategy": "knuth"}, OptionError, "one-step"),
        (MASTERMIND, {"start": "mastermind"}, StrategyError, "Give a Strategy"),
        (Rules(4, 7), {"start": KNUTH}, StrategyError, "other rules"),
        (MASTERMIND, {"start": BROKEN}, StrategyError, "fails"),
        (MASTERMIND, {"start": OPTIMAL, "max_guesses": 5}, StrategyError, "up to 6 guesses"),
        (MASTERMIND, {"start": KNUTH, "prices": [1, 2, 3, 4]}, StrategyError, "only 4 guesses"),
        (MASTERMIND, {"start": KNUTH, "first": "1123"}, StrategyError, "'1122'"),
        (MASTERMIND, {"start": KNUTH, "consistent": True}, StrategyError, "cannot be the secret"),
        (MASTERMIND, {"start": KNUTH, "after": "1123 0 0"}, StrategyError, "turn 1"),
        (
            MASTERMIND,
            {"start": replace(KNUTH, after=Transcript(MASTERMIND, [("1111", 0, 0)]).turns)},
            StrategyError,
            "other turns",
        ),
        (replace(WORDS, hard=True), {"start": shipped_strategy("words")}, StrategyError, "hard"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(rules, options, error, cause):
    with pytest.raises(error, match=cause):
        solve(rules, **options)


def test_the_command(cli, tmp_path):
    none = cli("solve", "--below", 5625, "--output", tmp_path / "none")
    assert (none.status, "No strategy has a total below 5,625: proven" in none.out) == (1, True)
    assert not (tmp_path / "none").exists()
    save_strategy(KNUTH, tmp_path / "json")
    assert cli("solve", "--start", "mastermind", "--max-guesses", 5).status == 2
    assert cli("solve", "--start", "mastermind", "--objective", "worst").status == 0
    assert "--start" in cli("solve", "--start", tmp_path / "json", "-o", tmp_path / "json").err
    assert "Leave out --below" in cli("solve", "--below", 6000, "--objective", "worst").err


@pytest.mark.parametrize("format", ["json", "knuth", "braces", "paths", "csv", "outline"])
def test_a_file_is_for_the_whole_game_or_for_the_position(cli, tmp_path, format, no_proof):
    after, whole, part = "1123 0 1", tmp_path / "whole", tmp_path / "part"
    best = solve(MASTERMIND, after=after)
    save_strategy(OPTIMAL, whole, format=format)
    save_strategy(best.strategy, part, format=format)
    unaided = "solve", "--json", "--time-limit", 600
    assert cli(*unaided, "--start", whole).json["total"] == 5625
    assert cli(*unaided, "--after", after).json["total"] > best.total
    for path in whole, part:
        outcome = cli(*unaided, "--after", after, "--start", path)
        assert (outcome.json["total"], outcome.err) == (best.total, "")
    assert "does not lead" in cli("solve", "--after", "1234 0 1", "--start", whole).err


def test_a_preset_gives_its_tree_for_the_opening_that_was_played(cli):
    for after, total in ("11234 0 4", 2034), ("11223 0 4", 710):
        outcome = cli("solve", "--game", "super", "--after", after, "--start", "super", "--json")
        assert outcome.json["total"] == total
