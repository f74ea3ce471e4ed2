"""The coarse words of the English lists: they may be guessed, but Pegwise does not offer them."""

from dataclasses import replace
from functools import cache, lru_cache

from pegwise.core.codes import Code
from pegwise.core.dictionary import words_of_standing
from pegwise.core.presets import preset_fields
from pegwise.core.rules import Rules, sift, spelling


def is_coarse(rules: Rules, code: Code) -> bool:
    """Whether the code is a coarse word. Never under a user's own list, in whatever language."""
    if not rules.guesses or spelling(rules).write(code).lower() not in _coarse():
        return False
    return _has_english_guesses(rules)


@lru_cache(maxsize=4)
def without_coarse_words(rules: Rules) -> Rules:
    """The rules with none in either list. Some secret must not be coarse."""

    def plain(words: tuple[str, ...] | None) -> tuple[str, ...] | None:
        return words and tuple(word for word in words if word.lower() not in _coarse())

    return replace(rules, secrets=plain(rules.secrets), guesses=plain(rules.guesses))


@cache
def _coarse() -> frozenset[str]:
    return words_of_standing("coarse")


@lru_cache(maxsize=16)
def _has_english_guesses(rules: Rules) -> bool:
    """Whether they are those of `words`, less any that other options rule out."""
    codes, _ = sift(rules, list(preset_fields("words")["guesses"]), "guess")
    return tuple(spelling(rules).write_many(codes)) == rules.guesses
