"""How Pegwise picks a secret: for a match, a puzzle, an episode or a test of a solver."""

from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from random import Random

from pegwise.core.codes import Code
from pegwise.core.dictionary import COMMON_WEIGHT, word_weights, words_of_standing
from pegwise.core.rules import Rules, secret_space, sift, spelling
from pegwise.core.weights import Weights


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
    if not (rules.weights and _are_the_dictionarys(rules.weights, rules)):
        return rules
    familiar = words_of_standing("familiar")
    common = {
        word: weight
        for word, weight in rules.weights.items()
        if weight == COMMON_WEIGHT and word.lower() in familiar
    }
    return replace(rules, secrets=tuple(common)) if common else rules


def _are_the_dictionarys(weights: Weights, rules: Rules) -> bool:
    """Whether the secrets and weights are those of `wordle`, less any that other options bar."""
    dictionary = word_weights()
    if any(dictionary.get(word.lower()) != weight for word, weight in weights.items()):
        return False
    codes, _ = sift(rules, list(dictionary), "secret")
    return tuple(spelling(rules).write_many(codes)) == rules.secrets


@lru_cache(maxsize=8)
def _running_weights(rules: Rules) -> list[float]:
    return list(accumulate(rules.weights.in_order if rules.weights else ()))
