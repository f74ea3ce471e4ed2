"""Whatever `solve` proves, the checker accepts its certificate."""

import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest
import reference
from certificate_text import opened
from hypothesis import given, settings
from hypothesis import strategies as st
from questions import questions, solved
from search_paths import each_path

from pegwise import (
    FileError,
    LimitError,
    OptionError,
    Rules,
    SolveInterrupted,
    Transcript,
    solve,
    verify,
)
from pegwise.solving import anytime, proof_limits

MASTERMIND = Rules.preset("mastermind")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "proof"


def certified(solution, path):
    result = verify(solution.strategy, certificate=path)
    assert result.valid, result.reason
    assert result.optimal is (True if solution.feasible else None)
    return result


@pytest.mark.sanitized
@reference.each_kind
@settings(max_examples=12)
@given(data=st.data())
def test_any_question(path, kind, data):
    rules = data.draw(reference.small_rules(130, kind=kind))
    question = data.draw(questions(rules, 1, 130))
    solution = solved(rules, question, certificate=path)
    assert certified(solution, path).lower_bound == solution.total


@pytest.mark.parametrize(
    "rules",
    [
        Rules(3, 5, blank="_"),
        Rules(3, "102345", repeats="none", leading_zero="none"),
        Rules(3, "01234", feedback="black", leading_zero="none", blank="_"),
        Rules(3, 4, feedback="total", blank="_"),
        Rules(2, 9, feedback="positions"),
        Rules(
            3,
            6,
            guesses=reference.codes(Rules(3, 6))[::2],
            secrets=reference.codes(Rules(3, 6))[::3],
        ),
    ],
    ids=str,
)
def test_every_path_of_the_search(rules, path, monkeypatch):
    for _ in each_path(monkeypatch, rules):
        certified(solve(rules, certificate=path), path)
    assert any(line.startswith("use") for line in opened(path)[1])


@pytest.mark.parametrize(
    ("options", "theorem"),
    [
        ({}, "No strategy has a total below 5,625."),
        (
            {"after": "1111 0 0", "max_guesses": 5},
            "After 1111 0 0, there is no strategy that finds every secret within 5 guesses.",
        ),
        (
            {"first": "1123", "consistent": True, "max_guesses": 4},
            "There is no strategy that plays 1123 first, guesses only candidates and finds every "
            "secret within 4 guesses.",
        ),
        ({"max_guesses": 4}, "There is no strategy that finds every secret within 4 guesses."),
        (
            {"objective": "worst"},
            "No strategy has a worst case below 5. With that worst case, none has a total below "
            "5,626.",
        ),
        (
            {"objective": "crush"},
            "No strategy has a worst case below 5. With that worst case, none has fewer than 539 "
            "games so long. With both, none has a total below 5,627.",
        ),
        (
            {"consistent": True, "max_guesses": 10**6},
            "No strategy that guesses only candidates has a total below 5,660.",
        ),
        (
            {"prices": [1, 4, 9, 16, 25, 36, 49]},
            "No strategy that finds every secret within 7 guesses costs less than 24,927 at the "
            "prices 1,4,9,16,25,36,49.",
        ),
    ],
    ids=str,
)
def test_mastermind(options, theorem, path):
    assert certified(solve(MASTERMIND, certificate=path, **options), path).theorem == theorem


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        (Rules(4, 4, feedback="total"), {"objective": "crush"}),
        (Rules(4, 4, feedback="black"), {"consistent": True}),
        (Rules(6, 2, feedback="positions"), {}),
        (Rules(12, "01", secrets=[f"{n * n:012b}" for n in range(60)], guesses=["0" * 12]), {}),
        (MASTERMIND, {"after": "1111 1 0", "first": "1111"}),  # which tells nothing
        (MASTERMIND, {"after": "1122 1 ?; 1345 1 1", "objective": "crush"}),
        (MASTERMIND, {"after": "1122 0 0", "max_guesses": 1}),
        (MASTERMIND, {"after": "1122 0 0; 1122 1 0"}),
        (MASTERMIND, {"after": "1122 0 0", "prices": [1]}),
    ],
    ids=str,
)
def test_corners(rules, options, path):
    certified(solve(rules, certificate=path, **options), path)


@settings(max_examples=20)
@given(data=st.data())
def test_prices_and_duels(path, data):
    rules = data.draw(reference.small_rules(80))
    after = Transcript(rules, data.draw(reference.true_turns(rules, 1)))
    numbers = data.draw(st.lists(st.integers(0, 9), min_size=3, max_size=9).filter(any))
    prices = [Fraction(2 * number, 3) for number in sorted(numbers)]
    priced = solve(rules, after=after, prices=prices, certificate=path)
    result = certified(priced, path)
    assert result.lower_bound == result.cost == priced.cost
    duel = solve(rules, after=after, objective="duel", against=numbers, certificate=path)
    result = certified(duel, path)
    assert result.win_rate == duel.win_rate and "within 100 guesses" in result.theorem
    assert f"{duel.win_rate:.4%}" in result.theorem and result.terms["against"] == numbers


