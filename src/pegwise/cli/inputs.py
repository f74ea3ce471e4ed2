"""Turns arguments into games."""

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import click

from pegwise.cli.naming import as_an_option
from pegwise.cli.options import Callback, option_group, rule_options
from pegwise.cli.sources import is_meant_as_a_path, is_stored, read_source
from pegwise.cli.terminal.output import print_notes
from pegwise.core.errors import PegwiseError, TranscriptError
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Rules
from pegwise.records.transcript import Transcript, clues_of

if TYPE_CHECKING:
    from pegwise.formats.transcripts.found import Refusal
    from pegwise.formats.transcripts.replies.style import ReplyOrder, Style


class GameOptions(NamedTuple):
    """What the options say about a game: its rules, and how its replies are written.

    The reader of transcripts is slow to import, so it waits until there is a text to read.
    """

    choices: RuleChoices
    reply: "ReplyOrder | None" = None
    marks: str | None = None

    def style(self) -> "Style":
        """The same word on replies, checked, as the readers take it."""
        from pegwise.formats.transcripts.replies.style import Style

        return Style.of(self.reply, self.marks)

    def game_in(self, source: str, secret: str | None = None) -> Transcript:
        """The game in the text itself, in the file that it names, or on standard input.

        With the `secret`, it may be guesses alone.
        """
        if isinstance(game := self.game_or_refusal(source, secret), Transcript):
            return game
        raise game.as_error()

    def game_or_refusal(self, source: str, secret: str | None = None) -> "Transcript | Refusal":
        """The same, but a text that is no game gives a Refusal."""
        return self._read(transcript_text(source), source, secret)

    def _read(self, text: str, source: str, secret: str | None = None) -> "Transcript | Refusal":
        """The game in the text that came from the source."""
        from pegwise.formats.transcripts.reader import read_or_refuse

        game = read_or_refuse(text, self.choices, self.style(), as_an_option, secret)
        if not isinstance(game, Transcript) and text is source and is_meant_as_a_path(source):
            _read_transcript_file(source)  # raises the error that says why it cannot be read
        return game

    def played_game_in(self, source: str, secret: str | None = None) -> Transcript:
        """A game with at least one turn: an empty file must not pass for a true game."""
        if not clues_of(game := self.game_in(source, secret)):
            raise TranscriptError("The transcript has no turns. Write each as in '1234 1 2'.")
        return game

    def start_in(self, source: str | None) -> Transcript:
        """The turns to start after, if any, in Mastermind unless they or the options say not."""
        choices, text = self.choices, transcript_text(source) if source else ""
        if text and choices.has_only_limits:
            with suppress(PegwiseError):  # what is wrong is said of the usual game, below
                game = self._read(text, source or "")
                if isinstance(game, Transcript) and game.rules.secrets:  # only Wordle has a list
                    return game
        if not (choices.game or choices.lists):
            choices = replace(choices, game="mastermind")
        if source or (self.reply, self.marks) != (None, None):
            game = self._replace(choices=choices)._read(text, source or "")
            if not isinstance(game, Transcript):
                raise game.as_error()
            return game
        rules, notes = choices.applied_to("mastermind")
        return Transcript(rules, notes=notes)


reply_options = option_group(
    "given",
    GameOptions,
    GameOptions._fields,
    click.option(
        "--reply",
        type=click.Choice(("black-white", "white-black", "black-total", "total-black", "black")),
        help="What two bare numbers mean, or that only blacks are told. [default: black-white]",
    ),
    click.option("--marks", metavar="EXACT,NEAR", help="The marks in the replies, such as X,O."),
)
"""Below `rule_options`, it hands a command `given`, a GameOptions, in place of `choices`."""


def game_options(command: Callback) -> Callback:
    """Add the options for rules and for replies, and hand the command `given`."""
    return rule_options(reply_options(command))


def transcript_text(source: str) -> str:
    """The text itself, or that of the file or the stream that it names."""
    return _read_transcript_file(source) if is_stored(source) else source


def _read_transcript_file(source: str) -> str:
    from pegwise.formats.transcripts.found import MANY_GAMES
    from pegwise.formats.transcripts.reader import MAX_TRANSCRIPT_MEGABYTES

    return read_source(source, MAX_TRANSCRIPT_MEGABYTES, MANY_GAMES)


def rules_from(choices: RuleChoices, start: str) -> Rules:
    """A preset's rules, as the options change them. It prints any notes."""
    rules, notes = choices.applied_to(start)
    print_notes(notes)
    return rules
