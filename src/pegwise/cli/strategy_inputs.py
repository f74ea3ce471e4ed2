"""Turns an argument into a strategy."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import click

from pegwise.audit.verifier import verify
from pegwise.cli.inputs import GameOptions, rules_from, transcript_text
from pegwise.cli.options import option_group, rule_options
from pegwise.cli.sources import read_source
from pegwise.cli.streams import STANDARD_INPUT
from pegwise.cli.terminal.output import print_notes
from pegwise.coach.books import BOOKS, OTHER_OPENINGS, shipped_strategy, strategy_opening_with
from pegwise.core.errors import OptionError, StrategyError, TranscriptError
from pegwise.core.presets import PRESETS
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Rules, have_same_codes, shape_of, with_limits
from pegwise.formats.files import name_of
from pegwise.formats.strategies.storage import (
    MAX_STRATEGY_MEGABYTES,
    contrast_rules,
    parse_strategy,
    states_its_rules,
    strategy_and_notes,
)
from pegwise.formats.transcripts.writer import turns_in_line
from pegwise.records.strategy import Strategy, without_limits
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

    The usual game stands in for what neither the file nor the options state. The options may put
    the tree under another mode, limit or weights than the file's.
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
            rules = usual.rules if usual else None
            rules = _rules_given(choices, after, rules) if choices else rules
            if usual and rules and after is None and have_same_codes(rules, usual.rules):
                return parse_strategy(text, rules, Transcript(rules, usual.turns), name)
            return parse_strategy(text, rules, after, name)
        strategy = parse_strategy(text, None, after, name)
    if not choices:
        return strategy
    own = strategy.rules
    asked = _rules_given(choices, turns_in_line(Transcript(own, strategy.after)), own)
    if not have_same_codes(asked, own):
        raise _disagreement(name, own, asked)
    # What was proved of the tree holds only for the game that it was made for.
    made_by = strategy.made_by if shape_of(asked) == shape_of(own) else {}
    return replace(strategy, rules=asked, made_by=made_by)


def starting_strategy(source: str, game: Transcript, objective: str, first: str | None) -> Strategy:
    """The strategy of --start. Of a preset's, it is the one for the objective and the opening.

    A file that does not say where it begins is for the whole game if it finds every secret, and
    else for the position.
    """
    if is_shipped(source):
        preset = source.casefold()
        objective = objective if (preset, objective) in BOOKS else "average"
        opening = game.turns[0][0] if game.turns else first
        if opening and opening in OTHER_OPENINGS.get((preset, objective), ()):
            return strategy_opening_with(preset, objective, opening)
        return shipped_strategy(preset, objective)
    name = STANDARD_INPUT if source == "-" else name_of(source)
    text = read_source(source, MAX_STRATEGY_MEGABYTES)
    if states_its_rules(text):
        return parse_strategy(text, None, None, name)
    if game.turns:
        with suppress(StrategyError):
            whole, _ = strategy_and_notes(text, game.rules, None, name)
            if verify(without_limits(whole)).valid:
                return whole
    return parse_strategy(text, game.rules, game, name)


def is_shipped(source: str) -> bool:
    """Whether it names a preset, and no file."""
    return source.casefold() in PRESETS and not Path(source).is_file()


def check_agrees(game: Transcript, choices: RuleChoices, name: str) -> None:
    """Refuse options that give `solve` other rules than a certificate has, its limit aside."""
    if choices:
        asked = _rules_given(choices, turns_in_line(game), game.rules)
        if with_limits(asked, asked.hard, game.rules.max_guesses) != game.rules:
            raise _disagreement(name, game.rules, asked)


def _disagreement(name: str, own: Rules, asked: Rules) -> StrategyError:
    """The error for options that ask for other rules than a file's own."""
    return StrategyError(
        f"{name} is for {own}.\nThe options say {contrast_rules(asked, own)}. "
        "Give all the rules as for solve, or none to take the file's."
    )


def _rules_given(choices: RuleChoices, after: str | None, stated: Rules | None) -> Rules:
    """The rules as `solve` takes them, where the turns may add to a list's symbols.

    Nothing comes from the rules that a file has `stated`, unless the options only add limits.
    """
    if stated and choices.has_only_limits:
        return choices.applied_to(stated)[0]
    with suppress(TranscriptError):  # turns that these rules cannot have are refused later
        if after:
            game = GameOptions(choices).start_in(after)
            print_notes(game.notes)
            return game.rules
    return rules_from(choices, "mastermind")
