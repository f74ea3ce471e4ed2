import pickle

import pytest

from pegwise import LimitError, Node, Rules, Strategy, Turn, verify

RULES = Rules(2, "AB")
TREE = Node("AA", {(0, 0): Node("BB"), (1, 0): Node("AB", {(0, 2): Node("BA")})})


def test_a_good_tree():
    result = verify(Strategy(RULES, TREE))
    assert (result.valid, result.total, result.average, result.histogram) == (True, 8, 2, (1, 2, 1))


def test_turns_count_from_the_start_of_the_game():
    result = verify(Strategy(RULES, TREE.next[1, 0], (Turn("AA", 1, 0),)))
    assert (result.secrets, result.total, result.histogram) == (2, 5, (0, 1, 1))


def test_a_branch_that_no_secret_reaches_is_harmless():
    assert verify(Strategy(RULES, Node("AA", {**TREE.next, (0, 1): Node("AA")}))).total == 8


@pytest.mark.parametrize(
    ("strategy", "secret", "reason"),
    [
        (Strategy(RULES, Node("AA", {(0, 0): Node("BB")})), "AB", "no branch for 1 black"),
        (Strategy(RULES, Node("AA", {**TREE.next, (0, 0): Node("BA")})), "BB", "turn 2"),
        (Strategy(Rules(2, "AB", repeats="none"), TREE), "AB", "repeats"),
        (Strategy(RULES, TREE, (Turn("AA", 0, 1),)), None, "no secret"),
    ],
)
def test_failures(strategy, secret, reason):
    result = verify(strategy)
    assert (result.valid, result.secret, result.total) == (False, secret, None)
    assert reason in result.reason


def test_a_full_total_is_no_win_and_a_list_binds_the_guesses():
    rules = Rules(2, "AB", feedback="total", secrets=["AB", "BA"], guesses=["BB"])
    assert verify(Strategy(rules, Node("AB"))).secret == "BA"
    both = Node("AB", {2: Node("BA")})
    assert verify(Strategy(rules, Node("BB", {1: both}))).total == 5
    assert "outside the list" in verify(Strategy(rules, Node("AA", {1: both}))).reason


def test_too_many_secrets():
    with pytest.raises(LimitError):
        verify(Strategy(Rules(30, 26), Node("A" * 30)))


def test_strategies_are_immutable_values():
    strategy = Strategy(RULES, TREE)
    assert pickle.loads(pickle.dumps(strategy)) == strategy
    with pytest.raises(TypeError):
        TREE.next[0, 1] = TREE
