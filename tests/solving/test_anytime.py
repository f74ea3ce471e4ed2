import itertools
import signal
import time
import warnings
from types import SimpleNamespace

import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from terminal import Terminal

from pegwise import (
    LimitError,
    OptionError,
    Rules,
    SolveInterrupted,
    Transcript,
    load_strategy,
    solve,
    verify,
)
from pegwise.engine import reply_tables
from pegwise.engine.packed_trees import PackedTree
from pegwise.platform.signals import STOP_SIGNALS
from pegwise.position import Position
from pegwise.solving import anytime, optimal, proof, proof_limits, widening

MASTERMIND = Rules.preset("mastermind")
LONG = 10_000
ENDLESS = "solve", "--pegs", "5", "--colors", "7", "--time-limit", "inf"


@pytest.fixture
def no_proof(monkeypatch):
    """Widening then runs to its greatest breadth, and ends whatever the clock says."""
    monkeypatch.setattr(reply_tables, "MAX_GUESSES", 0)
    warnings.filterwarnings("ignore", "The lower bound will be weak")
    monkeypatch.setattr(widening, "MAX_BREADTH", 8)


@pytest.fixture
def fake_clock(monkeypatch):
    """A second passes at each look at the clock, so a search can be cut off at any stage."""
    for module in ("solving.anytime", "solving.solve"):
        monkeypatch.setattr(f"pegwise.{module}.time", clock := SimpleNamespace())
        clock.monotonic = itertools.count().__next__
    monkeypatch.setattr("pegwise.engine.thread_pool.TICK_SECONDS", 0.0005)


@pytest.mark.sanitized
@reference.each_kind
@settings(max_examples=15)
@given(data=st.data())
def test_widening_gives_true_trees_and_bounds(no_proof, kind, data):
    rules = data.draw(reference.small_rules(260, kind=kind))
    after = data.draw(reference.true_turns(rules, 1))
    options = {
        "after": Transcript(rules, after),
        "consistent": data.draw(st.booleans()),
        "first": data.draw(
            st.none() | st.sampled_from(reference.remaining(rules, after, goes_on=True))
        ),
    }
    objective = data.draw(st.sampled_from(["average", "worst", "crush"]))
    found = solve(rules, time_limit=LONG, threads=3, objective=objective, **options)
    greedy = solve(rules, strategy="larmouth", **options)
    assert verify(found.strategy).histogram == found.histogram
    assert reference.rating(found, objective) <= reference.rating(greedy, objective)
    assert found.lower_bound <= found.total
    assert not found.proven or found.total == found.lower_bound
    assert options["first"] in (None, found.first_guess)
    for secret in reference.remaining(rules, after, goes_on=True) if options["consistent"] else ():
        guesses = reference.play(found.strategy, secret)
        turns = [*after, *(reference.turn(secret, guess, rules.feedback) for guess in guesses)]
        assert all(
            reference.agrees(g, turns[: len(after) + n], rules.feedback)
            for n, g in enumerate(guesses)
        )


@pytest.mark.parametrize(
    "options", [{}, {"objective": "worst"}, {"objective": "crush"}, {"max_guesses": 5}]
)
def test_widening_beats_one_step_on_any_number_of_threads(no_proof, options):
    found = solve(MASTERMIND, time_limit=LONG, threads=1, **options)
    assert found.total < (5801 if options else 5719)  # Knuth's rule; Larmouth's
    assert found.worst == 5 or not options
    assert solve(MASTERMIND, time_limit=LONG, threads=4, **options).strategy == found.strategy


def test_codes_too_long_for_the_exact_search(monkeypatch):
    monkeypatch.setattr(widening, "MAX_BREADTH", 2)
    monkeypatch.setattr(widening, "_SLOW_TO_RANK", 0)
    with pytest.warns(RuntimeWarning, match="limited to 8 pegs"):
        found = solve(Rules(10, 2), time_limit=LONG)
    assert verify(found.strategy).total == found.total
    assert found.total < solve(Rules(10, 2), strategy="larmouth").total


