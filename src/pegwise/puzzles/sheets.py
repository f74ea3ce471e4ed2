"""A set of puzzles as text, as a worksheet, or as a data set."""

import textwrap
from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path
from string import Template

from pegwise.core.rules import Rules, spelling
from pegwise.deduction.dialects import dialect_of
from pegwise.deduction.steps import Step
from pegwise.formats.colors import NEUTRAL, are_colors, peg_colors
from pegwise.formats.results import json_fields, to_json
from pegwise.puzzles.making import Puzzle, PuzzleSet
from pegwise.puzzles.wording import clue_in_words, task_of

_NARROW = 5  # characters in a code, so that two puzzles fit side by side


def _text(made: PuzzleSet) -> str:
    """It holds no answer, and each puzzle reads back as a game."""
    lines = [f"# {line}" for line in textwrap.wrap(task_of(made.rules), 78)]
    for number, one in enumerate(made.puzzles, 1):
        lines += ["", f"Puzzle {number} ({one.difficulty})"]
        lines += [f"{turn.guess}: {clue_in_words(turn, made.rules)}" for turn in one.turns]
    return "\n".join([*lines, ""])


def _json_lines(made: PuzzleSet) -> str:
    return "".join(to_json({"rules": made.rules} | json_fields(one)) + "\n" for one in made.puzzles)


def _worksheet(made: PuzzleSet) -> str:
    rules, numbered = made.rules, list(enumerate(made.puzzles, 1))
    page = Template(Path(__file__).with_name("worksheet.html").read_text(encoding="utf-8"))
    return page.substitute(
        title=f"Crack the {dialect_of(rules).code}",
        task=escape(task_of(rules)),
        key=escape(_key(rules)),
        columns=2 if rules.pegs * max(map(len, rules.symbols)) <= _NARROW else 1,
        puzzles="\n".join(_question(*pair, rules) for pair in numbered),
        answers="\n".join(_answer(*pair, rules) for pair in numbered),
        seed=made.seed,
    )


def _key(rules: Rules) -> str:
    """The steps may use shorter words than the clues."""
    words = dialect_of(rules)
    if " " in words.exact or rules.feedback in ("positions", "total"):
        return ""
    return (
        f"A {words.exact} is a {words.symbol} that is correct and well placed. "
        f"A {words.near} is one that is correct but wrongly placed."
    )


def _question(number: int, one: Puzzle, rules: Rules) -> str:
    clues = "".join(
        f"<tr><th>{at}</th><td>{_pegs(turn.guess, rules)}</td>"
        f'<td class="{rules.feedback}">{escape(clue_in_words(turn, rules))}</td></tr>'
        for at, turn in enumerate(one.turns, 1)
    )
    blanks = '<span class="pegs blank">' + "<b></b>" * rules.pegs + "</span>"
    return (
        f'<section class="puzzle">{_heading(number, one)}<table>{clues}'
        f'<tr class="answer"><th></th><td>{blanks}</td><td>Your answer</td></tr></table></section>'
    )


def _answer(number: int, one: Puzzle, rules: Rules) -> str:
    heading = _heading(number, one, _pegs(one.solution, rules))
    return f'<section class="worked">{heading}{_steps(one.steps)}</section>'


def _heading(number: int, one: Puzzle, more: str = "") -> str:
    return f"<h2>Puzzle {number} <small>{one.difficulty}</small> {more}</h2>"


def _pegs(code: str, rules: Rules) -> str:
    cells = []
    for symbol in spelling(rules).read(code):
        color = peg_colors(rules)[symbol] if are_colors(rules.symbols) else NEUTRAL
        style = f' style="border-color: {color.css}"' * (color is not NEUTRAL)
        cells.append(f"<b{style}>{escape(rules.symbols[symbol])}</b>")
    return f'<span class="pegs">{"".join(cells)}</span>'


def _steps(steps: Sequence[Step]) -> str:
    items = "".join(f"<li>{escape(step.text)}{_steps(step.steps)}</li>" for step in steps)
    return f"<ol>{items}</ol>" if steps else ""


WRITERS: dict[str, Callable[[PuzzleSet], str]] = {
    "text": _text,
    "html": _worksheet,
    "jsonl": _json_lines,
}
