from dataclasses import replace
from pathlib import Path

import pytest

from pegwise import (
    OptionError,
    Rules,
    Transcript,
    hint,
    parse_transcript,
    review,
    shipped_strategy,
    solve,
    verify,
)
from pegwise.coach import books
from pegwise.coach.book_moves import book_move
from pegwise.coach.openings import path_of_openings
from pegwise.position import Position

QUICK = [key for key in books.BOOKS if key[0] not in ("digits", "super", "words")]
# test_known_optima proves these. The least total has the least worst case too, so it serves both.
PROVED_AS_KNOWN_OPTIMA = {
    ("bulls-and-cows", "average"): (26274, 7, None),
    ("bulls-and-cows", "worst"): (26274, 7, None),
    ("bulls-and-cows", "crush"): (26450, 7, 50),
}


def test_every_file_is_listed():
    files = {path.name for path in Path(books.__file__).parent.glob("*.txt")}
    files -= {path_of_openings(hard=hard).name for hard in (False, True)}
    own = [key for key in books.BOOKS if key[0] != "classic" and key != ("super", "worst")]
    own += [(*key, first) for key, firsts in books.OTHER_OPENINGS.items() for first in firsts]
    assert files == {"-".join(key) + ".txt" for key in own}


@pytest.mark.parametrize(("game", "objective"), QUICK)
def test_each_book_is_as_good_as_a_fresh_proof(game, objective):
    replayed = verify(shipped_strategy(game, objective))
    if (game, objective) in PROVED_AS_KNOWN_OPTIMA:
        total, worst, on_last_turn = PROVED_AS_KNOWN_OPTIMA[game, objective]
    else:
        proved = solve(Rules.preset(game), objective=objective)
        total, worst, on_last_turn = proved.total, proved.worst, proved.histogram[-1]
    assert (replayed.total, replayed.worst) == (total, worst)
    assert objective != "crush" or replayed.histogram[-1] == on_last_turn


@pytest.mark.parametrize(("game", "total"), [("digits", 55632), ("super", 178292), ("words", 6919)])
def test_books_too_slow_to_make_again(game, total):
    assert verify(shipped_strategy(game)).total == total
    advice = hint(Transcript(Rules.preset(game)))
    assert (advice.basis, advice.expected_guesses) == ("optimal", total / advice.left)


def test_the_least_total_of_super_has_the_least_worst_case():
    replayed = verify(shipped_strategy("super", "worst"))
    assert (replayed.total, replayed.worst) == (178292, 7)


@pytest.mark.parametrize(
    ("turn", "total", "secrets"),
    [("11234 0 2", 40202, 7051), ("85756 0 2", 40202, 7051), ("37432 1 1", 30457, 5432)]
    + [(turn, 40418, 7105) for turn in ("11223 0 1", "57675 0 1")],
)
def test_hints_for_super_are_optimal_after_either_good_opening(turn, total, secrets):
    advice = hint(parse_transcript(turn, Rules.preset("super")))
    assert (advice.basis, advice.left) == ("optimal", secrets)
    assert advice.expected_guesses == pytest.approx(total / secrets - 1)


def test_a_review_prices_the_other_good_opening_of_super_exactly():
    first = review(parse_transcript("57675 0 1", Rules.preset("super"))).turns[0]
    assert (first.loss, first.basis) == (15 / 32768, "optimal")


def test_a_hint_for_super_off_the_books_is_not_called_optimal():
    assert hint(parse_transcript("12345 0 2", Rules.preset("super"))).basis == "heuristic"


def test_classic_shares_the_books_of_mastermind():
    advice = hint(Transcript(Rules.preset("classic")))
    assert (advice.guess, advice.expected_guesses) == ("red red green blue", 5625 / 1296)


@pytest.mark.parametrize(
    "change", [{"feedback": "black"}, {"guesses": ["1111"], "secrets": ["1123", "1132", "2113"]}]
)
def test_a_book_is_not_followed_in_another_game(change):
    assert book_move(Position(replace(Rules.preset("mastermind"), **change)), "average") is None


def test_commands_take_a_presets_name(cli):
    assert cli("verify", "mastermind", "--objective", "crush", "--json").json["total"] == 5627
    assert cli("export", "lock", "--format", "outline").out.startswith("turn1 012 (5242) [1000]")


@pytest.mark.parametrize(("game", "objective"), [("letters", "average"), ("lock", "crush")])
def test_books_that_do_not_ship(game, objective):
    with pytest.raises(OptionError, match="No strategy ships"):
        shipped_strategy(game, objective)


def test_a_shipped_strategy_is_the_callers_own():
    shipped_strategy("lock").made_by["proven"] = False
    assert shipped_strategy("lock").made_by["proven"] is True
    assert hint(Transcript(Rules.preset("lock"))).basis == "optimal"
