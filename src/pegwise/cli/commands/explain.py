import shutil
import textwrap
from collections.abc import Iterator, Sequence

import click

from pegwise.cli.inputs import played_game_from
from pegwise.cli.options import Notation, json_option, notation_options, rule_options
from pegwise.cli.statuses import DONE, NO, UNDECIDED
from pegwise.cli.terminal.output import is_terminal, print_json, print_notes, styled, table_lines
from pegwise.cli.terminal.progress import busy
from pegwise.core.grammar import comma_list
from pegwise.core.rule_choices import RuleChoices
from pegwise.deduction.english import ordinal
from pegwise.deduction.steps import Step
from pegwise.formats.dialects import dialect_of, glossary_of, reply_in_dialect
from pegwise.position import Position
from pegwise.records.transcript import Transcript, clues_of
from pegwise.referee.candidates import candidates
from pegwise.referee.explanation import Explanation, explain

_WIDTH = 96
_MOST_NAMED = 12


@click.command("explain")
@click.argument("transcript")
@rule_options
@notation_options
@json_option
def command(transcript: str, choices: RuleChoices, notation: Notation, as_json: bool) -> int:
    """Reason out a puzzle or a game, step by step.

    TRANSCRIPT is text such as '682 1 0; 614 0 1; 206 0 2', a file, or - for standard input.
    """
    game = played_game_from(transcript, choices, notation)
    with busy("Reasoning"):
        result = explain(game)
    if as_json:
        print_json(result)
    else:
        width = min(_WIDTH, shutil.get_terminal_size().columns) if is_terminal() else _WIDTH
        print(f"Rules: {game.rules}\n")
        key = _wrapped(glossary_of(game.rules), width) if result.steps else ["No step follows yet."]
        blocks = _turns(game), key, _steps(result.steps, width), _ending(game, result, width)
        print("\n\n".join(filter(None, map("\n".join, blocks))))
        print_notes(result.notes)
    return {True: DONE, False: NO, None: UNDECIDED}[result.valid]


def _turns(game: Transcript) -> Iterator[str]:
    pairs = enumerate(zip(game.turns, clues_of(game), strict=True), 1)
    rows = [
        [str(n), turn.guess, reply_in_dialect(game.rules, clue.reply)] for n, (turn, clue) in pairs
    ]
    return table_lines(["Turn", "Guess", "Reply"], rows, "><<")


def _steps(steps: Sequence[Step], width: int, above: str = "", indent: str = "") -> Iterator[str]:
    """A case's steps are numbered within its own."""
    room = len(f"{above}{len(steps)}. ")
    for number, step in enumerate(steps, 1):
        label, below = f"{above}{number}. ", indent + " " * room
        first = indent + (label.ljust(room) if above else label.rjust(room))
        yield from _wrapped(step.text, width, first, below)
        yield from _steps(step.steps, width, label.rstrip(), indent + "    " * (len(indent) < 16))


def _wrapped(text: str, width: int, first: str = "", below: str = "") -> list[str]:
    width = max(width, len(below) + 20)
    return textwrap.wrap(
        text, width, initial_indent=first, subsequent_indent=below, break_on_hyphens=False
    )


def _ending(game: Transcript, result: Explanation, width: int) -> Iterator[str]:
    code = dialect_of(result.rules).code
    if not result.complete:
        yield "The game is too large to reason out in full, so the steps stop here."
    so = "So" if result.complete else "A search of every code shows that"
    others = Position.of(game).other_count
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
    elif result.valid and len(left := candidates(game)) <= _MOST_NAMED:
        yield from _wrapped(f"More than one {code} fits: {comma_list(left)}.", width)
    else:
        several = f"More than one {code} fits. " * bool(result.valid)
        yield f"{several}{'Each place can hold' if result.valid else 'Not yet ruled out'}:"
        room = max(len(ordinal(peg)) for peg in range(len(result.possible))) + 2
        for peg, symbols in enumerate(result.possible):
            yield from _wrapped(
                " ".join(symbols), width, f"  {ordinal(peg):<{room}}", " " * (room + 2)
            )
