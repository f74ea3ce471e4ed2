"""A set of puzzles as text, as a worksheet, or as a data set."""

import textwrap
from collections.abc import Callable, Sequence
from html import escape
from itertools import zip_longest
from pathlib import Path
from string import Template

from pegwise.core.results import json_fields, to_json
from pegwise.core.rules import Rules, feedback_of, spelling
from pegwise.deduction.steps import Step
from pegwise.drawing.colors import are_colors, peg_colors
from pegwise.formats.dialects import dialect_of, glossary_of
from pegwise.puzzles.making import Puzzle, PuzzleSet
from pegwise.puzzles.wording import clue_in_words, task_of

_NARROW = 5  # characters in a code, so that two puzzles fit side by side


def _text(made: PuzzleSet) -> str:
    """The puzzles as text that holds no answer. Each reads back as a game."""
    lines = [f"# {line}" for line in textwrap.wrap(task_of(made.rules), 78)]
    # A title that is no comment keeps two puzzles from being read as one game.
    lead = "# " if len(made.puzzles) == 1 else ""
    for number, one in enumerate(made.puzzles, 1):
        lines += ["", f"{lead}Puzzle {number} ({one.difficulty})"]
        lines += [f"{turn.guess}: {clue_in_words(turn, made.rules)}" for turn in one.turns]
    return "\n".join([*lines, ""])


def _json_lines(made: PuzzleSet) -> str:
    return "".join(to_json({"rules": made.rules} | json_fields(one)) + "\n" for one in made.puzzles)


def _worksheet(made: PuzzleSet) -> str:
    """A web page to print: the puzzles, and then their worked answers."""
    rules, numbered = made.rules, list(enumerate(made.puzzles, 1))
    longest = max(map(len, rules.symbols))
    page = Template(Path(__file__).with_name("worksheet.html").read_text(encoding="utf-8"))
    return page.substitute(
        title=f"Crack the {dialect_of(rules).code}",
        task=escape(task_of(rules)),
        key=escape(glossary_of(rules)),
        columns=2 if rules.pegs * longest <= _NARROW else 1,
        width=1.6 if longest == 1 else round(0.6 * longest + 2, 1),
        puzzles="\n".join(_puzzle_html(*pair, rules) for pair in numbered),
        answers="\n".join(_answer_html(*pair, rules) for pair in numbered),
        seed=made.seed,
    )


def _puzzle_html(number: int, one: Puzzle, rules: Rules) -> str:
    feedback, clues = feedback_of(rules), ""
    for at, turn in enumerate(one.turns, 1):
        marks = feedback.marks(feedback.read_own(turn.reply, rules.pegs))
        cell = '<td class="marks">' if marks else "<td>"
        clues += (
            f"<tr><th>{at}</th><td>{_pegs_html(turn.guess, rules, marks)}</td>"
            f"{cell}{escape(clue_in_words(turn, rules))}</td></tr>"
        )
    blanks = '<span class="pegs blank">' + "<b></b>" * rules.pegs + "</span>"
    return (
        f'<section class="puzzle">{_heading_html(number, one)}<table>{clues}'
        f'<tr class="answer"><th></th><td>{blanks}</td><td>Your answer</td></tr></table></section>'
    )


def _answer_html(number: int, one: Puzzle, rules: Rules) -> str:
    heading = _heading_html(number, one, _pegs_html(one.solution, rules))
    return f'<section class="worked">{heading}{_steps_html(one.steps)}</section>'


def _heading_html(number: int, one: Puzzle, more: str = "") -> str:
    return f"<h2>Puzzle {number} <small>{one.difficulty}</small> {more}</h2>"


def _pegs_html(code: str, rules: Rules, marks: str = "") -> str:
    """A code as a row of boxes. Colour is an extra: the sheet must read in black and white."""
    cells = []
    for symbol, mark in zip_longest(spelling(rules).read(code), marks):
        name = escape(rules.symbols[symbol])
        if len(rules.symbols[symbol]) > 1 and are_colors(rules.symbols):
            name = f'<i style="background: {peg_colors(rules)[symbol].css}"></i>{name}'
        cells.append(f'<b class="{mark}">{name}</b>' if mark else f"<b>{name}</b>")
    return f'<span class="pegs">{"".join(cells)}</span>'


def _steps_html(steps: Sequence[Step]) -> str:
    items = "".join(f"<li>{escape(step.text)}{_steps_html(step.steps)}</li>" for step in steps)
    return f"<ol>{items}</ol>" if steps else ""


WRITERS: dict[str, Callable[[PuzzleSet], str]] = {
    "text": _text,
    "html": _worksheet,
    "jsonl": _json_lines,
}
