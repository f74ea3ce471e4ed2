"""Pieces that take too long, and how they are cut again."""

import math
import sqlite3
from contextlib import closing

import pytest

from pegwise import Rules, solve
from pegwise.engine.prices import NEVER, Prices
from pegwise.position import Position
from pegwise.solving import schedule
from pegwise.solving.exact_search import ExactSearch
from pegwise.solving.pieces import ANY_GUESS, Answer, Piece

MASTERMIND = Rules.preset("mastermind")


def solver_for(rules):
    return ExactSearch(Position(rules)).new_solver(Prices(), 2**22)


@pytest.fixture
def all_are_dear(monkeypatch):
    monkeypatch.setattr(schedule, "DEAR_SECONDS", 0)


def test_threads_share_the_first_guess_that_has_no_budget():
    plan = schedule.Schedule(solver_for(Rules.preset("bulls-and-cows")), Prices(), 5040, None)
    first, second = plan.take(), plan.take()
    assert first.line[0] == second.line[0]
    assert first.line[1][0] == second.line[1][0]
    assert first.line != second.line


@pytest.mark.sanitized
def test_a_piece_that_gives_up_leaves_the_solver_whole():
    solver = solver_for(MASTERMIND)
    guesses = tuple(guess for guess, _ in solver.options(()))
    assert Piece((), (ANY_GUESS,), NEVER, 0).run(solver) == Answer([], ANY_GUESS)
    assert Piece((), guesses, NEVER, 0).run(solver) == Answer([], guesses[0])
    answer = Piece((), guesses, NEVER).run(solver)
    assert (len(answer.facts), answer.dear) == (len(guesses), None)
    assert min(fact.cost for fact in answer.facts) == 5625


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        (MASTERMIND, {}),
        (MASTERMIND, {"objective": "crush"}),
        (MASTERMIND, {"after": "1111 0 0", "below": 3200}),
        (Rules(4, 6, feedback="positions"), {}),
        (Rules(4, 4, feedback="black"), {}),
    ],
    ids=str,
)
def test_cuts_never_change_the_tree(rules, options, monkeypatch, tmp_path):
    whole, path = solve(rules, **options), tmp_path / "search.db"
    assert whole.strategy
    monkeypatch.setattr(schedule, "DEAR_SECONDS", 0)
    assert solve(rules, threads=3, checkpoint=path, **options).strategy == whole.strategy
    # A cut guess that another overtook may be taken up again, until its saved parts rule it out.
    again = solve(rules, checkpoint=path, **options)
    assert (again.strategy, again.nodes < whole.nodes / 4) == (whole.strategy, True)
    # A run that cuts nothing goes on from any point of one that cut everything.
    monkeypatch.setattr(schedule, "DEAR_SECONDS", math.inf)
    for share in 0.7, 0.2:
        with closing(sqlite3.connect(path)) as database, database:
            last = "SELECT max(rowid) FROM entries"
            database.execute(f"DELETE FROM entries WHERE rowid > 1 + {share} * ({last})")
        assert solve(rules, checkpoint=path, **options).strategy == whole.strategy


def test_a_dear_guess_makes_progress_part_by_part_and_is_then_freed(all_are_dear):
    solver = solver_for(Rules(4, 7))
    plan = schedule.Schedule(solver, Prices(), 7**4, bytes([0, 0, 0, 1]))
    plan.aim_below(11_400)
    shares, most_branches = [], 0
    while piece := plan.take():
        plan.give(piece, piece.run(solver))
        most_branches = max(most_branches, len(plan._branches))
        if len(piece.line) > 1:
            shares.append(plan.root.share_done())
    assert plan.is_done and plan.root.bound >= 11_400
    assert len(set(shares)) > 10
    assert len(plan._branches) < most_branches
