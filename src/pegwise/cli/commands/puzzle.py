"""`pegwise puzzle`: new puzzles."""

import sys
from pathlib import PurePath

import click

from pegwise.cli.inputs import rules_from
from pegwise.cli.options import json_option, rule_options
from pegwise.cli.outputs import check_outputs
from pegwise.cli.statuses import DONE
from pegwise.cli.terminal.output import print_json, warn
from pegwise.cli.terminal.progress import progress_bar
from pegwise.core.errors import OptionError
from pegwise.core.quoting import quoted
from pegwise.core.results import json_fields
from pegwise.core.rule_choices import RuleChoices
from pegwise.deduction.steps import DIFFICULTIES, Difficulty
from pegwise.formats.files import write_text
from pegwise.puzzles.making import puzzle_set
from pegwise.puzzles.sheets import WRITERS

_ENDINGS = {"": "text", ".txt": "text", ".html": "html", ".htm": "html", ".jsonl": "jsonl"}


def _format_of(output: str) -> str:
    """The format that the ending of the output names."""
    if (ending := PurePath(output).suffix.lower()) not in _ENDINGS:
        raise OptionError(
            f"No format has the ending {quoted(ending)}. Use .txt, .html or .jsonl, or give "
            "--format. For a PDF, print the html from a browser."
        )
    return _ENDINGS[ending]


@click.command("puzzle")
@rule_options
@click.option(
    "--difficulty", type=click.Choice(DIFFICULTIES), help="Keep only puzzles of this grade."
)
@click.option("--count", type=int, default=1, metavar="N", help="Make N puzzles. [default: 1]")
@click.option("--seed", type=int, metavar="N", help="Make the same puzzles again.")
@click.option(
    "--format",
    type=click.Choice(tuple(WRITERS)),
    help="The clues alone; a worksheet with worked answers; or a data set with the steps. "
    "[default: by the name of the output, or text]",
)
@click.option("--output", "-o", metavar="FILE", help="Write here, not to standard output.")
@json_option
def command(
    choices: RuleChoices,
    difficulty: Difficulty | None,
    count: int,
    seed: int | None,
    format: str | None,
    output: str | None,
    as_json: bool,
) -> int:
    """Make puzzles that have one answer and no spare clue.

    The rules are those of the lock, three digits, unless options change them.
    """
    check_outputs()
    write = WRITERS[format or _format_of(output or "")]
    rules = rules_from(choices, "lock")
    with progress_bar(after=1) as update:
        made = puzzle_set(rules, difficulty, count, seed, update)
    if output is not None:
        write_text(output, write(made))
    if as_json:
        print_json(json_fields(made) | {"text": write(made)} if format and not output else made)
        return DONE
    if output is None:
        sys.stdout.buffer.write(write(made).encode())
        sys.stdout.flush()
    if seed is None:
        warn(f"Note: --seed {made.seed} makes the same again.")
    return DONE
