"""A game as the page holds it: the choices that make its rules, and all that follows from them."""

import json
from random import Random
from string import ascii_uppercase
from typing import Any

from pegwise.app.fields import Answer, Fields
from pegwise.coach.books import BOOKS
from pegwise.core.feedback_rules import FEEDBACKS
from pegwise.core.picking import with_pickable_secrets
from pegwise.core.presets import OPEN_PRESETS, PRESETS
from pegwise.core.rules import (
    LISTS,
    Rules,
    feedback_of,
    has_lists,
    rules_as_dict,
    secret_space,
    spelling,
    with_limits,
)
from pegwise.drawing.colors import BOARD_COLORS
from pegwise.engine.ranking import MEASURES
from pegwise.position import Position
from pegwise.referee.alternatives import EXPLANATIONS

SOLVE = "solve"  # as a strategy's name: prove one now
FALLOUT = "fallout"

_MOST_SECRETS_TO_BUILD, _MOST_GUESSES_TO_BUILD = 40_000, 100_000
_MOST_PAIRS_TO_PROVE, _MOST_GUESSES_TO_PROVE = 30_000_000, 20_000

# The title of each preset and a few words on it, in the order of the form.
_TITLES = {
    "mastermind": ("Mastermind", "4 pegs, 6 colours"),
    "classic": ("Classic colours", "The 1970s board"),
    "bulls-and-cows": ("Bulls and Cows", "4 different digits"),
    "wordle": ("Wordle", "Any word, 6 guesses"),
    "words": ("Words", "5 letters, no limit"),
    FALLOUT: ("Fallout", "A terminal's words"),
    "lock": ("Lock", "3 digits"),
    "digits": ("Digits", "4 digits, with repeats"),
    "super": ("Super", "5 pegs, 8 colours"),
    "letters": ("Letters", "4 of all 26"),
    "eight-colors": ("Eight colours", "4 different, A to H"),
    "baseball": ("Baseball", "3 different, 1 to 9"),
}

_WITH_MARKS = next(rule for rule in FEEDBACKS.values() if rule.tells_marks)

DEFAULTS = {
    "game": "mastermind",
    "puzzle_game": "lock",
    "list_feedback": _WITH_MARKS.name,
    "mode": "break",
    "opponent": "average",
}
"""What the page chooses until its user does."""


def catalog() -> Answer:
    """What the page needs before the engine is there."""
    return {
        "games": {name: game_with(Rules.preset(name)) for name in PRESETS},
        "titles": _TITLES | {name: (name, "") for name in PRESETS if name not in _TITLES},
        "open_games": OPEN_PRESETS,
        "feedbacks": [(name, rule.label or rule.summary) for name, rule in FEEDBACKS.items()],
        "defaults": DEFAULTS,
        "colors": {name: [color.css, color.is_dark] for name, color in BOARD_COLORS.items()},
        "other_rules": EXPLANATIONS,
    }


def game(fields: Fields) -> Answer:
    """The game that some choices make, and notes on what was left out of its lists."""
    rules, notes = fields.rules_and_notes()
    return {"game": game_with(rules), "notes": notes}


def text(fields: Fields) -> str:
    """The text of an uploaded file, however it was saved."""
    return fields.file_text()


def game_with(rules: Rules) -> Answer:
    """The game that has these rules, as web/page/games.js describes it."""
    return {
        "choices": _choices_of(rules),
        "rules": rules,
        "count": rules.secret_count,
        "example": _example(rules),
        "strategies": strategies_for(rules),
    }


def preset_of(rules: Rules) -> str | None:
    """The name of the preset that has these rules, if any."""
    name = _preset_but_for_limits(rules)
    return name if name and Rules.preset(name) == rules else None