@pytest.mark.parametrize("is_hopeful", [True, False])
@pytest.mark.parametrize(
    "options", [{}, {"objective": "worst"}, {"objective": "crush"}, {"max_guesses": 4}]
)
def test_with_enough_time_it_is_the_same_proof(monkeypatch, is_hopeful, options):
    monkeypatch.setattr(proof_limits, "expected_seconds", lambda *_: 0 if is_hopeful else 1e9)
    monkeypatch.setattr(anytime, "_LEAST_TURN_SECONDS", 0.01)
    monkeypatch.setattr("pegwise.engine.thread_pool.TICK_SECONDS", 0.005)
    found, proved = (solve(MASTERMIND, time_limit=limit, **options) for limit in (LONG, None))
    assert (found, found.strategy) == (proved, proved.strategy)


@pytest.mark.parametrize("looks", [1, 20, 60, 150, 400])
@pytest.mark.parametrize("is_hopeful", [True, False])
@pytest.mark.parametrize(("objective", "optimum"), [("average", 11228), ("crush", 11302)])
def test_whenever_it_stops_the_answer_is_true(
    fake_clock, monkeypatch, looks, is_hopeful, objective, optimum
):
    monkeypatch.setattr(proof_limits, "expected_seconds", lambda *_: 0 if is_hopeful else 1e9)
    found = solve(Rules(4, 7), objective=objective, time_limit=looks)
    assert verify(found.strategy).total == found.total
    assert found.lower_bound <= min(optimum, found.total)
    assert found.total == optimum or not found.proven


def test_a_limit_that_is_neither_met_nor_ruled_out(cli, no_proof):
    outcome = cli("solve", "--max-guesses", 4, "--time-limit", LONG, "--json")
    assert (outcome.status, outcome.json["feasible"], outcome.json["proven"]) == (3, None, False)
    assert "Undecided" in cli("solve", "--max-guesses", 4, "--time-limit", LONG).out


def test_an_interruption_holds_the_best_tree():
    def interrupt(progress):
        if progress.best_total:
            raise KeyboardInterrupt

    with pytest.raises(SolveInterrupted) as caught:
        solve(Rules(5, 6), time_limit=LONG, progress=interrupt)
    assert verify(caught.value.solution.strategy).total >= 36721


@pytest.mark.parametrize("objective", ["worst", "crush"])
def test_the_bound_fits_the_tree_reported_and_not_one_yet_to_be_built(monkeypatch, objective):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(proof.Proof, "tree", interrupt)
    with pytest.raises(SolveInterrupted) as caught:
        solve(Rules(4, 6, repeats="none"), objective=objective, time_limit=LONG)
    assert caught.value.solution.lower_bound <= 1446  # the least total, which has a longer game


@pytest.mark.filterwarnings("ignore:The lower bound will be weak")
def test_counting_alone_can_prove():
    too_few = solve(Rules(9, 2), max_guesses=2, time_limit=LONG)
    assert (too_few.feasible, too_few.proven) == (False, True)
    assert solve(Rules(9, 2), after="111111111 0 0", time_limit=LONG).proven


@pytest.mark.parametrize("stop", STOP_SIGNALS)
def test_a_stop_waits_for_the_save(cli, tmp_path, monkeypatch, stop):
    monkeypatch.setattr("os.fsync", lambda _: signal.raise_signal(stop))
    cli("solve", "--colors", 5, "--time-limit", LONG, "-o", tmp_path / "tree")
    assert verify(load_strategy(tmp_path / "tree")).total == 2463


@pytest.mark.parametrize("stop", STOP_SIGNALS)
def test_a_stop_saves_the_best_tree(tmp_path, stop):
    with Terminal(*ENDLESS, "-o", str(tmp_path / "tree")) as terminal:
        terminal.expect(r"best [\d,]+, lower bound [\d,]+")
        terminal.process.send_signal(stop)
        assert terminal.finish() == 128 + stop
        assert f"{verify(load_strategy(tmp_path / 'tree')).total:,} guesses" in terminal.text


def test_a_closed_terminal_and_a_hail_of_signals(tmp_path):
    with Terminal(*ENDLESS, "-o", str(tmp_path / "tree")) as terminal:
        terminal.expect(r"best [\d,]+, lower bound [\d,]+")
        terminal.hang_up()
        while terminal.process.poll() is None:
            terminal.process.send_signal(signal.SIGHUP)
            time.sleep(0.001)
    assert verify(load_strategy(tmp_path / "tree")).valid


