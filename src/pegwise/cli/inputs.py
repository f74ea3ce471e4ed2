"""Turns arguments into games and strategies. Only the command line treats a string as a path."""

import os
import re
from dataclasses import replace
from pathlib import Path

from pegwise.cli.options import Notation
from pegwise.cli.streams import standard_input
from pegwise.cli.terminal.output import print_notes
from pegwise.core.errors import OptionError, StrategyError, TranscriptError
from pegwise.core.presets import PRESETS
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Rules
from pegwise.core.strategy import Strategy
from pegwise.core.transcript import Transcript
from pegwise.formats.files import name_of, read_stream, read_text
from pegwise.formats.transcripts import reader
from pegwise.formats.transcripts.json_turns import MANY_GAMES
from pegwise.formats.transcripts.replies import Style

_PATH = re.compile(r"[^\n]*(\.[A-Za-z]{2,5}|[/\\][A-Za-z][\w.-]{2,})|[~.]*/[^\n]*")


def is_file(source: str) -> bool:
    return os.path.lexists(source)


def looks_like_a_path(source: str) -> bool:
    return len(source) < 1000 and bool(_PATH.fullmatch(source))


def transcript_text(source: str) -> str:
    limit = reader.MAX_MEGABYTES, MANY_GAMES
    if source == "-":
        return read_stream(standard_input(), "Standard input", *limit)
    return read_text(source, *limit) if is_file(source) else source


def transcript_from(source: str, given: Rules | RuleChoices, notation: Notation) -> Transcript:
    """Read the text itself, the file that it names, or standard input."""
    text = transcript_text(source)
    try:
        return reader.read_transcript(text, given, Style.of(notation.reply, notation.marks))
    except TranscriptError:
        if text is source and looks_like_a_path(source):
            read_text(source, 1)  # raises the error that says why it cannot be read
        raise


def played_game_from(source: str, choices: RuleChoices, notation: Notation) -> Transcript:
    """A game with at least one turn: an empty file must not pass for a true game."""
    game = transcript_from(source, choices, notation)
    if not game.turns:
        raise TranscriptError("The transcript has no turns. Write each as in '1234 1 2'.")
    return game


def position_from(source: str | None, choices: RuleChoices, notation: Notation) -> Transcript:
    """A game so far, under the rules of Mastermind unless the options change them."""
    if not (choices.game or choices.lists):
        choices = replace(choices, game="mastermind")
    return transcript_from(source or "", choices, notation)


def rules_from(choices: RuleChoices, start: Rules | str) -> Rules:
    rules, notes = choices.applied_to(start)
    print_notes(notes)
    return rules


def strategy_from(
    source: str, choices: RuleChoices, after: str | None, objective: str | None
) -> Strategy:
    """Read a file or standard input, or fetch the strategy that ships for a preset."""
    from pegwise.coach.books import shipped_strategy
    from pegwise.formats.strategies.storage import MAX_MEGABYTES, own_rules, parse_strategy

    after = after and transcript_text(after)
    if source.casefold() in PRESETS and not Path(source).is_file():
        return _agreeing(
            shipped_strategy(source.casefold(), objective or "average"), choices, source
        )
    if objective:
        raise OptionError(
            "--objective picks among shipped strategies, so it needs a preset's name."
        )
    if source == "-":
        name = "Standard input"
        text = read_stream(standard_input(), name, MAX_MEGABYTES)
    else:
        name, text = name_of(source), read_text(source, MAX_MEGABYTES)
    if not own_rules(text):
        rules = rules_from(choices, "mastermind") if choices else None
        return parse_strategy(text, rules, after, name)
    return _agreeing(parse_strategy(text, None, after, name), choices, name)


def _agreeing(strategy: Strategy, choices: RuleChoices, name: str) -> Strategy:
    from pegwise.formats.strategies.storage import unlike

    if choices and (asked := rules_from(choices, strategy.rules)) != strategy.rules:
        raise StrategyError(
            f"{name} is for {strategy.rules}.\nThe options say {unlike(asked, strategy.rules)}."
        )
    return strategy
