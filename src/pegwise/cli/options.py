"""Options that several commands share."""

import dataclasses
import functools
from collections.abc import Callable
from typing import Any

import click

from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import PRESETS, WHERE

Command = Callable[..., int]

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")

each_line_option = click.option(
    "--each-line",
    is_flag=True,
    help="Read one game a line, as text or JSON, and end with a summary.",
)
before_option = click.option(
    "--after",
    metavar="TRANSCRIPT",
    help="The turns before an outline or braces strategy that starts mid-game.",
)

shipped_option = click.option(
    "--objective", metavar="NAME", help="Which of a preset's shipped strategies. [default: average]"
)

_RULE_OPTIONS = (
    click.option(
        "--game",
        type=click.Choice(tuple(PRESETS), case_sensitive=False),
        metavar="NAME",
        help=f"Start from these rules: {', '.join(PRESETS)}.",
    ),
    click.option("--pegs", type=int, metavar="N", help="The length of a code."),
    click.option("--colors", "--colours", "colors", type=int, metavar="N", help="Use N symbols."),
    click.option("--symbols", help="The symbols in order: 1-6, RGBYOP or red,green,blue."),
    click.option(
        "--repeats",
        type=click.Choice(WHERE),
        help="Where a symbol may repeat: anywhere, in guesses only, or nowhere.",
    ),
    click.option("--leading-zero", type=click.Choice(WHERE), help="Where a code may start with 0."),
    click.option("--blank", metavar="SYMBOL", help="A hole that only guesses may contain."),
)


def grouped(name: str, kind: type, *options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """Add the options to a command, and hand it their values as one dataclass."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def bundling(**values: Any) -> int:
            bundle = kind(**{f.name: values.pop(f.name) for f in dataclasses.fields(kind)})
            return command(**values, **{name: bundle})

        decorated: Command = bundling
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


@dataclasses.dataclass(frozen=True)
class Notation:
    reply: Any
    marks: str | None


notation_options = grouped(
    "notation",
    Notation,
    click.option(
        "--reply",
        type=click.Choice(("black-white", "white-black", "black-total", "total-black", "black")),
        help="What two bare numbers mean, or that only blacks are told. [default: black-white]",
    ),
    click.option("--marks", metavar="EXACT,NEAR", help="The marks in the replies, such as X,O."),
)
rule_options = grouped("choices", RuleChoices, *_RULE_OPTIONS)
