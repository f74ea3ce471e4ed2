"""The other words: listed guesses that are no listed secret.

A list of secrets is only a belief about the other side, who may have chosen any word.
"""

from dataclasses import replace
from functools import lru_cache

from pegwise.core.codes import Code, CodeLike
from pegwise.core.grammar import counted
from pegwise.core.rules import (
    Rules,
    guess_space,
    read_legal,
    secret_space,
    spelling,
    unlisted_space,
)
from pegwise.core.space import Space

AMONG_OTHER_WORDS = "No listed secret fits every reply, so these are the other words that do."


def others_fit(count: int) -> str:
    """A clause that says how many other words agree with the replies."""
    return f"{counted(count, 'other listed word')} {'fits' if count == 1 else 'fit'}"


@lru_cache(maxsize=16)
def every_word(rules: Rules) -> Space:
    """The secrets and the other words. Without both lists, that is just the secrets."""
    if not (rules.secrets and rules.guesses):
        return secret_space(rules)
    allowed, guesses = unlisted_space(rules, "secret"), guess_space(rules)
    if allowed == unlisted_space(rules, "guess"):
        return guesses
    return replace(allowed, listed=b"".join(code for code in guesses if not allowed.fault(code)))


def has_other_words(rules: Rules) -> bool:
    """Whether some listed guess could be a secret but is not listed as one."""
    return bool(rules.guesses) and every_word(rules).size > rules.secret_count


def read_secret(rules: Rules, code: CodeLike) -> Code:
    """The code that the other side says it had. The lists are no reason to disbelieve it."""
    return read_legal(rules, code, "secret", unlisted_space(rules, "secret"))


def widened(rules: Rules, secret: Code | None = None) -> Rules:
    """The rules under which any other word may be the secret.

    So may `secret`, a code that the game itself has shown, if only the lists stand against it.
    """
    if secret and every_word(rules).fault(secret):
        is_allowed = not unlisted_space(rules, "secret").fault(secret)
        return _widened(rules, (secret,) if is_allowed else ())
    return _widened(rules, ())


@lru_cache(maxsize=16)
def _widened(rules: Rules, unlisted: tuple[Code, ...]) -> Rules:
    if not (unlisted or has_other_words(rules)):
        return rules
    words, weights = spelling(rules).write_many([*every_word(rules), *unlisted]), None
    if rules.weights:  # a word that the list lacks is as unlikely as any in it
        weights = dict.fromkeys(words, min(rules.weights.in_order)) | dict(rules.weights)
    return replace(rules, secrets=tuple(words), weights=weights)  # type: ignore[arg-type]
