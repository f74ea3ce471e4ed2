"""`pegwise explain`: a game, reasoned out step by step."""

import shutil
import textwrap
from collections.abc import Iterator, Sequence

import click

from pegwise.cli.inputs import GameOptions, game_options
from pegwise.cli.options import json_option
from pegwise.cli.statuses import status_for
from pegwise.cli.terminal.output import is_terminal, print_json, print_notes, styled, table_lines
from pegwise.cli.terminal.progress import busy
from pegwise.core.grammar import comma_list
from pegwise.core.rules import spelling
from pegwise.deduction.english import ordinal
from pegwise.deduction.steps import Step
from pegwise.formats.dialects import dialect_of, glossary_of, reply_in_dialect
from pegwise.position import Position
from pegwise.records.transcript import Transcript, clues_of
from pegwise.referee.candidates import named_examples
from pegwise.referee.explanation import Explanation, explain

_WIDTH = 96
_MOST_NAMED, _MOST_INDENT = 12, 16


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
        key = _wrap(glossary_of(game.rules), width) if result.steps else ["No step follows yet."]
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
    """What the steps come to: the secret, a contradiction, or what is still possible."""
    code = dialect_of(result.rules).code
    if not result.complete:
        yield "The game is too large to reason out in full, so the steps stop here."
    so = "So" if result.complete else "A search of every code shows that"
    left = Position.of(game)
    others = left.other_count
    if result.solution:
        subject = "only listed secret left" if others else code
        yield f"{so} the {subject} is {styled(result.solution, 'green', bold=True)}."
        if result.complete:
            yield f"Difficulty: {result.difficulty}."
    elif result.valid is False and others:
        yield f"{so} the secret is {styled('no listed secret', 'red', bold=True)}."
        yield "'pegwise hint' goes on among the other words."
    elif result.valid is False:
        yield f"{so} the replies {styled('cannot all be true', 'red', bold=True)}."
        yield "'pegwise check' shows which one could be wrong."
    elif result.valid and (left.count <= _MOST_NAMED or game.rules.weights):
        named = named_examples(left, _MOST_NAMED)
        if len(named) < left.count:
            named.append(f"{left.count - len(named):,} more")
        yield from _wrap(f"More than one {code} fits: {comma_list(named)}.", width)
    else:
        several = f"More than one {code} fits. Each place can hold:"
        yield several if result.valid else "Not yet ruled out:"
        room = max(len(ordinal(peg)) for peg in range(len(result.possible))) + 2
        for peg, symbols in enumerate(result.possible):
            yield from _wrap(
                " ".join(symbols), width, f"  {ordinal(peg):<{room}}", " " * (room + 2)
            )
