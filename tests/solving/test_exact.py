import csv
import itertools
import random
import shlex
from pathlib import Path

import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from questions import OBJECTIVES, questions, solved
from search_paths import each_path

from pegwise import CodeError, LimitError, OptionError, Rules, solve
from pegwise.position import Position
from pegwise.solving import proof_limits, schedule
from pegwise.solving.counting import longest_game

MASTERMIND = Rules.preset("mastermind")
with (Path(__file__).parents[1] / "data" / "known_optima.csv").open() as table:
    KNOWN = list(csv.DictReader(table))


def assert_optimal(rules, question, solution, optimum):
    assert reference.rating(solution, question["objective"]) == optimum
    if solution.feasible:
        secrets = reference.remaining(rules, question["after"], goes_on=True)
        games = {secret: reference.play(solution.strategy, secret) for secret in secrets}
        assert sum(len(question["after"]) + len(g) for g in games.values()) == solution.total
        assert question["first"] in (None, solution.first_guess)
        for secret, guesses in games.items() if question["consistent"] else ():
            turns = [reference.turn(secret, guess, rules.feedback) for guess in guesses]
            assert all(
                reference.agrees(guess, turns[:at], rules.feedback)
                for at, guess in enumerate(guesses)
            )


@pytest.mark.sanitized
@reference.each_kind
@settings(max_examples=30)
@given(data=st.data())
def test_against_trying_every_tree(each_kernels, monkeypatch, kind, data):
    rules = data.draw(reference.small_rules(130, kind=kind))
    question = data.draw(questions(rules, 1, {"black": 16, "total": 10}.get(rules.feedback, 24)))
    optimum = reference.optimum(rules, **question)
    for _ in each_kernels():
        for _ in each_path(monkeypatch, rules):
            assert_optimal(rules, question, solved(rules, question), optimum)


@pytest.mark.sanitized
@pytest.mark.parametrize("objective", OBJECTIVES)
@pytest.mark.parametrize(
    "rules",
    [
        Rules(2, 6, blank="_"),
        Rules(3, 3, blank="_"),
        Rules(3, "0123", blank="_", repeats="none", leading_zero="none"),
        Rules(5, 2),
        Rules(2, 6, feedback="positions"),
        Rules(3, 3, feedback="black"),
    ],
    ids=str,
)
def test_every_path_on_whole_games(monkeypatch, rules, objective):
    question = {"objective": objective, "consistent": False, "first": None, "after": []}
    optimum, nodes = reference.optimum(rules, **question), set()
    for _ in each_path(monkeypatch, rules):
        solution = solved(rules, question, threads=1)
        assert_optimal(rules, question, solution, optimum)
        nodes.add(solution.nodes)
    assert len(nodes) > 2, "the thresholds no longer change the search"


@pytest.mark.sanitized
@pytest.mark.parametrize("objective", OBJECTIVES)
def test_thresholds_never_change_a_cost(monkeypatch, objective):
    rules = Rules(3, 6, blank="_")
    solutions = [solve(rules, objective=objective) for _ in each_path(monkeypatch, rules)]
    assert len({reference.rating(solution, objective) for solution in solutions}) == 1


@pytest.mark.sanitized
@pytest.mark.parametrize("feedback", reference.FEEDBACKS)
def test_symmetric_secrets_with_guesses_that_no_relabelling_preserves(monkeypatch, feedback):
    """Each probe helps some parts and not their mirror images, so no part may stand for another."""
    secrets = [lead + symbol * 2 for lead in "12" for symbol in "3456789"]
    totals = set()
    for seed in range(6):
        probes = random.Random(seed).sample(reference.codes(Rules(3, 9, repeats="none")), seed + 1)
        rules = Rules(3, 9, feedback=feedback, secrets=secrets, guesses=probes)
        [total] = reference.optimum(rules)
        assert {solve(rules).total for _ in each_path(monkeypatch, rules)} == {total}
        totals.add(total)
    assert len(totals) > 1, "the probes no longer matter"


@pytest.mark.sanitized
@pytest.mark.parametrize("feedback", reference.FEEDBACKS)
@pytest.mark.parametrize("pegs", [6, 9, 17, 31])
def test_lists_of_long_codes(each_kernels, feedback, pegs):
    rng = random.Random(pegs)
    stem = rng.choices("ABC", k=pegs)
    codes = sorted(
        {
            "".join(rng.choice("ABCD") if rng.random() < 2 / pegs else s for s in stem)
            for _ in range(30)
        }
    )
    secrets = codes[::2]
    rules = Rules(pegs, "ABCD", feedback=feedback, secrets=secrets, guesses=codes)
    [total] = reference.optimum(rules)
    for _ in each_kernels():
        assert solve(rules).total == total


