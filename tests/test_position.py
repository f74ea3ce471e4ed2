"""Position against the slow reference."""

import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st

from pegwise import CodeError, Rules, Transcript
from pegwise.core.rules import spelling
from pegwise.position import Breach, Position

JOTTO = Rules(3, "ABCD", feedback="total")


def position_after(rules, *turns, **options):
    return Position.of(Transcript(rules, turns), **options)


def left_in(position):
    return spelling(position.rules).write_many(list(position))


@reference.each_kind
@settings(max_examples=15)
@given(data=st.data())
def test_against_brute_force(kind, data):
    rules = data.draw(reference.small_rules(100, kind=kind))
    turns = data.draw(reference.any_turns(rules, 3))
    read = spelling(rules).read
    position = position_after(rules, *turns, consistent=True).going_on()
    left = reference.remaining(rules, turns, goes_on=True)
    assert left_in(position) == left
    assert position.counts_by_turn == [
        len(reference.remaining(rules, turns[:played], goes_on=True))
        for played in range(len(turns) + 1)
    ]
    guesses = reference.codes(rules, "guess")
    assert [guess for guess in guesses if not position.why_illegal(read(guess))] == left

    guess = data.draw(st.sampled_from(guesses))
    parts = reference.partition(left, guess, rules.feedback)
    assert sorted(position.part_sizes(read(guess))) == sorted(map(len, parts.values()))
    if not position.notes:  # with only misses left, a part would take earlier ones back
        for reply, part in parts.items():
            if reply != "win":
                assert left_in(position.then(read(guess), reply, won=False)) == part


@pytest.mark.parametrize(
    ("feedback", "losing", "winning"),
    [("black-white", "1,2", "3,0"), ("black", 1, 3), ("positions", "GYY", "GGG")],
)
def test_a_reply_that_shows_a_win_needs_no_word(feedback, losing, winning):
    rules = Rules(3, "ABCD", feedback=feedback)
    won = position_after(rules, ("ACB", losing), ("ABC", winning))
    assert [clue.won for clue in won.clues] == [False, True]
    assert won.going_on().is_won and won.winner == bytes([0, 1, 2])
    assert not won.after_turn(1).ending(won=True).is_won


def test_a_full_total_wins_only_when_that_is_said():
    told = position_after(JOTTO, ("ABB", 3), ("BAB", 3))
    assert [clue.won for clue in told.clues] == [False, None]
    assert (told.is_won, left_in(told)) == (False, ["BAB", "BBA"])
    assert left_in(told.going_on()) == ["BBA"]
    assert told.ending(won=True).winner == bytes([1, 0, 1])


def test_a_finished_record_is_won_if_nothing_else_earns_its_last_reply():
    open_ended = position_after(JOTTO, ("ABB", 3), ("BAB", 3))
    assert not open_ended.decided().is_won
    assert open_ended.decided(secret=bytes([1, 0, 1])).is_won
    assert open_ended.ending(won=True).decided().is_won
    last_anagram = open_ended.then(bytes([1, 1, 0]), 3)
    assert last_anagram.decided().is_won and not last_anagram.going_on().decided().is_won


def test_a_game_may_outlast_the_listed_secrets():
    rules = Rules(2, "ABC", secrets=["AA", "AB"], guesses=["CB", "CC"])
    start, later = Position(rules), position_after(rules, ("AA", 0, 0))
    assert (start.in_play().count, start.other_count) == (2, 2)
    assert (later.count, left_in(later.in_play())) == (0, ["CB", "CC"])
    assert later.in_play().counts_by_turn == [2, 2]


def test_every_question_of_legality_heeds_the_clues():
    turns = ("AB", 0, 1), ("AC", 0, 1)
    position = position_after(Rules(2, "ABC"), *turns, consistent=True)
    assert position.illegal_turns() == {2: Breach("cannot be the secret")}
    with pytest.raises(CodeError, match="cannot be the secret"):
        position.read_guess("BB")
    assert position_after(Rules(2, "ABC"), *turns).illegal_turns() == {}


def test_the_rules_forbid_a_guess():
    position = position_after(Rules(2, "ABC", repeats="none"), ("AB", 0, 1), ("CC", 1, 0))
    assert position.illegal_turns() == {2: Breach("repeats a symbol")}
    assert position.read_guess("ba") == bytes([1, 0])
    with pytest.raises(CodeError, match="repeats a symbol"):
        position.read_guess("AA")
