"""What the dictionary says of a game's words, if its lists are those of `words` or `wordle`.

A user's own list is never filtered, in whatever language.
"""

from dataclasses import replace
from functools import lru_cache

from pegwise.core.codes import Code
from pegwise.core.dictionary import closed_game_words, sections, word_weights, words_of_standing
from pegwise.core.presets import PRESETS
from pegwise.core.rules import Rules, guess_space, sift, spelling

_SHUNNED = "coarse", "doubtful"


def is_shunned(rules: Rules, code: Code) -> bool:
    """Whether the code is a word to offer only if no other fits: a coarse or a doubtful one."""
    if not rules.guesses or spelling(rules).write(code).lower() not in words_of_standing(*_SHUNNED):
        return False
    return has_english_lists(rules)


@lru_cache(maxsize=4)
def shunned_codes(rules: Rules) -> frozenset[Code]:
    """All the codes that are shunned."""
    words = words_of_standing(*_SHUNNED) if has_english_lists(rules) else ()
    return frozenset(filter(None, spelling(rules).read_many([*words])))


@lru_cache(maxsize=4)
def without_shunned_words(rules: Rules) -> Rules:
    """The rules with none in either list. Some secret must not be shunned."""
    shunned = words_of_standing(*_SHUNNED)

    def plain(words: tuple[str, ...] | None) -> tuple[str, ...] | None:
        return words and tuple(word for word in words if word.lower() not in shunned)

    return replace(rules, secrets=plain(rules.secrets), guesses=plain(rules.guesses))


@lru_cache(maxsize=4)
def guesses_of_standing(rules: Rules, *standings: str) -> list[Code]:
    """The words of these standings that may be guessed, the likeliest first."""
    words = [word for one in sections() if one.standing in standings for word in one.words]
    allowed = set(guess_space(rules))
    return [code for code in spelling(rules).read_many(words) if code and code in allowed]


@lru_cache(maxsize=16)
def has_english_lists(rules: Rules) -> bool:
    """Whether the guesses are those of `words` or `wordle`, less any that other options bar."""
    if not rules.guesses or rules.pegs != PRESETS["wordle"]["pegs"]:
        return False
    return (
        has_dictionary_weights(rules)
        or _guesses_are(rules, closed_game_words("secret", "guess"))
        or _guesses_are(rules, list(word_weights()))
    )


@lru_cache(maxsize=16)
def has_dictionary_weights(rules: Rules) -> bool:
    """Whether the secrets and weights are those of `wordle`, less any that other options bar.

    A word that a game has shown to be its secret may have joined them.
    """
    if not rules.weights:
        return False
    known = word_weights()
    shared = sum(known.get(word.lower()) == weight for word, weight in rules.weights.items())
    if shared == len(known):
        return True
    if not shared or len(rules.weights) - shared > 1:
        return False
    allowed, _ = sift(rules, [*known], "secret")
    return shared == len(allowed)


def _guesses_are(rules: Rules, words: list[str]) -> bool:
    """Whether the list of guesses is just those of the words that the rules allow."""
    listed = rules.guesses or ()
    if len(listed) > len(words):
        return False
    codes, _ = sift(rules, words, "guess")
    return tuple(spelling(rules).write_many(codes)) == listed