@pytest.mark.parametrize(
    ("feedback", "pegs", "symbols"),
    [("black-white", 4, 4), ("black", 3, 5), ("black", 5, 3), ("total", 3, 5), ("positions", 4, 5)],
)
def test_symmetry_changes_no_total_of_games_too_large_for_brute_force(feedback, pegs, symbols):
    rules = Rules(pegs, symbols, feedback=feedback)
    codes = reference.codes(rules)
    # With a symbol to spare, the same codes are a list, which turns symmetry off.
    listed = Rules(pegs, symbols + 1, feedback=feedback, secrets=codes, guesses=codes)
    assert solve(listed).total == solve(rules).total


def test_too_many_replies_to_one_guess():
    rules = Rules(7, 4, feedback="positions")
    with pytest.raises(LimitError, match="256 different replies"):
        solve(rules)


@pytest.mark.parametrize("symbols", [12, 13])
@pytest.mark.parametrize("repeats", ["any", "guess", "none"])
@pytest.mark.parametrize("more", [{}, {"blank": "_"}, {"leading_zero": "none"}])
def test_the_forecast_of_depth_refuses_no_tree_that_fits(symbols, repeats, more):
    rules = Rules(2, "0123456789ABC"[:symbols], repeats=repeats, **more)
    for objective, consistent in itertools.product(["average", "worst"], [False, True]):
        worst = solve(rules, objective=objective, consistent=consistent).worst
        forecast = longest_game(Position(rules), objective == "average")
        assert forecast <= worst
        assert forecast == worst or more or consistent


@pytest.mark.sanitized
@reference.each_kind
@settings(max_examples=12)
@given(data=st.data())
def test_pieces_add_up_to_the_undivided_search(monkeypatch, kind, data):
    most = {"black": 260, "total": 130}.get(kind[0], 750)
    rules = data.draw(reference.small_rules(most, most_pegs=6, kind=kind))
    question = data.draw(questions(rules, 1, most))
    ratings = set()
    for least_listed, seconds in (3, 600), (8, 0), (10**6, 600):
        monkeypatch.setattr(schedule, "_least_listed", lambda _, size=least_listed: size)
        monkeypatch.setattr(schedule, "DEAR_SECONDS", seconds)
        ratings.add(reference.rating(solved(rules, question, threads=3), question["objective"]))
    assert len(ratings) == 1


@pytest.mark.parametrize("known", KNOWN, ids=lambda known: known["options"])
def test_known_optima(known, cli):
    answer = cli("solve", "--json", *shlex.split(known["options"])).json
    found = {
        "total": answer["total"] or "none",
        "worst": answer["worst"],
        "on_last_turn": answer["histogram"] and answer["histogram"][-1],
    }
    assert answer["proven"]
    assert {key: str(found[key]) for key in found if known[key]}.items() <= known.items()


@pytest.mark.parametrize("n", range(2, 13))
def test_two_pegs_follow_the_closed_forms_of_chen_and_lin(n):
    rules = Rules(2, n, repeats="none")
    tail = -82 * n + 105 if n % 2 else -76 * n + 72
    assert 12 * solve(rules).total == 4 * n**3 + 21 * n**2 + tail
    assert solve(rules, objective="worst").worst == (n + 1) // 2 + 1
    assert solve(Rules(2, n), objective="worst").worst == n // 2 + 2


@pytest.mark.sanitized
@pytest.mark.parametrize(
    ("rules", "options"),
    [
        (MASTERMIND, {}),
        (MASTERMIND, {"objective": "crush"}),
        (Rules(5, 4), {"consistent": True}),
        (Rules.preset("lock"), {"max_guesses": 7}),
        (Rules(4, 7), {"after": "1123 0 1"}),
        (Rules(4, 6, feedback="positions"), {}),
        (Rules(4, 4, feedback="black"), {}),
        (Rules(4, 4, feedback="total"), {}),
        (Rules.preset("words"), {"after": "FUZZY ----Y"}),
    ],
)
def test_threads_and_memo_size_never_change_the_tree(rules, options, monkeypatch):
    alone = solve(rules, threads=1, **options).strategy
    for threads in (2, 7):
        assert solve(rules, threads=threads, **options).strategy == alone
    monkeypatch.setattr(proof_limits, "memo_size", lambda *_: 4096)
    assert solve(rules, threads=3, **options).strategy == alone
    monkeypatch.setattr("pegwise.engine.thread_pool.HAS_THREADS", False)
    assert solve(rules, **options).strategy == alone


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        (Rules(4, 7), {}),
        (Rules(5, 4), {"objective": "crush"}),
        (Rules(4, 7, repeats="none"), {"prices": [1, 1, 2, 5, 5, 40, 41]}),
        (Rules(5, 6), {"after": "11223 2 1; 14456 1 0", "max_guesses": 6}),
    ],
)
def test_bags_never_change_the_tree(rules, options, monkeypatch):
    by_bags = solve(rules, **options).strategy
    assert by_bags
    monkeypatch.setattr("pegwise.engine.reply_tables.count_bags", lambda *_: 0)
    assert solve(rules, **options).strategy == by_bags


