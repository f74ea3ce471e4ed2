import math
import random
from dataclasses import replace

import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st

from pegwise import (
    ImpossibleGameError,
    LimitError,
    Rules,
    Transcript,
    hint,
    parse_transcript,
    review,
    score,
    shipped_strategy,
    solve,
)
from pegwise.coach import appraisal, best_play, one_step
from pegwise.coach.book_moves import book_move
from pegwise.core.rules import spelling
from pegwise.position import Position

MASTERMIND, BULLS = Rules.preset("mastermind"), Rules.preset("bulls-and-cows")


@pytest.fixture(autouse=True)
def forget_reviews():
    yield
    appraisal._best.cache_clear()
    appraisal._appraisal.cache_clear()


def small_rules(kind):
    return reference.small_rules({"black": 130, "total": 81}.get(kind[0], 260), kind=kind)


def unplayed(rules, turns):
    """The candidates in a game that goes on. Only under totals can a played guess fit."""
    played = [guess for guess, *_ in turns]
    return [secret for secret in reference.candidates(rules, turns) if secret not in played]


def further(rules, turns, first=None, **options):
    """The expected guesses from here under best play."""
    if (secrets := unplayed(rules, turns)) != reference.candidates(rules, turns):
        rules, turns = replace(rules, secrets=secrets, guesses=reference.codes(rules, "guess")), []
    return solve(rules, after=Transcript(rules, turns), first=first, **options).average - len(turns)


@pytest.mark.sanitized
@reference.each_kind
@settings(max_examples=20)
@given(data=st.data())
def test_hints_in_small_games_are_optimal(kind, data):
    rules = data.draw(small_rules(kind))
    turns = data.draw(reference.true_turns(rules, 3))
    options = {
        "objective": data.draw(st.sampled_from(["average", "worst", "crush"])),
        "consistent": data.draw(st.booleans()),
    }
    result, secrets = hint(Transcript(rules, turns), top=3, **options), unplayed(rules, turns)
    assert result.expected_guesses == pytest.approx(further(rules, turns, **options))
    assert (result.top[0].guess, result.basis) == (result.guess, "optimal")
    assert bool(result.best_candidate) != result.is_candidate
    for one in [*result.top, *filter(None, [result.best_candidate])]:
        sizes = list(map(len, reference.partition(secrets, one.guess, rules.feedback).values()))
        assert (one.left, one.worst_left) == (len(secrets), max(sizes))
        assert one.expected_left == pytest.approx(sum(n * n for n in sizes) / len(secrets))
        assert one.is_candidate == (one.guess in secrets)
        assert one.expected_guesses == pytest.approx(further(rules, turns, one.guess, **options))


@reference.each_kind
@settings(max_examples=20)
@given(data=st.data(), name=st.sampled_from(list(reference.MEASURES)))
def test_one_step_hints(kind, data, name):
    rules = data.draw(small_rules(kind))
    turns = data.draw(reference.true_turns(rules, 2))
    result = hint(Transcript(rules, turns), strategy=name, top=2)
    secrets, guesses = unplayed(rules, turns), reference.codes(rules, "guess")
    assert (result.guess, result.basis) == (
        reference.greedy_guess(secrets, guesses, name, rules.feedback),
        "heuristic",
    )


@pytest.mark.parametrize("seed", range(20))
def test_a_book_is_followed_under_any_relabelling(seed):
    rng = random.Random(seed)
    rules = Rules(4, rng.sample("KLMNOPQRST", 10), repeats="none")
    order, names = (
        rng.sample(range(4), 4),
        dict(zip("0123456789", rng.sample(rules.symbols, 10), strict=True)),
    )
    secret = "".join(rng.sample("0123456789", 4))
    turns = []
    for guess in reference.play(shipped_strategy("bulls-and-cows"), secret)[:-1]:
        turns.append(("".join(names[guess[peg]] for peg in order), *score(secret, guess)))
        move = book_move(Position.of(Transcript(rules, turns)), "average")
        if len(turns) > 1:
            result = hint(Transcript(rules, turns))
            assert move.outlook().guesses == pytest.approx(further(rules, turns))
            assert result.expected_guesses == pytest.approx(further(rules, turns, result.guess))


def test_bases():
    assert hint(Transcript(BULLS)).expected_guesses == 26274 / 5040
    assert hint(parse_transcript("6655 1 1", MASTERMIND)).basis == "optimal"
    assert hint(parse_transcript("0011 0 0", BULLS)).basis in ("optimal", "heuristic")
    assert hint(parse_transcript("ABCD 0 1", Rules.preset("letters"))).basis == "heuristic"
    late = "ABCD 0 0; EFGH 0 0; IJKL 0 0; MNOP 0 0; QRST 0 0; UVWX 1 1"
    assert hint(parse_transcript(late, Rules.preset("letters"))).basis == "optimal"


