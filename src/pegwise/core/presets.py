"""The rules of well-known games, as the arguments of Rules."""

import string
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from pegwise.core.codes import CodeLike, split_code
from pegwise.core.cures import Cure
from pegwise.core.dictionary import closed_game_words, word_weights
from pegwise.core.errors import RulesError
from pegwise.core.quoting import quoted
from pegwise.core.symbols import PEG_COLORS, usual_order

PRESETS: dict[str, dict[str, Any]] = {
    "mastermind": {"pegs": 4, "symbols": "123456"},
    "classic": {"pegs": 4, "symbols": ",".join(PEG_COLORS[:6])},
    "super": {"pegs": 5, "symbols": "12345678"},
    "bulls-and-cows": {"pegs": 4, "symbols": string.digits, "repeats": "none"},
    "digits": {"pegs": 4, "symbols": string.digits},
    "letters": {"pegs": 4, "symbols": string.ascii_uppercase},
    "eight-colors": {"pegs": 4, "symbols": "ABCDEFGH", "repeats": "guess"},
    "lock": {"pegs": 3, "symbols": string.digits},
    "baseball": {"pegs": 3, "symbols": "123456789", "repeats": "none"},
    "words": {"pegs": 5, "symbols": string.ascii_uppercase, "feedback": "positions"},
    "wordle": {
        "pegs": 5,
        "symbols": string.ascii_uppercase,
        "feedback": "positions",
        "max_guesses": 6,
    },
}

OPEN_PRESETS: dict[str, dict[str, Any]] = {"fallout": {"feedback": "black", "max_guesses": 4}}
"""The games that are played on the user's own words, which give the pegs and the symbols."""

GAME_NAMES = (*PRESETS, *OPEN_PRESETS)


def preset_named(name: str) -> dict[str, Any]:
    """The arguments of Rules for a preset, less its lists. Raises RulesError unless in PRESETS."""
    if not isinstance(name, str) or name not in PRESETS | OPEN_PRESETS:
        raise RulesError(f"There is no game {quoted(name)}. Choose from {', '.join(GAME_NAMES)}.")
    if name in OPEN_PRESETS:
        cure = Cure("Give them with {}.", "words")
        raise RulesError(f"The game {name} needs the words that the screen shows.", cure)
    return dict(PRESETS[name])


def preset_fields(name: str, words: Iterable[CodeLike] | None = None) -> dict[str, Any]:
    """The arguments of Rules for a preset, with any `words` as its secrets and its guesses."""
    if words is not None:
        return _fields_with(name, words)
    given = preset_named(name)
    if name == "words":
        secrets, guesses = closed_game_words("secret"), closed_game_words("secret", "guess")
        return given | {"secrets": secrets, "guesses": guesses}
    if name == "wordle":
        return given | dict.fromkeys(("secrets", "guesses", "weights"), word_weights())
    return given


def _fields_with(name: str, words: Iterable[CodeLike]) -> dict[str, Any]:
    """The arguments of Rules for a preset that is played on these words."""
    if isinstance(words, str):
        words = words.split()
    elif isinstance(words, Iterator):
        words = list(words)
    lists = {"secrets": words, "guesses": words}
    if not (isinstance(name, str) and name in OPEN_PRESETS):
        return preset_named(name) | lists
    if not (rows := isinstance(words, Iterable) and [*map(split_code, words)]):
        raise RulesError(f"The game {name} needs a list of words, not {quoted(words)}.")
    symbols = usual_order(chain.from_iterable(rows), None)
    return OPEN_PRESETS[name] | lists | {"pegs": len(rows[0]), "symbols": symbols}