def test_instruction_sets_give_one_tree(monkeypatch):
    fastest = solve(Rules(5, 4)).strategy
    monkeypatch.setenv("PEGWISE_KERNELS", "portable")
    assert solve(Rules(5, 4)).strategy == fastest


def test_eight_pegs():
    turns = [("11112222", 3, 4), ("12121212", 3, 4), ("11221122", 3, 4)]
    question = {"objective": "crush", "after": turns}
    rules = Rules(8, 2)
    assert reference.rating(solved(rules, question), "crush") == reference.optimum(
        rules, **question
    )


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_progress_brackets_the_answer(objective, monkeypatch):
    monkeypatch.setattr("pegwise.engine.thread_pool.TICK_SECONDS", 0.002)
    reports = []
    solution = solve(Rules(4, 7), objective=objective, progress=reports.append)
    reports = [report for report in reports if report.max_guesses in (None, solution.worst)]
    assert all(0 <= report.fraction <= 1 for report in reports)
    assert 0 < max(report.lower_bound for report in reports) <= solution.total
    best = [report.best_total for report in reports if report.best_total]
    assert best
    assert objective == "crush" or min(best) >= solution.total


@pytest.mark.sanitized
def test_an_exception_from_progress_ends_the_search():
    def give_up(report):
        if report.best_total:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        solve(Rules(6, 4), progress=give_up, threads=3)


def test_positions_with_no_strategy():
    assert not solve(MASTERMIND, after="1122 0 0; 1111 1 0").feasible
    for objective in OBJECTIVES:
        assert not solve(MASTERMIND, after="1122 0 0", max_guesses=1, objective=objective).feasible


@pytest.mark.parametrize(
    ("rules", "options", "error", "cause"),
    [
        (Rules(9, 2), {}, LimitError, "8 pegs"),
        (Rules(8, 4), {}, LimitError, "65,535"),
        (Rules(2, 101, feedback="black"), {"memory": 1}, LimitError, "100 turns"),
        (Rules(32, 2, secrets=["1" * 32], guesses=["2" * 32]), {}, LimitError, "31 pegs"),
        (Rules(8, 3, feedback="total"), {}, LimitError, "100 turns"),
        (Rules(1, 101), {}, LimitError, "100 turns"),
        # With no memory, these pass only if the depth is checked before any work.
        (Rules(2, 197), {"memory": 1}, LimitError, "100 turns"),
        (Rules(2, 198), {"memory": 1, "strategy": "knuth"}, LimitError, "100 turns"),
        (Rules(2, 200), {"memory": 1, "after": "1 2 0 0"}, LimitError, "100 turns"),
        (Rules(2, 196), {"memory": 1}, LimitError, "memory="),
        (Rules(1, 120), {"after": "1 0 0", "max_guesses": 105}, LimitError, "100 turns"),
        (Rules(1, 120), {"after": "1 0 0", "objective": "worst"}, LimitError, "100 turns"),
        (Rules(5, 8, feedback="black"), {"memory": "500M"}, LimitError, "memory="),
        (Rules(5, 8), {"memory": "50M"}, LimitError, "memory="),
        (MASTERMIND, {"memory": "lots"}, OptionError, "'lots'"),
        (MASTERMIND, {"objective": "best"}, OptionError, "crush"),
        (MASTERMIND, {"threads": 0}, OptionError, "threads"),
        (MASTERMIND, {"max_guesses": 2.5}, OptionError, "2.5"),
        (MASTERMIND, {"after": "1122 4 0"}, OptionError, "won"),
        (
            MASTERMIND,
            {"after": "1122 0 0", "first": "1111", "consistent": True},
            OptionError,
            "1111",
        ),
        (Rules(3, 5, repeats="none"), {"first": "112"}, CodeError, "repeats"),
    ],
)
def test_refusals(rules, options, error, cause):
    with pytest.raises(error, match=cause):
        solve(rules, **options)
