"""Turns an argument into a strategy."""

from contextlib import suppress
from pathlib import Path

from pegwise.cli.inputs import position_from, rules_from, transcript_text
from pegwise.cli.options import Notation
from pegwise.cli.streams import standard_input
from pegwise.cli.terminal.output import print_notes
from pegwise.coach.books import shipped_strategy
from pegwise.core.errors import OptionError, StrategyError, TranscriptError
from pegwise.core.presets import PRESETS
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Rules
from pegwise.formats.files import name_of, read_stream, read_text
from pegwise.formats.strategies.storage import (
    MAX_MEGABYTES,
    contrast_rules,
    parse_strategy,
    states_its_rules,
)
from pegwise.formats.transcripts.writer import turns_in_line
from pegwise.records.strategy import Strategy
from pegwise.records.transcript import Transcript


def strategy_from(
    source: str,
    choices: RuleChoices,
    after: str | None,
    objective: str | None,
    usual: Transcript | None = None,
) -> Strategy:
    """Read a file or standard input, or fetch the strategy that ships for a preset.

    The usual game stands in for what neither the file nor the options state.
    """
    after = after and transcript_text(after)
    if is_shipped(source):
        return _agreeing(
            shipped_strategy(source.casefold(), objective or "average"), choices, source
        )
    if objective:
        raise OptionError(
            "--objective picks among shipped strategies, so it needs a preset's name."
        )
    name, text = _read(source)
    if not states_its_rules(text):
        rules = _rules_given(choices, after) if choices else None
        if usual and rules in (None, usual.rules):
            return parse_strategy(text, usual.rules, usual if after is None else after, name)
        return parse_strategy(text, rules, after, name)
    return _agreeing(parse_strategy(text, None, after, name), choices, name)


def strategy_in(source: str, rules: Rules) -> Strategy:
    """The rules are for a file that states none."""
    if is_shipped(source):
        return shipped_strategy(source.casefold())
    name, text = _read(source)
    return parse_strategy(text, None if states_its_rules(text) else rules, None, name)


def is_shipped(source: str) -> bool:
    return source.casefold() in PRESETS and not Path(source).is_file()


def _read(source: str) -> tuple[str, str]:
    """Its name and its text."""
    if source == "-":
        return "Standard input", read_stream(standard_input(), "Standard input", MAX_MEGABYTES)
    return name_of(source), read_text(source, MAX_MEGABYTES)


def _agreeing(strategy: Strategy, choices: RuleChoices, name: str) -> Strategy:
    check_agrees(Transcript(strategy.rules, strategy.after), choices, name)
    return strategy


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
            game = position_from(after, choices, Notation())
            print_notes(game.notes)
            return game.rules
    return rules_from(choices, "mastermind")
