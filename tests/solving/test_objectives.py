"""An objective's three views of a tree must agree: its rating, its prices, and what a cost says."""

import itertools

import pytest

from pegwise import Rules
from pegwise.engine.prices import NEVER, Prices
from pegwise.position import Position
from pegwise.solving.exact_search import ExactSearch
from pegwise.solving.objectives import OBJECTIVES, Objective

SECRETS = 6
HISTOGRAMS = [
    counts
    for turns in range(1, 5)
    for counts in itertools.product(range(SECRETS + 1), repeat=turns)
    if sum(counts) == SECRETS and counts[-1]
]


def priced(objective, histogram):
    """The place of the first prices that the tree can meet, its cost under them, and those."""
    for place, prices in enumerate(objective.prices_to_try()):
        if (cost := prices.cost_of(histogram)) < NEVER:
            return place, cost, prices
    return None


@pytest.mark.parametrize("name", OBJECTIVES)
def test_prices_order_trees_as_ratings_do(name):
    objective = Objective(name, SECRETS)
    by_prices = sorted(HISTOGRAMS, key=lambda histogram: priced(objective, histogram)[:2])
    assert by_prices == sorted(HISTOGRAMS, key=objective.rating)
    for histogram in HISTOGRAMS:
        _, cost, prices = priced(objective, histogram)
        assert objective.rating_at(prices, cost) == objective.rating(histogram)


@pytest.mark.parametrize("name", OBJECTIVES)
@pytest.mark.parametrize("turns_left", [-1, 0, 1, 3])
def test_only_a_tree_that_is_allowed_has_a_price(name, turns_left):
    objective = Objective(name, SECRETS, turns_left)
    for histogram in HISTOGRAMS:
        assert bool(priced(objective, histogram)) == objective.allows(histogram)


@pytest.mark.parametrize(("allowance", "total"), [(None, 5625), (10**12, 5625), (10**6, None)])
def test_a_search_finds_nothing_once_its_allowance_is_spent(allowance, total):
    search = ExactSearch(Position(Rules.preset("mastermind")), allowance=allowance)
    found = search.first_found([Prices()], lambda one: search.kept_solver(one).solve((), NEVER))
    assert found == total
