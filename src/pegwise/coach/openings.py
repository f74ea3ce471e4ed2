"""The first two turns of `wordle`, which ship. `scripts/make-openings` writes their files."""

from collections import defaultdict
from functools import cache
from pathlib import Path

from pegwise.coach.choices import Choice
from pegwise.core.dictionary import word_weights
from pegwise.core.english_rules import has_dictionary_weights
from pegwise.core.presets import PRESETS
from pegwise.core.rules import Rules, spelling
from pegwise.engine.planner import Plan
from pegwise.position import Position

START = "start"
"""What stands in a file for the game before any turn."""


def path_of_openings(*, hard: bool) -> Path:
    """The file. A line is START or a reply to the first guess, then a guess and its outlook."""
    return Path(__file__).with_name("books") / ("wordle-hard.txt" if hard else "wordle.txt")


def shipped_guesses(position: Position) -> list[Choice]:
    """The best guesses that ship for the position: several on turn 1, and one on turn 2.

    There are none unless the game is `wordle`, and has so far played the best first guess.
    """
    if len(position.clues) > 1 or position.consistent or not _is_wordle(position):
        return []
    choices = _choices(position.rules.hard)
    if not position.clues:
        return choices[START]
    [(guess, reply, _)] = position.clues
    is_followed = guess == choices[START][0].guess
    return choices.get(position.feedback.write(reply), []) if is_followed else []


def _is_wordle(position: Position) -> bool:
    """Whether the rules are the preset's, in hard mode or not."""
    rules, preset = position.rules, PRESETS["wordle"]
    return (
        (rules.feedback, rules.max_guesses) == (preset["feedback"], preset["max_guesses"])
        and rules.secret_count == rules.guess_count == len(word_weights())
        and rules.symbols == tuple(preset["symbols"])
        and has_dictionary_weights(rules)
    )


@cache
def _choices(hard: bool) -> dict[str, list[Choice]]:
    """The file's guesses, by the key of their lines."""
    read, choices = spelling(Rules(5, "A-Z")).read, defaultdict(list)
    for line in path_of_openings(hard=hard).read_text(encoding="ascii").splitlines():
        key, guess, guesses, lost = line.split()
        choices[key].append(Choice.planned(Plan(read(guess), float(guesses), float(lost), False)))
    return dict(choices)
