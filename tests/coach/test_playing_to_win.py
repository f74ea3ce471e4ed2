"""Hints, reviews and trees under a limit, weights and hard mode, against brute force."""

import itertools
import math
import random
from dataclasses import replace

import pytest
import reference
from pytest import approx

from pegwise import (
    LimitError,
    OptionError,
    Rules,
    Strategy,
    Transcript,
    hint,
    parse_transcript,
    review,
    solve,
    verify,
)
from pegwise.coach.choices import Choice, Outlook
from pegwise.coach.planned_play import PlannedPlay
from pegwise.core.rules import spelling
from pegwise.engine.packed_trees import unpack
from pegwise.position import Position
from pegwise.solving.planning import Planning

IGHT = ["LIGHT", "MIGHT", "NIGHT", "FIGHT", "RIGHT", "FERNS"]


def small_game(seed, weighted):
    """Rules with short lists and repeated letters, and the turns of a game that goes on."""
    rng = random.Random(seed)
    feedback = rng.choice([*reference.FEEDBACKS, "positions", "positions", "positions"])
    pegs, letters = rng.choice([(2, "ABCDEF"), (3, "ABCD"), (3, "ABCDE"), (4, "ABC"), (6, "AB")])
    guesses = rng.sample(list(map("".join, itertools.product(letters, repeat=pegs))), 18)
    secrets = guesses[: rng.randint(5, 12)]
    if weighted:
        scale = rng.choice([(1, 2, 3), (1, 10, 100), (0.5, 0.25, 2**-30), (1,)])
        secrets = {secret: rng.choice(scale) for secret in secrets}
    played = [guesses[-1]] * (seed % 3 == 0)
    rules = Rules(
        pegs,
        letters,
        feedback=feedback,
        secrets=secrets,
        guesses=guesses,
        hard=feedback == "positions" and rng.random() < 0.7,
        max_guesses=rng.choice([None, *(len(played) + left for left in (1, 2, 2, 3, 3, 4))]),
    )
    return rules, [reference.turn(guesses[0], guess, feedback) for guess in played]


def figures(suggestion, rules):
    lost = 1 - suggestion.win_chance if rules.max_guesses else 0
    return approx((lost, suggestion.expected_guesses), abs=1e-12)


@pytest.mark.sanitized
@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("seed", range(60))
def test_a_hint_wins_most_often_and_then_soonest(seed, weighted):
    rules, turns = small_game(seed, weighted)
    consistent, exact = seed % 7 == 0, seed % 5 == 0
    values = reference.best_play(rules, turns, consistent)
    found = hint(Transcript(rules, turns), consistent=consistent, top=3, exact=exact)
    assert found.basis == "optimal"
    assert values[found.guess] == min(values.values()) == figures(found, rules)
    assert (found.win_chance is None) == (rules.max_guesses is None)
    for one in found.top:
        assert one.basis != "optimal" or values[one.guess] == figures(one, rules)
    left = reference.remaining(rules, turns, goes_on=True)
    if found.best_candidate:
        assert min(map(values.get, left)) == figures(found.best_candidate, rules)

    weight = {code: rules.weights[code] if weighted else 1 for code in left}
    chance = {code: own / sum(weight.values()) for code, own in weight.items()}
    assert found.chance == approx(chance.get(found.guess, 0))
    likeliest = sorted(left, key=lambda code: -chance[code])[:10]
    assert found.likely == tuple((code, approx(chance[code])) for code in likeliest)
    parts = reference.partition(left, found.guess, rules.feedback).values()
    assert found.expected_left == approx(sum(len(p) * sum(map(chance.get, p)) for p in parts))


@pytest.mark.sanitized
@pytest.mark.parametrize("seed", range(60, 90))
def test_the_planner_alone_is_exact_with_equal_weights_too(seed, kernels):
    rules, turns = small_game(seed, weighted=False)
    plan = Planning(Position.of(Transcript(rules, turns)).going_on()).best(None)
    values = reference.best_play(rules, turns)
    assert plan.is_exact
    assert values[spelling(rules).write(plan.guess)] == min(values.values())
    assert min(values.values()) == approx((plan.lost, plan.guesses))


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("seed", range(100, 130))
def test_a_review_has_the_exact_loss_and_luck(seed, weighted):
    rules, _ = small_game(seed, weighted)
    rng, turns, wanted = random.Random(seed), [], []
    secret = rng.choice(rules.secrets)
    while len(turns) != (rules.max_guesses or 5) and secret not in [one[0] for one in turns]:
        values = reference.best_play(rules, turns)
        guess = rng.choice(sorted(values))
        wanted.append((values[guess], min(values.values())))
        turns.append(reference.turn(secret, guess, rules.feedback))
    found = review(parse_transcript(reference.written(turns), rules, secret=secret))
    if guess == secret:
        last = 0
    else:
        last = 1 if rules.max_guesses else min(reference.best_play(rules, turns).values())[1]
    to_come = [*(best[1] for _, best in wanted[1:]), last]
    for turn, (own, best), left in zip(found.turns, wanted, to_come, strict=True):
        assert turn.basis == "optimal"
        assert (turn.risk, turn.loss) == approx((own[0] - best[0], own[1] - best[1]), abs=1e-9)
        assert turn.luck == approx(own[1] - 1 - left, abs=1e-9)
    assert found.expected_guesses + found.loss - found.luck == approx(len(turns) + last)
    assert (found.solved, found.lost) == (guess == secret, last == 1 and bool(rules.max_guesses))


