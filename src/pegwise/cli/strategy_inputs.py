"""Turns an argument into a strategy."""

from pathlib import Path

from pegwise.cli.inputs import rules_from, transcript_text
from pegwise.cli.streams import standard_input
from pegwise.coach.books import shipped_strategy
from pegwise.core.errors import OptionError, StrategyError
from pegwise.core.presets import PRESETS
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Rules
from pegwise.core.strategy import Strategy
from pegwise.core.transcript import Transcript
from pegwise.formats.files import name_of, read_stream, read_text
from pegwise.formats.strategies.storage import MAX_MEGABYTES, own_rules, parse_strategy, unlike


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
    if _is_shipped(source):
        return _agreeing(
            shipped_strategy(source.casefold(), objective or "average"), choices, source
        )
    if objective:
        raise OptionError(
            "--objective picks among shipped strategies, so it needs a preset's name."
        )
    name, text = _read(source)
    if not own_rules(text):
        rules = rules_from(choices, "mastermind") if choices else None
        if usual and rules in (None, usual.rules):
            return parse_strategy(text, usual.rules, usual if after is None else after, name)
        return parse_strategy(text, rules, after, name)
    return _agreeing(parse_strategy(text, None, after, name), choices, name)


def strategy_in(source: str, rules: Rules) -> Strategy:
    """The rules are for a file that states none."""
    if _is_shipped(source):
        return shipped_strategy(source.casefold())
    name, text = _read(source)
    return parse_strategy(text, None if own_rules(text) else rules, None, name)


def _is_shipped(source: str) -> bool:
    return source.casefold() in PRESETS and not Path(source).is_file()


def _read(source: str) -> tuple[str, str]:
    """Its name and its text."""
    if source == "-":
        return "Standard input", read_stream(standard_input(), "Standard input", MAX_MEGABYTES)
    return name_of(source), read_text(source, MAX_MEGABYTES)


def _agreeing(strategy: Strategy, choices: RuleChoices, name: str) -> Strategy:
    check_agrees(strategy.rules, choices, name)
    return strategy


def check_agrees(rules: Rules, choices: RuleChoices, name: str) -> None:
    if choices and (asked := rules_from(choices, rules)) != rules:
        raise StrategyError(f"{name} is for {rules}.\nThe options say {unlike(asked, rules)}.")
