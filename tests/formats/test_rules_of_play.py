"""Hard mode, a limit on guesses and weights, in the verifier and in strategy files."""

import json
import random
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from pegwise import (
    Node,
    Rules,
    RulesError,
    Strategy,
    StrategyError,
    Transcript,
    load_strategy,
    save_strategy,
    score,
    verify,
)

WORDS = ["BATCH", "BLIMP", "LATCH", "MATCH"]
FREE = Rules(5, "A-Z", feedback="positions", secrets=WORDS, guesses=WORDS)
WEIGHTS = {"BATCH": 4, "BLIMP": 0.5, "LATCH": 2.5, "MATCH": 1}
BY_CANDIDATES = Node(
    "BATCH", {"G----": Node("BLIMP"), "-GGGG": Node("LATCH", {"-GGGG": Node("MATCH")})}
)
BY_A_PROBE = Node(
    "BATCH",
    {
        "G----": Node("BLIMP"),
        "-GGGG": Node("BLIMP", {"-Y---": Node("LATCH"), "---Y-": Node("MATCH")}),
    },
)


def test_a_guess_that_hard_mode_forbids_makes_a_tree_invalid():
    hard = replace(FREE, hard=True)
    assert verify(Strategy(FREE, BY_A_PROBE)).total == 9
    assert verify(Strategy(hard, BY_CANDIDATES)).total == 8
    result = verify(Strategy(hard, BY_A_PROBE))
    assert (result.valid, result.secret) == (False, "LATCH")
    assert result.reason == (
        "the guess BLIMP on turn 2 breaks hard mode: after BATCH -GGGG it must have A in place 2"
    )


def test_hard_mode_binds_from_the_turns_before_the_tree():
    rest, after = BY_A_PROBE.next["-GGGG"], Transcript(FREE, [("BATCH", "-GGGG")]).turns
    assert verify(Strategy(FREE, rest, after)).valid
    assert not verify(Strategy(replace(FREE, hard=True), rest, after)).valid


def obeys(guess, turns):
    for earlier, marks in turns:
        marked = Counter(own for own, mark in zip(earlier, marks, strict=True) if mark != "-")
        if any(mark == "G" and guess[at] != earlier[at] for at, mark in enumerate(marks)):
            return False
        if any(guess.count(letter) < times for letter, times in marked.items()):
            return False
    return True


def random_tree(rules, secrets, chance):
    guess = chance.choice(secrets if chance.random() < 0.7 else rules.guesses)
    parts = {}
    for secret in secrets:
        if secret != guess:
            parts.setdefault(score(secret, guess, rules), []).append(secret)
    return Node(guess, {reply: random_tree(rules, part, chance) for reply, part in parts.items()})


def test_the_verifier_agrees_with_playing_each_secret():
    chance, verdicts = random.Random(1), Counter()
    for _ in range(300):
        words = sorted({"".join(chance.choices("ABC", k=4)) for _ in range(9)})
        weights = {word: chance.uniform(0.1, 9) for word in words}
        rules = Rules(
            4,
            "ABC",
            feedback="positions",
            secrets=weights if chance.random() < 0.5 else words,
            guesses=words,
            hard=chance.random() < 0.7,
            max_guesses=chance.choice([None, 2, 3, 4]),
        )
        tree, lengths, failed = random_tree(rules, words, chance), {}, []
        for secret in words:
            node, turns = tree, []
            while node.guess != secret:
                if rules.hard and not obeys(node.guess, turns):
                    failed.append(secret)
                turns.append((node.guess, score(secret, node.guess, rules)))
                node = node.next[turns[-1][1]]
            lengths[secret] = len(turns) + 1
        late = [word for word in words if lengths[word] > (rules.max_guesses or 99)]
        failed += [] if rules.weights else late
        result = verify(Strategy(rules, tree))
        assert (result.valid, result.secret) == (not failed, min(failed, default=None))
        verdicts[result.valid, bool(result.lost)] += 1
        if result.valid:
            weight = rules.weights or dict.fromkeys(words, 1)
            whole = sum(weight.values())
            assert result.total == sum(lengths.values())
            assert result.average == pytest.approx(
                sum(weight[w] * lengths[w] for w in words) / whole
            )
            lost = rules.max_guesses and pytest.approx(sum(weight[w] for w in late) / whole)
            assert result.lost == lost
    assert min(verdicts.values()) > 20
    assert len(verdicts) == 3