def test_a_spent_allowance_falls_back(monkeypatch):
    monkeypatch.setattr(best_play, "_ALLOWANCE", 10**6)
    game = parse_transcript("0123 0 1; 0145 1 1", BULLS)
    assert hint(game, top=3).guess == hint(game, strategy="larmouth").guess
    assert hint(game).basis == "heuristic"


@pytest.mark.sanitized
@pytest.mark.parametrize("rules", [Rules(5, 7), Rules(5, 10, repeats="none", leading_zero="none")])
def test_sampled_hints_have_exact_figures(rules, monkeypatch):
    turns = [("12345", 0, 2)]
    full = hint(Transcript(rules, turns), strategy="expected-size")
    monkeypatch.setattr(one_step, "_PAIRS", 1)
    monkeypatch.setattr(one_step, "_SAMPLE", 500)
    result = hint(Transcript(rules, turns), strategy="expected-size")
    parts = reference.partition(reference.candidates(rules, turns), result.guess)
    assert (result.basis, result.worst_left) == ("sampled", max(map(len, parts.values())))
    assert full.expected_left <= result.expected_left < 1.1 * full.expected_left
    assert result == hint(Transcript(rules, turns), strategy="expected-size")


def test_the_largest_game():
    result = hint(parse_transcript("111222333 0 0; 444555666 1 2", Rules(9, 9)))
    assert result.basis == "sampled"
    assert result.worst_left < result.left / 5
    with pytest.raises(LimitError):
        hint(Transcript(Rules(9, 10)))


def test_long_codes_with_a_mark_for_each_peg():
    rules, secret, turns = Rules(12, 3, feedback="positions"), "312231133212", []
    while (guess := hint(Transcript(rules, turns)).guess) != secret:
        turns.append(reference.turn(secret, guess, "positions"))
        assert len(turns) < 4
    with pytest.raises(LimitError, match="400,000,000"):
        hint(Transcript(Rules(12, 10, feedback="positions")))


def test_a_game_with_more_anagrams_than_a_tree_has_turns():
    game = parse_transcript("11122233 5; 11111111 3", Rules(8, 3, feedback="total"))
    assert [turn.basis for turn in review(game).turns] == ["heuristic", "optimal"]


def test_a_full_total_solves_a_game_only_if_nothing_else_is_left():
    rules = Rules(2, "ABC", feedback="total")
    texts = "AB 2", "AB 2; BA 2", "AA 2", '{"turns": [["AB", 2]], "secret": "AB"}'
    assert [review(parse_transcript(text, rules)).solved for text in texts] == [
        False,
        True,
        True,
        True,
    ]


def test_why_a_guess_that_cannot_win():
    result = hint(parse_transcript("1122 0 3", MASTERMIND), strategy="knuth")
    assert (result.guess, result.worst_left, result.best_candidate.worst_left) == ("1213", 4, 6)
    assert "cannot be the secret" in result.explanation
    assert "leaves up to 6" in result.explanation


@reference.each_kind
@settings(max_examples=20)
@given(data=st.data())
def test_reviews_of_small_games_are_exact(kind, data):
    rules = data.draw(small_rules(kind))
    turns = data.draw(reference.true_turns(rules, 4))
    for at, turn in enumerate(review(Transcript(rules, turns)).turns):
        earlier = turns[:at]
        before, after = (unplayed(rules, turns[:n]) for n in (at, at + 1))
        assert (turn.left_before, turn.left, turn.basis) == (len(before), len(after), "optimal")
        assert turn.bits == pytest.approx(math.log2(len(before) / len(after)))
        assert turn.is_candidate == (turn.guess in before)
        against = [
            n
            for n, one in enumerate(earlier, 1)
            if not reference.agrees(turn.guess, [one], rules.feedback)
        ]
        against = against or [n for n, one in enumerate(earlier, 1) if one[0] == turn.guess]
        assert turn.ruled_out_by == min(against, default=None)
        best = further(rules, earlier)
        assert further(rules, earlier, turn.best_guess) == pytest.approx(best)
        assert turn.loss == pytest.approx(further(rules, earlier, turn.guess) - best, abs=1e-9)


def test_a_forbidden_guess_is_graded_too():
    rules = Rules(3, 5, repeats="none")
    [turn] = review(parse_transcript("111 1 0", rules)).turns
    relaxed = [further(rules, [("111", black, 0)]) * count for black, count in ((0, 24), (1, 36))]
    assert turn.loss == pytest.approx(1 + sum(relaxed) / 60 - further(rules, []))
    assert (turn.is_candidate, turn.ruled_out_by) == (False, None)


def test_estimates_are_marked(monkeypatch):
    game = parse_transcript("0123 0 1; 0145 1 1; 0145 1 1", BULLS)
    exact = review(game).turns[2]
    monkeypatch.setattr(best_play, "_ALLOWANCE", 1)
    for pairs, basis in (10**10, "heuristic"), (10**6, "heuristic"), (1, "sampled"):
        appraisal._best.cache_clear()
        appraisal._appraisal.cache_clear()
        monkeypatch.setattr(one_step, "_PAIRS", pairs)
        turns = review(game).turns
        assert (turns[0].basis, turns[2].basis) == ("optimal", basis)
        assert turns[2].loss == pytest.approx(exact.loss, abs=0.05) == 1