def _preset_but_for_limits(rules: Rules) -> str | None:
    """The name of a preset that differs at most in hard mode and its limit on guesses, if any."""
    # Lists are slow to load, so only the preset that could have these is tried.
    if has_lists(rules):
        names = ["wordle" if rules.weights else "words"]
    else:
        names = [name for name, given in PRESETS.items() if "feedback" not in given]
    for name in names:
        preset = Rules.preset(name)
        # A choice can change a preset's limit, but not lift it.
        limit = preset.max_guesses if rules.max_guesses else None
        if with_limits(rules, False, limit) == preset:
            return name
    return None


def strategies_for(rules: Rules) -> dict[str, bool]:
    """Each strategy that the explorer offers, and whether it is proven optimal."""
    if rules.weights:
        return {}  # these are all for secrets that are equally likely
    preset, secrets, guesses = preset_of(rules), rules.secret_count, rules.guess_count
    offered = {aim: True for name, aim in BOOKS if name == preset}
    can_build = secrets <= _MOST_SECRETS_TO_BUILD and guesses <= _MOST_GUESSES_TO_BUILD
    if can_build and not rules.max_guesses:  # a one-step strategy cannot keep to a limit
        offered |= dict.fromkeys(MEASURES, False)
    if secrets * guesses <= _MOST_PAIRS_TO_PROVE and guesses <= _MOST_GUESSES_TO_PROVE:
        offered[SOLVE] = True
    return offered


def _choices_of(rules: Rules) -> dict[str, object]:
    """The choices that make the rules: the same for equal rules, however they were first given."""
    if name := _preset_but_for_limits(rules):
        own, preset = rules_as_dict(rules), rules_as_dict(Rules.preset(name))
        changed = [key for key in ("hard", "max_guesses") if own[key] != preset[key]]
        return {"game": name} | {key: own[key] for key in changed}
    if of_fallout := _choices_as_fallout(rules):
        return of_fallout
    choices = rules_as_dict(rules)
    choices |= {name: _list_as_text(choices[name]) for name in LISTS}
    choices["weights"] = rules.weights and json.dumps(dict(rules.weights), ensure_ascii=False)
    choices["symbols"] = ",".join(rules.symbols)
    if len(rules.symbols) == 1:
        choices["symbols"] += ","  # or else it would be read as a run of characters
    return {name: value for name, value in choices.items() if value}


def _choices_as_fallout(rules: Rules) -> dict[str, object] | None:
    """The choices that make the rules as a game of Fallout, with any limit, if some do."""
    usual = OPEN_PRESETS[FALLOUT]
    if not (rules.secrets and rules.max_guesses and rules.secrets == rules.guesses):
        return None
    plain: dict[str, Any] = {"max_guesses": rules.max_guesses} | dict.fromkeys(LISTS, rules.secrets)
    is_english = rules.symbols == tuple(ascii_uppercase)
    if not is_english or rules != Rules(rules.pegs, ascii_uppercase, **usual | plain):
        return None
    choices: dict[str, object] = {"game": FALLOUT, "secrets": _list_as_text(rules.secrets)}
    if rules.max_guesses != usual["max_guesses"]:
        choices["max_guesses"] = rules.max_guesses
    return choices


def _list_as_text(codes: tuple[str, ...] | None) -> str:
    return " ".join(code.replace(" ", ",") for code in codes or ())


def _example(rules: Rules) -> dict[str, str]:
    """A secret and a guess to explain the replies by, with a mark for each peg of the guess.

    Of a few draws, it is the one with the most kinds of mark, and then with the fewest repeats.
    """
    random, write, feedback = Random(1), spelling(rules).write, feedback_of(rules)
    secrets = secret_space(with_pickable_secrets(rules))
    guesses = secrets if rules.secrets else Position(rules).guesses
    pairs = [(secrets.random_code(random), guesses.random_code(random)) for _ in range(200)]
    marks = {pair: _WITH_MARKS.marks(_WITH_MARKS.score(*pair)) for pair in pairs}
    secret, guess = max(pairs, key=lambda own: (len(set(marks[own])), sum(map(len, map(set, own)))))
    return {
        "secret": write(secret),
        "guess": write(guess),
        "reply": feedback.write(feedback.score(secret, guess)),
        "marks": marks[secret, guess],
    }
