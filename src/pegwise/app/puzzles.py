"""The day's puzzle, and others."""

from datetime import date

from pegwise.app.assistant import misfits
from pegwise.app.fields import Answer, Fields
from pegwise.app.games import game_with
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


def daily(fields: Fields) -> Answer:
    """The puzzle of a day. The date is its seed, so all get the same with no server to agree."""
    text = fields.required("day", str)
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise OptionError(f"{quoted(text)} is no date.") from None
    preset, difficulty = _WEEK[day.weekday()]
    return _new_puzzle(Rules.preset(preset), difficulty, int(f"{day:%Y%m%d}"))


def puzzle(fields: Fields) -> Answer:
    """A puzzle drawn at random."""
    return _new_puzzle(fields.rules(), fields.choice("difficulty"), None)


def attempt(fields: Fields) -> list[tuple[int, str]]:
    """The clues that an answer does not fit. It must be a listed word, where there is a list."""
    rules = fields.rules()
    read_legal(rules, fields.required("code", str), "secret", every_word(rules))
    return misfits(fields)


def _new_puzzle(rules: Rules, difficulty: Difficulty | None, seed: int | None) -> Answer:
    [made] = making.puzzle(rules, difficulty=difficulty, seed=seed).puzzles
    return {
        "game": game_with(rules),
        "task": task_of(rules, with_marks=False),
        "clues": [(turn.guess, turn.reply) for turn in made.turns],
        "solution": made.solution,
        "difficulty": made.difficulty,
        "steps": made.steps,
    }