def test_only_a_tree_under_weights_may_pass_the_limit():
    short = replace(FREE, max_guesses=2)
    result = verify(Strategy(short, BY_CANDIDATES))
    assert result.reason == "the guess MATCH on turn 3 is past the limit of 2 guesses"
    result = verify(Strategy(replace(short, weights=WEIGHTS), BY_CANDIDATES))
    assert (result.valid, result.lost, result.average) == (True, 1 / 8, 13 / 8)
    assert (result.total, result.worst, result.histogram) == (8, 3, (1, 2, 1))


@pytest.mark.parametrize(
    "more",
    [{"hard": True}, {"weights": WEIGHTS}, {"hard": True, "weights": WEIGHTS, "max_guesses": 3}],
)
def test_hard_mode_and_weights_have_a_version_of_their_own(more, tmp_path):
    strategy, path = Strategy(replace(FREE, **more), BY_CANDIDATES), tmp_path / "tree.json"
    save_strategy(strategy, path)
    stored = json.loads(path.read_text())
    assert stored["version"] == 4
    assert stored["rules"].items() >= more.items()
    assert load_strategy(path) == strategy
    with pytest.raises(StrategyError, match="It is for"):
        load_strategy(path, FREE)


def test_a_file_of_version_4_opens():
    strategy = load_strategy(Path(__file__).parents[1] / "data" / "strategy_version_4.json")
    rules = replace(FREE, hard=True, weights=WEIGHTS, max_guesses=2)
    assert strategy == Strategy(rules, BY_CANDIDATES)


def test_a_limit_alone_is_stored_as_before(tmp_path):
    limited = replace(FREE, max_guesses=3)
    save_strategy(Strategy(FREE, BY_CANDIDATES), free := tmp_path / "free.json")
    save_strategy(Strategy(limited, BY_CANDIDATES), path := tmp_path / "limited.json")
    assert path.read_text() == free.read_text()
    assert load_strategy(path, limited).rules == limited


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hard": "yes"}, 'true or false as "hard"'),
        ({"max_guesses": 0}, "from 1 up"),
        ({"max_guesses": True}, "from 1 up"),
        ({"weights": [1, 2, 3, 4]}, 'an object as "weights"'),
        ({"weights": {"BATCH": 1}}, "'BLIMP' has no weight"),
        ({"weights": WEIGHTS | {"BATCH": "4"}}, "must be a positive number"),
    ],
)
def test_damaged_rules_in_a_file(change, message, tmp_path):
    save_strategy(Strategy(replace(FREE, hard=True), BY_CANDIDATES), path := tmp_path / "t.json")
    stored = json.loads(path.read_text())
    path.write_text(json.dumps(stored | {"rules": stored["rules"] | change}))
    with pytest.raises((StrategyError, RulesError), match=message):
        load_strategy(path)


@pytest.mark.parametrize("format", ["csv", "paths", "braces", "outline"])
@pytest.mark.parametrize("more", [{"hard": True}, {"max_guesses": 2}, {"weights": WEIGHTS}])
def test_a_format_holds_a_whole_tree_whether_or_not_it_obeys(format, more, tmp_path):
    strategy, path = Strategy(replace(FREE, **more), BY_A_PROBE), tmp_path / "tree"
    save_strategy(strategy, path, format=format)
    assert load_strategy(path, strategy.rules) == strategy
