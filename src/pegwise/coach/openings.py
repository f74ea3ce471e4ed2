"""The first two turns of `wordle`, which ship. `scripts/make-openings` writes their files."""

from functools import cache
from pathlib import Path

from pegwise.coach.choices import Choice, Outlook
from pegwise.core.dictionary import word_weights
from pegwise.core.english_rules import has_dictionary_weights
from pegwise.core.presets import PRESETS
from pegwise.core.rules import spelling
from pegwise.position import Position

START = "start"
"""What stands in a file for the game before any turn."""


def path_of_openings(*, hard: bool) -> Path:
    """The file. A line is START or a reply to the first guess, then a guess and its outlook."""
    return Path(__file__).with_name("books") / ("wordle-hard.txt" if hard else "wordle.txt")


def opening(position: Position) -> Choice | None:
    """The shipped guess, if the game is `wordle` and has so far followed the shipped ones."""
    if len(position.clues) > 1 or position.consistent or not _is_wordle(position):
        return None
    lines, read = _lines(position.rules.hard), spelling(position.rules).read
    line: tuple[str, Outlook] | None = lines[START]
    for guess, reply, _ in position.clues:
        is_followed = guess == read(lines[START][0])
        line = lines.get(position.feedback.write(reply)) if is_followed else None
    return line and Choice(read(line[0]), "heuristic", lambda: line[1])


def _is_wordle(position: Position) -> bool:
    """Whether the rules are the preset's, in hard mode or not."""
    rules, preset = position.rules, PRESETS["wordle"]
    return (
        (rules.feedback, rules.max_guesses) == (preset["feedback"], preset["max_guesses"])
        and rules.secret_count == rules.guess_count == len(word_weights())
        and has_dictionary_weights(rules)
    )


@cache
def _lines(hard: bool) -> dict[str, tuple[str, Outlook]]:
    rows = map(str.split, path_of_openings(hard=hard).read_text(encoding="ascii").splitlines())
    return {key: (guess, Outlook(float(mean), float(lost))) for key, guess, mean, lost in rows}
