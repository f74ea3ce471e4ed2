"""A game as the page holds it: the choices that make its rules, and all that follows from them."""

from random import Random

from pegwise.app.fields import Answer, Fields
from pegwise.coach.books import BOOKS
from pegwise.core.feedback_rules import FEEDBACKS
from pegwise.core.presets import PRESETS
from pegwise.core.rules import (
    LISTS,
    Rules,
    feedback_of,
    has_lists,
    rules_as_dict,
    secret_space,
    spelling,
)
from pegwise.drawing.colors import BOARD_COLORS
from pegwise.engine.ranking import MEASURES
from pegwise.position import Position
from pegwise.referee.alternatives import EXPLANATIONS

SOLVE = "solve"  # as a strategy's name: prove one now

_MOST_SECRETS_TO_BUILD, _MOST_GUESSES_TO_BUILD = 40_000, 100_000
_MOST_PAIRS_TO_PROVE, _MOST_GUESSES_TO_PROVE = 30_000_000, 20_000

# The title of each preset and a few words on it, in the order of the form.
_TITLES = {
    "mastermind": ("Mastermind", "4 pegs, 6 colours"),
    "classic": ("Classic colours", "The 1970s board"),
    "bulls-and-cows": ("Bulls and Cows", "4 different digits"),
    "words": ("Words", "5 letters, as in Wordle"),
    "lock": ("Lock", "3 digits"),
    "digits": ("Digits", "4 digits, with repeats"),
    "super": ("Super", "5 pegs, 8 colours"),
    "letters": ("Hard mode", "4 of all 26 letters"),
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
    # Lists are slow to load, and only a preset that names its feedback has any.
    alike = (name for name, given in PRESETS.items() if ("feedback" in given) == has_lists(rules))
    return next((name for name in alike if Rules.preset(name) == rules), None)


def strategies_for(rules: Rules) -> dict[str, bool]:
    """Each strategy that the explorer offers, and whether it is proven optimal."""
    preset, secrets, guesses = preset_of(rules), rules.secret_count, rules.guess_count
    offered = {aim: is_proven for (name, aim), is_proven in BOOKS.items() if name == preset}
    if secrets <= _MOST_SECRETS_TO_BUILD and guesses <= _MOST_GUESSES_TO_BUILD:
        offered |= dict.fromkeys(MEASURES, False)
    if secrets * guesses <= _MOST_PAIRS_TO_PROVE and guesses <= _MOST_GUESSES_TO_PROVE:
        offered[SOLVE] = True
    return offered


def _choices_of(rules: Rules) -> dict[str, object]:
    """The choices that make the rules: the same for equal rules, however they were first given."""
    if preset := preset_of(rules):
        return {"game": preset}
    choices = rules_as_dict(rules)
    choices |= {name: _list_as_text(choices[name]) for name in LISTS}
    choices["symbols"] = ",".join(rules.symbols)
    if len(rules.symbols) == 1:
        choices["symbols"] += ","  # or else it would be read as a run of characters
    return {name: value for name, value in choices.items() if value}


def _list_as_text(codes: tuple[str, ...] | None) -> str:
    return " ".join(code.replace(" ", ",") for code in codes or ())


def _example(rules: Rules) -> dict[str, str]:
    """A secret and a guess to explain the replies by, with a mark for each peg of the guess.

    Of a few draws, it is the one with the most kinds of mark, and then with the fewest repeats.
    """
    random, write, feedback = Random(1), spelling(rules).write, feedback_of(rules)
    guesses = secret_space(rules) if rules.secrets else Position(rules).guesses
    pairs = [
        (secret_space(rules).random_code(random), guesses.random_code(random)) for _ in range(200)
    ]
    marks = {pair: _WITH_MARKS.marks(_WITH_MARKS.score(*pair)) for pair in pairs}
    secret, guess = max(pairs, key=lambda own: (len(set(marks[own])), sum(map(len, map(set, own)))))
    return {
        "secret": write(secret),
        "guess": write(guess),
        "reply": feedback.write(feedback.score(secret, guess)),
        "marks": marks[secret, guess],
    }