@pytest.mark.sanitized
@pytest.mark.parametrize("seed", range(200, 225))
def test_a_tree_under_weights_is_the_best_and_says_what_it_loses(seed):
    rules, turns = small_game(seed, weighted=True)
    values = reference.best_play(rules, turns)
    first = random.Random(seed).choice(sorted(values)) if seed % 2 else None
    lost, guesses = values[first] if first else min(values.values())
    found = solve(rules, after=Transcript(rules, turns), first=first)
    replay = verify(found.strategy)
    assert (found.feasible, found.proven, replay.valid) == (True, False, True)
    assert (found.average, found.lost) == (replay.average, replay.lost)
    assert found.lost == (approx(lost) if rules.max_guesses else None)
    if not lost:
        assert found.average == approx(len(turns) + guesses)


def larger_game(feedback, pegs):
    """Enough secrets and guesses that the planner sifts guesses on a sample."""
    rng = random.Random(pegs)
    words = sorted({"".join(rng.choices("ABCDEFGH", k=pegs)) for _ in range(900)})
    weights = {word: rng.choice([1, 1, 0.1, 0.001]) for word in words[::3]}
    hard = feedback == "positions"
    return Rules(pegs, "A-H", feedback=feedback, secrets=weights, guesses=words, hard=hard)


@pytest.mark.sanitized
@pytest.mark.parametrize(
    ("feedback", "pegs"), [*((name, 4) for name in reference.FEEDBACKS), ("positions", 7)]
)
def test_an_unproved_plan_is_what_its_tree_achieves(feedback, pegs, each_kernels):
    rules, plans = replace(larger_game(feedback, pegs), max_guesses=4), set()
    for _ in each_kernels():
        planning = Planning(Position(rules))
        plans.add(plan := planning.best(10**7, most_effort=1))
    assert len(plans) == 1
    assert not plan.is_exact
    planning.planner.allowance = 0
    tree = unpack(rules, planning.planner.build(plan.guess))
    lengths = {
        secret: len(reference.play(Strategy(rules, tree), secret)) for secret in rules.secrets
    }
    whole = sum(rules.weights.values())
    lost = sum(rules.weights[secret] for secret, turns in lengths.items() if turns > 4) / whole
    assert verify(Strategy(rules, tree)).lost == approx(lost)
    assert lost <= plan.lost + 1e-12
    assert lost == approx(plan.lost, abs=0.02)


def test_a_rare_secret_is_worth_a_turn_if_it_would_be_lost():
    """After LIGHT, one guess cannot find all the others. FORMS tells them apart first."""
    weights = {"LIGHT": 1e30, "MIGHT": 1, "FIGHT": 1, "RIGHT": 1}
    rules = Rules(5, "A-Z", feedback="positions", secrets=weights, guesses=["FORMS"])
    assert hint(Transcript(rules)).guess == "LIGHT"
    found = hint(Transcript(replace(rules, max_guesses=2)))
    assert (found.guess, found.win_chance, found.basis) == ("FORMS", 1, "optimal")


@pytest.mark.parametrize(("limit", "wins"), [(1, 1), (2, 14), (5, 1296), (6, 1296)])
def test_the_most_wins_at_mastermind(limit, wins):
    """The best first guess has 14 parts, the win among them, and the second wins one of each."""
    found = hint(Transcript(replace(Rules.preset("mastermind"), max_guesses=limit)))
    assert (found.win_chance * 1296, found.basis) == (approx(wins), "optimal")
    if limit >= 5:  # the best tree needs six guesses, and the best within five costs one more
        assert found.expected_guesses * 1296 == approx(5626 if limit == 5 else 5625)


def test_a_chance_that_is_not_proved_is_only_told_as_a_bound():
    found = hint(Transcript(replace(Rules.preset("bulls-and-cows"), max_guesses=5)), top=4)
    assert (found.guess, found.basis, found.win_chance) == ("0123", "heuristic", None)
    assert len(found.top) == 1  # every first guess is the same
    assert "is at least 6" in found.explanation