@pytest.mark.parametrize("coach", [hint, review])
def test_an_impossible_game(coach):
    with pytest.raises(ImpossibleGameError):
        coach(parse_transcript("1122 0 0; 1111 1 0", MASTERMIND))


@pytest.mark.parametrize("objective", ["worst", "crush"])
def test_hints_along_a_book_are_as_good_as_solving_from_there(objective):
    def positions(node, turns):
        if len(turns) < 3 and len(node.next) > 1:
            yield turns
            for reply, child in node.next.items():
                yield from positions(child, [*turns, (node.guess, *reply)])

    for turns in list(positions(shipped_strategy("mastermind", objective).tree, []))[1:]:
        game = Transcript(MASTERMIND, turns)
        result = hint(game, objective=objective)
        hinted, best = (
            solve(MASTERMIND, after=game, objective=objective, first=first)
            for first in (result.guess, None)
        )
        assert reference.rating(hinted, objective) == reference.rating(best, objective), turns
        assert result.basis == "optimal"
        assert result.expected_guesses == pytest.approx(best.average - len(turns))


def test_a_book_that_may_not_be_best_here_is_not_called_proved(monkeypatch):
    monkeypatch.setattr(best_play, "_ALLOWANCE", 1)
    hard, easy = (parse_transcript(text, BULLS) for text in ("0123 0 1", "0123 0 0"))
    assert hint(hard, objective="worst").basis == "optimal"
    assert hint(easy, objective="worst").basis == "heuristic"


@settings(max_examples=60)
@given(st.data(), st.sampled_from(["average", "worst", "crush"]))
def test_the_best_guess_is_legal_and_is_the_one_played_if_that_is_as_good(data, objective):
    rules = data.draw(reference.small_rules(130))
    secret = data.draw(st.sampled_from(reference.codes(rules)))
    anything = reference.codes(replace(rules, repeats="any", leading_zero="any"), "guess")
    guesses = data.draw(st.lists(st.sampled_from(anything), max_size=3))
    turns = [(guess, *score(secret, guess)) for guess in guesses if guess != secret]
    result, legal = (
        review(Transcript(rules, turns), objective=objective),
        reference.codes(rules, "guess"),
    )

    def rating(at, first):
        after = Transcript(rules, turns[:at])
        return reference.rating(
            solve(rules, after=after, first=first, objective=objective), objective
        )

    for at, turn in enumerate(result.turns):
        is_legal = turn.guess in legal
        assert rating(at, turn.best_guess) == rating(at, None)
        assert (turn.best_guess == turn.guess) == (
            is_legal and rating(at, turn.guess) == rating(at, None)
        )
        assert any(note.startswith(f"Turn {at + 1}:") for note in result.notes) != is_legal
        assert turn.loss >= 0 or (is_legal and objective != "average")


def test_a_forbidden_guess_that_beats_every_legal_one():
    game = parse_transcript("012 0 0; 345 0 0; 677 1 0", replace(BULLS, pegs=3))
    last = review(game).turns[-1]
    assert (len(set(last.best_guess)), last.loss) == (3, 0)


def test_a_game_of_blacks_only_gets_no_plan_for_another_game():
    game = parse_transcript("1122 1", MASTERMIND, reply="black")
    for result in hint(game), review(game), solve(MASTERMIND, after=game):
        assert result.rules == replace(MASTERMIND, feedback="black")
    assert hint(parse_transcript("1122 1 ?", MASTERMIND)).left == 500
    decided = parse_transcript("1111 2; 2222 2; 1122 0", MASTERMIND, reply="black")
    assert hint(decided).guess == solve(MASTERMIND, after=decided).first_guess == "2211"


@reference.each_kind
@settings(max_examples=25)
@given(data=st.data())
def test_guesses_share_part_sizes_only_where_they_are_the_same(kind, data):
    rules = data.draw(reference.small_rules(130, kind=kind))
    turns = data.draw(reference.true_turns(rules, 2))
    here, secrets = (
        one_step.OneStep(Position.of(Transcript(rules, turns)).going_on()),
        unplayed(rules, turns),
    )
    for guess in reference.codes(rules, "guess"):
        naive = sorted(map(len, reference.partition(secrets, guess, rules.feedback).values()))
        assert sorted(here.part_sizes(spelling(rules).read(guess))) == naive


def test_a_long_comparison_says_so_and_lists_each_cut_once(monkeypatch):
    for name, value in ("_PAIRS", 1), ("_SAMPLE", 200), ("_SLOW_TO_SIZE", 0), ("_MANY_SECONDS", 0):
        monkeypatch.setattr(one_step, name, value)
    with pytest.warns(RuntimeWarning, match="top="):
        top = hint(Transcript(MASTERMIND), strategy="entropy", top=100).top
    assert 1 < len(top) == len({one.expected_left for one in top}) <= 5  # 1111, 1112... 1234
