"""A game as the page holds it: the choices that make its rules, and all that follows from them."""

from random import Random
from typing import Any

from pegwise.app.fields import Fields
from pegwise.coach.books import BOOKS
from pegwise.core.feedback_rules import POSITIONS
from pegwise.core.presets import PRESETS
from pegwise.core.rules import Rules, feedback_of, guess_space, has_lists, secret_space, spelling
from pegwise.drawing.colors import BOARD_COLORS
from pegwise.engine.ranking import MEASURES
from pegwise.referee.alternatives import EXPLANATIONS

SOLVE = "solve"  # as a strategy's name: prove one now

_MOST_SECRETS_TO_BUILD, _MOST_GUESSES_TO_BUILD = 40_000, 100_000
_MOST_PAIRS_TO_PROVE, _MOST_GUESSES_TO_PROVE = 30_000_000, 20_000


def catalog() -> dict[str, Any]:
    """What the page needs before the engine is there."""
    return {
        "games": {name: described(Rules.preset(name)) for name in PRESETS},
        "colors": {name: [color.css, color.is_dark] for name, color in BOARD_COLORS.items()},
        "other_rules": EXPLANATIONS,
    }


def game(fields: Fields) -> dict[str, Any]:
    rules, notes = fields.noted_rules()
    return {"game": described(rules), "notes": notes}


def text(fields: Fields) -> str:
    return fields.file_text()


def described(rules: Rules) -> dict[str, Any]:
    return {
        "choices": _choices_of(rules),
        "rules": rules,
        "count": rules.secret_count,
        "example": _example(rules),
        "strategies": strategies_for(rules),
    }


def preset_of(rules: Rules) -> str | None:
    """Only the preset with another feedback has lists, which are slow to load."""
    alike = (name for name, given in PRESETS.items() if ("feedback" in given) == has_lists(rules))
    return next((name for name in alike if Rules.preset(name) == rules), None)


def strategies_for(rules: Rules) -> dict[str, bool]:
    """Each that the explorer offers, and whether it is proven optimal."""
    preset, secrets, guesses = preset_of(rules), rules.secret_count, rules.guess_count
    offered = {aim: is_proven for (name, aim), is_proven in BOOKS.items() if name == preset}
    if secrets <= _MOST_SECRETS_TO_BUILD and guesses <= _MOST_GUESSES_TO_BUILD:
        offered |= dict.fromkeys(MEASURES, False)
    if secrets * guesses <= _MOST_PAIRS_TO_PROVE and guesses <= _MOST_GUESSES_TO_PROVE:
        offered[SOLVE] = True
    return offered


def _choices_of(rules: Rules) -> dict[str, object]:
    """The same for equal rules, however they were first given."""
    if preset := preset_of(rules):
        return {"game": preset}
    choices = {
        "pegs": rules.pegs,
        "symbols": ",".join(rules.symbols) + "," * (len(rules.symbols) == 1),
        "repeats": rules.repeats,
        "leading_zero": rules.leading_zero,
        "blank": rules.blank,
        "feedback": rules.feedback,
        "secrets": _as_text(rules.secrets),
        "guesses": _as_text(rules.guesses),
    }
    return {name: value for name, value in choices.items() if value}


def _as_text(codes: tuple[str, ...] | None) -> str:
    return " ".join(code.replace(" ", ",") for code in codes or ())


def _example(rules: Rules) -> dict[str, str]:
    """A guess that earns as many kinds of mark as a few draws can find, with no repeats."""
    random, write, feedback = Random(1), spelling(rules).write, feedback_of(rules)
    guesses = secret_space(rules) if rules.secrets else guess_space(rules)
    pairs = [
        (secret_space(rules).random_code(random), guesses.random_code(random)) for _ in range(200)
    ]
    secret, guess = max(
        pairs, key=lambda pair: (len(set(POSITIONS.score(*pair))), sum(map(len, map(set, pair))))
    )
    return {
        "secret": write(secret),
        "guess": write(guess),
        "reply": feedback.write(feedback.score(secret, guess)),
        "marks": POSITIONS.score(secret, guess),
    }