def test_a_perfect_tree_is_replayed_before_it_is_called_proven(no_proof, monkeypatch):
    assert solve(Rules(1, 3), time_limit=LONG).proven
    claim = PackedTree(bytes([0, 0, 0, 0]), (1, 1, 1))  # one node, said to find three secrets
    monkeypatch.setattr(widening.Widening, "tree", claim)
    with pytest.raises(AssertionError, match="claims"):
        solve(Rules(1, 3), time_limit=LONG)


def test_a_large_game_starts_with_a_quick_tree(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(widening, "_SLOW_TO_RANK", 0)
    monkeypatch.setattr(anytime.Anytime, "_prove_for", interrupt)
    with pytest.raises(SolveInterrupted) as caught:
        solve(MASTERMIND, time_limit=LONG)
    # Between the strategies "larmouth", which comes next, and "first".
    assert 5719 < verify(caught.value.solution.strategy).total == caught.value.solution.total < 7471


def test_running_out_of_memory_does_not_cost_the_best_tree(cli, tmp_path, monkeypatch):
    def fail(*_):
        raise MemoryError

    monkeypatch.setattr(reply_tables, "build_table", fail)
    outcome = cli("solve", "--time-limit", LONG, "-o", tmp_path / "tree")
    assert (outcome.status, "out of memory" in outcome.err) == (2, True)
    assert verify(load_strategy(tmp_path / "tree")).valid


@pytest.mark.parametrize("memory", ["61M", "64M", "100M"])
def test_a_time_limit_keeps_a_proof_that_fits_the_memory(cli, memory):
    outcome = cli("solve", "--memory", memory, "--threads", 2, "--time-limit", LONG, "--json")
    assert (outcome.json["total"], outcome.json["proven"], outcome.err) == (5625, True, "")


def test_widening_takes_no_memory_that_the_proof_needs():
    rules = Rules(4, 7, feedback="positions")
    least = proof_limits.memory_needed(Position(rules), 1)
    assert solve(rules, threads=1, memory=least, time_limit=LONG).proven
    with pytest.raises(LimitError, match="memory"):
        solve(rules, threads=1, memory=least - 1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--game words --memory 64M", "and the limit is 64 MB. Raise --memory."),
        ("--memory 64M --threads 40", "Or use --threads 15."),
        ("--pegs 9 --colors 2", "limited to 8 pegs"),
        ("--pegs 7 --colors 4 --feedback positions", "256 different replies"),
    ],
)
def test_a_proof_that_is_not_attempted_says_why(cli, monkeypatch, options, cause):
    monkeypatch.setattr(widening, "MAX_BREADTH", 1)
    outcome = cli("solve", *options.split(), "--time-limit", LONG, "--json")
    note = " ".join(outcome.err.split())
    assert (outcome.status, outcome.json["proven"]) == (0, False)
    assert note.count("the proof is not attempted") == 1
    assert cause in note
    assert "--time-limit" not in note


def test_a_long_proof_says_so(cli, monkeypatch):
    monkeypatch.setattr(optimal, "FORECAST_AFTER_SECONDS", 0)
    monkeypatch.setattr("pegwise.engine.thread_pool.TICK_SECONDS", 0.002)
    assert not cli("solve", "--colors", 7).err
    monkeypatch.setattr(optimal, "LONG_SECONDS", 0)
    assert cli("solve", "--colors", 7).err.count("--time-limit") == 1


@pytest.mark.parametrize(
    ("rules", "options", "error", "cause"),
    [
        (MASTERMIND, {"time_limit": 0}, OptionError, "above 0"),
        (MASTERMIND, {"time_limit": float("nan")}, OptionError, "above 0"),
        (MASTERMIND, {"time_limit": 1, "strategy": "knuth"}, OptionError, "optimal"),
        (MASTERMIND, {"time_limit": 1, "memory": "1M"}, LimitError, "memory"),
        (Rules(9, 9), {"time_limit": 1}, LimitError, "1,000,000"),
    ],
)
def test_refusals(rules, options, error, cause):
    with pytest.raises(error, match=cause):
        solve(rules, **options)
