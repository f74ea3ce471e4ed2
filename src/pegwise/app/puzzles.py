"""The day's puzzle, and others."""

from datetime import date
from typing import Any

from pegwise.app.assistant import misfits
from pegwise.app.fields import Fields
from pegwise.app.games import described
from pegwise.core.errors import OptionError
from pegwise.core.other_words import every_word
from pegwise.core.quoting import quoted
from pegwise.core.rules import Rules, read_legal
from pegwise.deduction.steps import Difficulty
from pegwise.puzzles import making
from pegwise.puzzles.wording import task_of

# From Monday on. The weekend has the longest.
_WEEK: list[tuple[str, Difficulty]] = [
    ("lock", "easy"),
    ("mastermind", "easy"),
    ("lock", "medium"),
    ("bulls-and-cows", "easy"),
    ("mastermind", "medium"),
    ("lock", "hard"),
    ("bulls-and-cows", "medium"),
]


def daily(fields: Fields) -> dict[str, Any]:
    """The date is the seed, so everyone gets the same one with no server to agree on it."""
    text = fields.required("day", str)
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise OptionError(f"{quoted(text)} is no date.") from None
    preset, difficulty = _WEEK[day.weekday()]
    return _made(Rules.preset(preset), difficulty, int(f"{day:%Y%m%d}"))


def puzzle(fields: Fields) -> dict[str, Any]:
    return _made(fields.rules(), fields.word("difficulty"), None)


def attempt(fields: Fields) -> list[tuple[int, str]]:
    """The clues that an answer does not fit. It must be a listed word, where there is a list."""
    rules = fields.rules()
    read_legal(rules, fields.required("code", str), "secret", every_word(rules))
    return misfits(fields)


def _made(rules: Rules, difficulty: Difficulty | None, seed: int | None) -> dict[str, Any]:
    [made] = making.puzzle(rules, difficulty=difficulty, seed=seed).puzzles
    return {
        "game": described(rules),
        "task": task_of(rules, with_marks=False),
        "clues": [(turn.guess, turn.reply) for turn in made.turns],
        "solution": made.solution,
        "difficulty": made.difficulty,
        "steps": made.steps,
    }
