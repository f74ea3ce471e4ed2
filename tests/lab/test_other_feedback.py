"""The lab under a feedback rule that it has never heard of, against brute force."""

import json

import gymnasium
import pytest
import reference
import toy_rule

from pegwise import Rules, candidates, evaluate, grade, reply_table

score = toy_rule.RULE.score


@pytest.fixture
def rules():
    with toy_rule.registered():
        yield Rules(3, 4, feedback=toy_rule.NAME)


def game_against(secret, codes):
    """The turns of a player who guesses the least code that fits."""
    turns = [(codes[0], score(secret, codes[0]))]
    while turns[-1][0] != secret:
        guess = next(code for code in codes if all(score(code, g) == r for g, r in turns))
        turns.append((guess, score(secret, guess)))
    return turns


def test_the_reply_table(rules):
    scored, codes = reply_table(rules), reference.codes(rules)
    assert [[scored.replies[cell] for cell in row] for row in scored.table] == [
        [score(secret, guess) for guess in codes] for secret in codes
    ]


def test_a_solver_and_its_log(rules, tmp_path):
    codes = reference.codes(rules)
    games = {secret: game_against(secret, codes) for secret in codes}
    total = sum(map(len, games.values()))
    result = evaluate(lambda game: candidates(game)[0], rules)
    assert result.total == total
    lines = [json.dumps({"secret": secret, "history": turns}) for secret, turns in games.items()]
    (tmp_path / "log").write_text("\n".join(lines))
    # A new process would not know a rule that is registered only in this one.
    grades = grade(tmp_path / "log", rules, threads=1)
    [player] = grades.players
    assert (grades.problems, player.histogram) == ((), result.histogram)
    assert (player.guesses, player.could_win, player.wrongly_scored) == (total, total, 0)


@pytest.mark.parametrize("observation", ["array", "text"])
def test_the_environment(rules, observation):
    env = gymnasium.make(
        "pegwise.environment:Pegwise-v0", rules=rules, observation=observation, reward="loss"
    )
    env.reset(options={"secret": "421"})
    for at, (guess, reply) in enumerate(game_against("421", reference.codes(rules))):
        seen, reward, is_won, _, _ = env.step(guess)
        assert seen in env.observation_space and reward <= 0 and is_won == (guess == "421")
        if observation == "text":
            assert seen.endswith(f"{guess}: {reply}\n")
        else:
            assert list(seen[at, 3:]) == toy_rule.RULE.numbers(reply)
