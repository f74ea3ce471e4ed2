"""How Pegwise picks a secret: for a match, a puzzle, an episode or a test of a solver."""

from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from random import Random

from pegwise.core.codes import Code
from pegwise.core.dictionary import closed_game_words
from pegwise.core.english_rules import has_dictionary_weights
from pegwise.core.rules import Rules, secret_space


def pick_secret(rules: Rules, random: Random) -> Code:
    """A secret at random: a common word under `wordle`, and else any, by its weight."""
    rules = with_pickable_secrets(rules)
    space = secret_space(rules)
    if not rules.weights:
        return space.random_code(random)
    return space[random.choices(range(space.size), cum_weights=_running_weights(rules))[0]]


def with_pickable_secrets(rules: Rules) -> Rules:
    """The rules with only the secrets that Pegwise picks. Only `wordle` has others.

    Its rare words are there for a game that someone else holds, and would be unfair to set.
    """
    return _with_common_secrets(rules) if rules.weights else rules


@lru_cache(maxsize=8)
def _with_common_secrets(rules: Rules) -> Rules:
    if not has_dictionary_weights(rules):
        return rules
    common = set(closed_game_words("secret"))
    secrets = tuple(word for word in rules.secrets or () if word.lower() in common)
    return replace(rules, secrets=secrets) if secrets else rules


@lru_cache(maxsize=8)
def _running_weights(rules: Rules) -> list[float]:
    return list(accumulate(rules.weights.in_order if rules.weights else ()))
