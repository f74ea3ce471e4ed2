"""Turns an argument into a strategy."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import click

from pegwise.cli.inputs import GameOptions, rules_from, transcript_text
from pegwise.cli.options import option_group, rule_options
from pegwise.cli.sources import read_source
from pegwise.cli.streams import STANDARD_INPUT
from pegwise.cli.terminal.output import print_notes
from pegwise.coach.books import shipped_strategy
from pegwise.core.errors import OptionError, StrategyError, TranscriptError
from pegwise.core.presets import PRESETS
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Rules
from pegwise.formats.files import name_of
from pegwise.formats.strategies.storage import (
    MAX_STRATEGY_MEGABYTES,
    contrast_rules,
    parse_strategy,
    states_its_rules,
)
from pegwise.formats.transcripts.writer import turns_in_line
from pegwise.records.strategy import Strategy
from pegwise.records.transcript import Transcript


class StoredOptions(NamedTuple):
    """What the options say about a stored strategy: its rules, its start, or which shipped one."""

    choices: RuleChoices
    after: str | None = None
    objective: str | None = None


stored_options = option_group(
    "stored",
    StoredOptions,
    StoredOptions._fields,
    rule_options,
    click.option(
        "--after",
        metavar="TRANSCRIPT",
        help="The turns before a strategy that starts mid-game, unless it is in json.",
    ),
    click.option(
        "--objective",
        metavar="NAME",
        help="Which of a preset's shipped strategies. [default: average]",
    ),
)
"""Hands a command `stored`, its StoredOptions."""


def strategy_from(source: str, stored: StoredOptions, usual: Transcript | None = None) -> Strategy:
    """Read a file or standard input, or fetch the strategy that ships for a preset.

    The usual game stands in for what neither the file nor the options state.
    """
    choices, after, objective = stored
    after = after and transcript_text(after)
    if is_shipped(source):
        name, strategy = source, shipped_strategy(source.casefold(), objective or "average")
    elif objective:
        raise OptionError(
            "--objective picks among shipped strategies, so it needs a preset's name."
        )
    else:
        name = STANDARD_INPUT if source == "-" else name_of(source)
        text = read_source(source, MAX_STRATEGY_MEGABYTES)
        if not states_its_rules(text):
            rules = _rules_given(choices, after) if choices else None
            if usual and rules in (None, usual.rules):
                return parse_strategy(text, usual.rules, usual if after is None else after, name)
            return parse_strategy(text, rules, after, name)
        strategy = parse_strategy(text, None, after, name)
    check_agrees(Transcript(strategy.rules, strategy.after), choices, name)
    return strategy


def is_shipped(source: str) -> bool:
    """Whether it names a preset, and no file."""
    return source.casefold() in PRESETS and not Path(source).is_file()


def check_agrees(game: Transcript, choices: RuleChoices, name: str) -> None:
    """Refuse options that give `solve` other rules than a file has. None comes from the file."""
    if choices and (asked := _rules_given(choices, turns_in_line(game))) != game.rules:
        raise StrategyError(
            f"{name} is for {game.rules}.\nThe options say {contrast_rules(asked, game.rules)}. "
            "Give all the rules as for solve, or none to take the file's."
        )


def _rules_given(choices: RuleChoices, after: str | None) -> Rules:
    """The rules as `solve` takes them, where the turns may add to a list's symbols."""
    with suppress(TranscriptError):  # turns that these rules cannot have are refused later
        if after:
            game = GameOptions(choices).start_in(after)
            print_notes(game.notes)
            return game.rules
    return rules_from(choices, "mastermind")
