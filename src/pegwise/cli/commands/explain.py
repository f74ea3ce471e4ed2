"""`pegwise explain`: a game, reasoned out step by step."""

import shutil
import textwrap
from collections.abc import Iterator, Sequence

import click

from pegwise.cli.inputs import GameOptions, game_options
from pegwise.cli.options import json_option
from pegwise.cli.statuses import status_for
from pegwise.cli.terminal.output import is_terminal, print_json, print_notes, strong, table_lines
from pegwise.cli.terminal.progress import busy
from pegwise.core.rules import spelling
from pegwise.deduction.steps import Step
from pegwise.formats.dialects import glossary_of, reply_in_dialect
from pegwise.position import Position
from pegwise.records.transcript import Transcript, clues_of
from pegwise.referee.explanation import explain
from pegwise.referee.explanation_results import (
    NO_STEPS,
    Explanation,
    conclusion_in_words,
    places_to_list,
)

_WIDTH = 96
_MOST_INDENT = 16


@click.command("explain")
@click.argument("transcript")
@game_options
@json_option
def command(transcript: str, given: GameOptions, as_json: bool) -> int:
    """Reason out a puzzle or a game, step by step.

    TRANSCRIPT is text such as '682 1 0; 614 0 1; 206 0 2', a file, or - for standard input.
    """
    game = given.played_game_in(transcript)
    with busy("Reasoning"):
        result = explain(game)
    if as_json:
        print_json(result)
    else:
        width = min(_WIDTH, shutil.get_terminal_size().columns) if is_terminal() else _WIDTH
        print(f"Rules: {game.rules}\n")
        key = _wrap(glossary_of(game.rules), width) if result.steps else [NO_STEPS]
        steps, ending = _step_lines(result.steps, width), _ending_lines(game, result, width)
        blocks = _turn_lines(game), key, steps, ending
        print("\n\n".join(filter(None, map("\n".join, blocks))))
        print_notes(result.notes)
    return status_for(result.valid)


def _turn_lines(game: Transcript) -> Iterator[str]:
    rules, write = game.rules, spelling(game.rules).write
    turns = enumerate(clues_of(game), 1)
    rows = [[str(n), write(clue.guess), reply_in_dialect(rules, clue.reply)] for n, clue in turns]
    return table_lines([["Turn", "Guess", "Reply"], *rows], "><<")


def _step_lines(
    steps: Sequence[Step], width: int, above: str = "", indent: str = ""
) -> Iterator[str]:
    """The steps, numbered. A case's steps are numbered within its own, which is `above`."""
    room = len(f"{above}{len(steps)}. ")
    for number, step in enumerate(steps, 1):
        label, below = f"{above}{number}. ", indent + " " * room
        first = indent + (label.ljust(room) if above else label.rjust(room))
        yield from _wrap(step.text, width, first, below)
        deeper = indent + "    " if len(indent) < _MOST_INDENT else indent
        yield from _step_lines(step.steps, width, label.rstrip(), deeper)


def _wrap(text: str, width: int, first: str = "", below: str = "") -> list[str]:
    """The text in lines, with one start for the first and another for those below it."""
    width = max(width, len(below) + 20)
    return textwrap.wrap(
        text, width, initial_indent=first, subsequent_indent=below, break_on_hyphens=False
    )


def _ending_lines(game: Transcript, result: Explanation, width: int) -> Iterator[str]:
    """What the steps come to, and the command that goes on from there."""
    for sentence in conclusion_in_words(result, strong):
        # Escape codes would count toward the width.
        yield from _wrap(sentence, width) if sentence == click.unstyle(sentence) else [sentence]
    if places := places_to_list(result):
        room = max(len(place) for place, _ in places) + 2
        for place, symbols in places:
            yield from _wrap(symbols, width, f"  {place:<{room}}", " " * (room + 2))
    elif result.valid is False and Position.of(game).other_count:
        yield "'pegwise hint' goes on among the other words."
    elif result.valid is False:
        yield "'pegwise check' shows which one could be wrong."
