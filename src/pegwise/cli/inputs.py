"""Turns arguments into games. Only the command line treats a string as a path."""

import os
import re
from dataclasses import replace

from pegwise.cli.naming import as_an_option
from pegwise.cli.options import Notation
from pegwise.cli.streams import standard_input
from pegwise.cli.terminal.output import print_notes
from pegwise.core.errors import TranscriptError
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Rules
from pegwise.records.transcript import Transcript

_PATH = re.compile(r"[^\n]*(\.[A-Za-z]{2,5}|[/\\][A-Za-z][\w.-]{2,})|[~.]*/[^\n]*")


def is_file(source: str) -> bool:
    return os.path.lexists(source)


def looks_like_a_path(source: str) -> bool:
    return len(source) < 1000 and bool(_PATH.fullmatch(source))


def transcript_text(source: str) -> str:
    return _read(source) if source == "-" or is_file(source) else source


def _read(source: str) -> str:
    from pegwise.formats.files import read_stream, read_text
    from pegwise.formats.transcripts.entries import MANY_GAMES
    from pegwise.formats.transcripts.reader import MAX_MEGABYTES

    limit = MAX_MEGABYTES, MANY_GAMES
    if source == "-":
        return read_stream(standard_input(), "Standard input", *limit)
    return read_text(source, *limit)


def transcript_from(source: str, given: Rules | RuleChoices, notation: Notation) -> Transcript:
    """Read the text itself, the file that it names, or standard input."""
    from pegwise.formats.transcripts.reader import read_transcript
    from pegwise.formats.transcripts.replies.style import Style

    text = transcript_text(source)
    try:
        return read_transcript(text, given, Style.of(notation.reply, notation.marks), as_an_option)
    except TranscriptError:
        if text is source and looks_like_a_path(source):
            _read(source)  # raises the error that says why it cannot be read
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
    if source or notation != Notation():
        return transcript_from(source or "", choices, notation)
    rules, notes = choices.applied_to("mastermind")
    return Transcript(rules, notes=notes)


def rules_from(choices: RuleChoices, start: Rules | str) -> Rules:
    rules, notes = choices.applied_to(start)
    print_notes(notes)
    return rules
