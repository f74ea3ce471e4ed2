"""Options that several commands share."""

import dataclasses
import functools
from collections.abc import Callable, Sequence
from typing import Any

import click

from pegwise.core.errors import OptionError
from pegwise.core.feedback_rules import FEEDBACKS
from pegwise.core.presets import GAME_NAMES
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import WHERE

Callback = Callable[..., int]
"""The function of a command, which returns its status."""

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")

each_line_option = click.option(
    "--each-line",
    is_flag=True,
    help="Read one game a line, as text or JSON, and end with a summary.",
)


def option_group(
    name: str, build: Callable[..., object], keys: Sequence[str], *options: Callable[[Any], Any]
) -> Callable[[Callback], Callback]:
    """A decorator that adds the options, and hands a command `name=build(**values of keys)`."""

    def decorate(command: Callback) -> Callback:
        @functools.wraps(command)
        def bundling(**values: Any) -> int:
            bundle = build(**{key: values.pop(key) for key in keys})
            return command(**values, **{name: bundle})

        decorated: Callback = bundling
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


def _choices(
    secrets: str | None, guesses: str | None, words: str | None, weights: str | None, **others: Any
) -> RuleChoices:
    """The rule options as one value, with the lists that they name read."""
    given = RuleChoices(**others)
    if (secrets, guesses, words, weights) == (None, None, None, None):
        return given
    if words is not None and (secrets, guesses) != (None, None):
        raise OptionError("--words is both --secrets and --guesses. Give it, or those.")
    from pegwise.cli.list_inputs import with_lists

    return with_lists(given, secrets, guesses, words, weights)


rule_options = option_group(
    "choices",
    _choices,
    [*(field.name for field in dataclasses.fields(RuleChoices)), "words"],
    click.option(
        "--game",
        type=click.Choice(GAME_NAMES, case_sensitive=False),
        metavar="NAME",
        help=f"Start from these rules: {', '.join(GAME_NAMES)}.",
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
    click.option(
        "--feedback",
        type=click.Choice(tuple(FEEDBACKS)),
        metavar="KIND",
        help="What a reply tells: black-white (the default); black, as in Fallout; total, as in "
        "Jotto; or positions, a mark for each peg, as in Wordle.",
    ),
    click.option(
        "--secrets",
        metavar="LIST",
        help="The secret is one of these codes: a file, - for standard input, or the codes.",
    ),
    click.option("--guesses", metavar="LIST", help="Only these and the secrets may be guessed."),
    click.option("--words", metavar="LIST", help="One list as both the secrets and the guesses."),
    click.option(
        "--weights",
        metavar="FILE",
        help="The secrets, each with a number for how likely it is, as in 'crane 12' or CSV.",
    ),
    click.option(
        "--hard",
        is_flag=True,
        default=None,
        help="Wordle's hard mode: a guess keeps the greens and uses the yellows.",
    ),
    click.option(
        "--max-guesses", type=click.IntRange(1), metavar="N", help="A game is lost after N guesses."
    ),
)
"""Hands a command `choices`, a RuleChoices."""
