"""The rules of well-known games, as the arguments of Rules."""

import string
from typing import Any

from pegwise.core.dictionary import closed_game_words, word_weights
from pegwise.core.errors import RulesError
from pegwise.core.quoting import quoted
from pegwise.core.symbols import PEG_COLORS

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


def preset_fields(name: str) -> dict[str, Any]:
    """The arguments of Rules for a preset. Raises RulesError if there is none of that name."""
    if not isinstance(name, str) or name not in PRESETS:
        raise RulesError(f"There is no game {quoted(name)}. Choose from {', '.join(PRESETS)}.")
    if name == "words":
        secrets, guesses = closed_game_words("secret"), closed_game_words("secret", "guess")
        return PRESETS[name] | {"secrets": secrets, "guesses": guesses}
    if name == "wordle":
        words = list(word_weights())
        return PRESETS[name] | {"secrets": words, "guesses": words, "weights": word_weights()}
    return dict(PRESETS[name])