def test_a_symbol_may_be_the_word_and(path):
    rules, terms = Rules(3, "or,and"), {"consistent": True, "max_guesses": 9}
    solution = solve(rules, first="or and or", certificate=path, **terms)
    assert "plays or and or first, guesses only candidates and" in certified(solution, path).theorem


def test_lemmas_that_the_index_has_lost_are_proved_again(path, monkeypatch):
    solve(Rules(4, 5), certificate=path)
    usual = len(opened(path)[1])
    monkeypatch.setattr(proof_limits, "memo_size", lambda *_: 0)
    certified(solve(Rules(4, 5), certificate=path), path)
    assert len(opened(path)[1]) > usual


def test_the_file_does_not_depend_on_how_the_answer_was_found(path, tmp_path):
    solve(Rules(4, 5), threads=1, certificate=path)
    first = path.read_bytes()
    checkpoint = tmp_path / "checkpoint"
    for options in {"threads": 3}, {"time_limit": 600}, *[{"checkpoint": checkpoint}] * 2:
        solve(Rules(4, 5), certificate=path, **options)
        assert path.read_bytes() == first


@pytest.mark.parametrize(
    "options",
    [{}, {"objective": "worst"}, {"objective": "crush"}, {"prices": [1, 2, 4, 8, 16, 32, 64]}],
    ids=str,
)
def test_time_that_runs_out_leaves_a_proof_of_the_bound(options, path, monkeypatch):
    def prove_a_little(search, _):
        if search._best:
            optimiser = search._optimiser
            if "objective" in options:
                del optimiser._untried[:4]  # four guesses cannot do, as is proved above
            proof = optimiser.proof_under(optimiser._untried[0])
            proof.search(proof.schedule.root.bound + 30)
            raise anytime._OutOfTime

    monkeypatch.setattr(anytime.Anytime, "_prove_for", prove_a_little)
    found = solve(MASTERMIND, time_limit=600, certificate=path, **options)
    result = verify(found.strategy, certificate=path)
    assert result.valid and not found.proven and result.optimal is False
    assert any(line.startswith("guess") for line in opened(path)[1])
    if not options:
        assert result.lower_bound == found.lower_bound
    if "objective" in options:
        assert "worst case below 5" in result.theorem


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"objective": "worst"}, "below 4. With that worst case, none has a total below 4,986."),
        ({"objective": "crush"}, "below 4. With that worst case, none has fewer than 1,113 games"),
        ({"prices": [1, 1, 1, 2, 2, 2, 2]}, "costs less than 2,409"),
    ],
    ids=str,
)
def test_with_no_time_the_bound_is_that_of_counting(options, words, path, monkeypatch):
    def give_up(search, _):
        if search._best:
            raise anytime._OutOfTime

    monkeypatch.setattr(anytime.Anytime, "_prove_for", give_up)
    solve(MASTERMIND, time_limit=600, certificate=path, **options)
    assert words in verify(certificate=path).theorem


@pytest.mark.parametrize(
    ("trouble", "raised"), [(KeyboardInterrupt, SolveInterrupted), (OSError, FileError)]
)
def test_a_stop_keeps_the_tree_and_the_earlier_file(trouble, raised, path, monkeypatch):
    def stop(_):
        if len(list(path.parent.iterdir())) > 1:  # the draft is there
            raise trouble

    path.write_text("earlier")
    monkeypatch.setattr("pegwise.engine.thread_pool.TICK_SECONDS", 0)
    with pytest.raises(raised) as caught:
        solve(MASTERMIND, certificate=path, progress=stop)
    assert caught.value.solution.proven and caught.value.solution.total == 5625
    assert path.read_text() == "earlier" and list(path.parent.iterdir()) == [path]


def test_what_is_refused_before_the_search(path):
    huge = Rules(5, 9)
    with pytest.raises(OptionError, match="Only the optimal"):
        solve(huge, strategy="knuth", certificate=path)
    with pytest.raises(OptionError, match="overwrite"):
        solve(huge, checkpoint=path, certificate=path)
    with pytest.raises(FileError, match="folder does not exist"):
        solve(huge, certificate=path / "inner")
    with pytest.raises(LimitError, match="65,535") as refusal:
        solve(Rules(6, 8), time_limit=600, certificate=path)
    assert "time_limit" not in str(refusal.value)
    with pytest.raises(LimitError, match="memory"):
        solve(Rules(5, 8, feedback="black"), time_limit=600, memory="500M", certificate=path)
    assert not path.exists()


def test_a_stored_certificate_is_checked_without_the_engine():
    stored = Path(__file__).parents[1] / "data" / "certificate_version_1.gz"
    script = (
        "import sys; sys.modules['pegwise._native'] = sys.modules['pegwise.engine'] = None;"
        "import pegwise; print(pegwise.verify(certificate=sys.argv[1]).theorem)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, stored], text=True) == (
        "No strategy has a worst case below 5. With that worst case and only one game so long, "
        "none has a total below 453.\n"
    )
