"""A limit on guesses that is one of the rules, beside the argument `max_guesses`."""

from dataclasses import replace

import pytest

from pegwise import OptionError, Rules, save_strategy, solve, verify

FREE = Rules(4, 6)


def within(guesses):
    return replace(FREE, max_guesses=guesses)


def test_the_rule_and_the_argument_write_the_same_files(tmp_path):
    checkpoint, written = tmp_path / "search.db", []
    for rules, options in ((FREE, {"max_guesses": 5}), (within(5), {})):
        solution = solve(rules, checkpoint=checkpoint, certificate=tmp_path / "proof", **options)
        save_strategy(solution.strategy, tmp_path / "tree.json")
        written.append([(tmp_path / name).read_bytes() for name in ("proof", "tree.json")])
    assert (solution.total, solution.nodes) == (5626, 0)
    assert written[0] == written[1]


@pytest.mark.parametrize(("rule", "argument", "total"), [(4, 6, 5625), (6, 5, 5626), (6, 4, None)])
def test_the_argument_takes_the_place_of_the_rule(rule, argument, total):
    solution = solve(within(rule), max_guesses=argument)
    assert (solution.total, solution.rules) == (total, within(argument))


def test_a_one_step_tree_that_ends_in_time_keeps_the_limit():
    assert solve(within(5), strategy="knuth").rules == within(5)


def test_one_that_does_not_is_for_the_game_with_no_limit():
    with pytest.warns(RuntimeWarning, match="limit of 4 guesses, and this one finds 694 secrets"):
        solution = solve(within(4), strategy="knuth")
    assert solution.rules == FREE
    assert verify(solution.strategy).valid


def test_a_one_step_strategy_cannot_be_asked_for_a_limit(cli):
    with pytest.raises(OptionError, match="Only the optimal"):
        solve(FREE, strategy="knuth", max_guesses=5)
    assert cli("solve", "--strategy", "knuth", "--max-guesses", 5).status == 2
    words = "--game", "fallout", "--words", "ab ac ad ae af"
    late = cli("solve", "--strategy", "knuth", *words)
    assert (late.status, "finds 1 secret later" in late.err) == (0, True)