@pytest.mark.parametrize("limit", [None, 110])
def test_a_game_too_deep_for_the_planner_has_no_figures(limit):
    anagrams = dict.fromkeys(map("".join, itertools.permutations("ABCDE")), 1)
    rules = Rules(5, "A-E", feedback="total", weights=anagrams, guesses=anagrams, max_guesses=limit)
    found = hint(Transcript(rules))
    assert (found.is_candidate, found.expected_guesses, found.win_chance) == (True, None, None)
    with pytest.raises(LimitError, match="100 turns"):
        solve(rules)


def test_a_plan_that_may_lose_is_not_proved_by_its_few_guesses():
    weights = {"LIGHT": 1e13, "MIGHT": 1, "FIGHT": 1, "RIGHT": 1}
    rules = replace(Rules.preset("words"), secrets=weights, max_guesses=2)
    risky = Planning(Position(rules)).best(None, most_effort=1)
    assert risky.lost > 0
    assert not risky.is_exact
    assert hint(Transcript(rules)).win_chance == 1


def test_whole_losses_and_lucks_are_exact():
    game = "1122 0 1; 1344 1 2; 3526 1 1; 1462 0 3; 3614 4 0"
    *_, wasted, last = review(parse_transcript(game, Rules.preset("mastermind"))).turns
    assert (wasted.loss, wasted.luck, last.loss, last.luck) == (1, 0, 0, approx(2 / 3))


def test_a_runner_up_that_beats_the_hint_is_not_called_proved():
    weights = dict.fromkeys(IGHT, 1)
    rules = Rules(5, "A-Z", feedback="positions", weights=weights, guesses=IGHT)
    poor = Choice(spelling(rules).read("LIGHT"), "heuristic", lambda: Outlook(5))
    first, second = PlannedPlay(Position(rules)).best_few(poor, 2)
    assert (spelling(rules).write(first.guess), first.basis) == ("FERNS", "heuristic")
    assert second.basis == "optimal"


def test_obeying_hard_mode_loses_nothing():
    rules = Rules(5, "A-Z", feedback="positions", secrets=IGHT, guesses=IGHT, hard=True)
    found = review(parse_transcript("light might night", rules, secret="night"))
    assert [turn.loss for turn in found.turns] == approx([5 / 6, 0, 0])
    assert [turn.skill for turn in found.turns] == ["costly", "best", "best"]


def test_past_the_limit_a_hint_plays_on():
    rules = Rules(5, "A-Z", feedback="positions", secrets=IGHT, guesses=IGHT, max_guesses=1)
    found = hint(parse_transcript("light -GGGG", rules))
    assert (found.guess, found.win_chance, found.expected_guesses) == ("FERNS", 0, 2)
    late = review(parse_transcript("light ferns night", rules, secret="night"))
    assert (late.solved, late.lost) == (True, True)
    assert late.expected_guesses + late.loss - late.luck == approx(3)


def test_the_last_guess_could_win_in_a_game_of_any_size():
    found = hint(Transcript(Rules(7, 9, max_guesses=1)))
    assert (found.is_candidate, found.basis) == (True, "optimal")
    assert math.isclose(found.win_chance, 9**-7, rel_tol=1e-6)


def test_weights_refuse_what_needs_the_exact_search(tmp_path):
    rules = Rules(2, "AB", secrets={"AA": 1, "AB": 2, "BB": 3})
    with pytest.raises(OptionError, match="only objective is the average"):
        hint(Transcript(rules), objective="worst")
    for option in ({"objective": "worst"}, {"prices": [1, 2]}, {"checkpoint": tmp_path / "work"}):
        with pytest.raises(OptionError, match=f"Leave out {next(iter(option))}"):
            solve(rules, **option)
    assert not list(tmp_path.iterdir())


def test_a_time_limit_ends_a_search_under_weights():
    found = solve(larger_game("black", 4), time_limit=0.01)
    assert (found.proven, verify(found.strategy).average) == (False, found.average)


@pytest.mark.parametrize(
    ("first_letters", "basis"), [("FLMN", "optimal"), ("BEFLMNRSW", "heuristic")]
)
def test_with_no_list_of_guesses_any_letters_may_tell_a_family_apart(first_letters, basis):
    weights = {f"{letter}IGHT": number for number, letter in enumerate(first_letters, 1)}
    limit = 2 if basis == "optimal" else 3
    found = hint(
        Transcript(Rules(5, "A-Z", feedback="positions", weights=weights, max_guesses=limit))
    )
    assert (found.win_chance, found.basis) == (1, basis)
