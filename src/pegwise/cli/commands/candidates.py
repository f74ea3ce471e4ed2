"""`pegwise candidates`: the secrets that are left."""

import json
import sys
from collections.abc import Iterator

import click

from pegwise.cli.inputs import GameOptions, game_options
from pegwise.cli.options import json_option
from pegwise.cli.statuses import DONE, NO
from pegwise.cli.terminal.output import print_notes, warn
from pegwise.core.grammar import percentage
from pegwise.core.results import to_json
from pegwise.formats.transcripts.writer import turns_in_line
from pegwise.referee.candidates import (
    Candidates,
    candidates,
    json_head,
    json_listing,
    notes_on_candidates,
    text_batches,
)


@click.command("candidates")
@click.argument("transcript")
@game_options
@click.option("--count", "count_only", is_flag=True, help="Print only how many there are.")
@click.option("--limit", type=click.IntRange(0), metavar="N", help="List only the first N.")
@json_option
def command(
    transcript: str, given: GameOptions, count_only: bool, limit: int | None, as_json: bool
) -> int:
    """List the secrets that agree with every reply, in ascending order.

    Under weights the likeliest come first, each with its chance.

    TRANSCRIPT is text such as '1122 0 1; 1344 1 2', a file, or - for standard input.
    """
    game = given.game_in(transcript)
    found = candidates(game)
    if as_json:
        _print_json(found, count_only, limit)
        return DONE if found.count else NO
    warn(f"Rules: {game.rules}\nTurns: {turns_in_line(game) or 'none'}")
    print_notes(notes_on_candidates(game))
    if count_only:
        print(found.count)
    elif not found.count:
        print("No")
        warn("No secret agrees with these replies; 'pegwise check' says which is wrong.")
    elif game.rules.weights:
        for code in found[:limit]:
            print(f"{code}  {percentage(found.chance_of(code)):>6}")
    else:
        sys.stdout.writelines(_batches(found, limit))
    return DONE if found.count else NO


def _batches(found: Candidates, limit: int | None) -> Iterator[str]:
    """The first so many codes, a line each, many lines at a time."""
    for text in text_batches(found):
        if limit is not None:
            if text.count("\n") >= limit:
                yield "".join(line + "\n" for line in text.split("\n")[:limit])
                return
            limit -= text.count("\n")
        yield text


def _print_json(found: Candidates, count_only: bool, limit: int | None) -> None:
    """Print the JSON object, streaming the codes, which may not fit in memory."""
    head = json_head(found)
    if count_only:
        print(to_json(head))
        return
    if found.rules.weights:
        print(to_json(head | json_listing(found, limit)))
        return
    sys.stdout.write(to_json(head).removesuffix("null}") + "[")
    for at, text in enumerate(filter(None, _batches(found, limit))):
        codes = json.dumps(text.split("\n")[:-1])[1:-1]
        sys.stdout.write(f", {codes}" if at else codes)
    print("]}")
