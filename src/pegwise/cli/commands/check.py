from collections import Counter
from functools import partial
from typing import Any

import click

from pegwise.cli.inputs import played_game_from
from pegwise.cli.options import (
    Notation,
    each_line_option,
    json_option,
    notation_options,
    rule_options,
)
from pegwise.cli.statuses import DONE, ERROR, NO, UNDECIDED
from pegwise.cli.terminal.output import print_json, warn
from pegwise.cli.terminal.progress import busy
from pegwise.cli.terminal.verdicts import one_line, print_check, status_of
from pegwise.core.grammar import counted
from pegwise.core.rule_choices import RuleChoices
from pegwise.formats.transcripts.color_names import spelled_out
from pegwise.records.transcript import named_secret
from pegwise.referee.diagnosis import check
from pegwise.referee.methods import METHODS


@click.command("check")
@click.argument("transcript")
@rule_options
@notation_options
@click.option(
    "--secret", metavar="CODE", help="Also name the turns that are wrong for this secret."
)
@click.option(
    "--method",
    type=click.Choice(METHODS),
    default="auto",
    help="List every code, or solve constraints. [default: auto, which lists when it can]",
)
@click.option("--time-limit", type=float, default=30, metavar="SECONDS", show_default=True)
@each_line_option
@json_option
def command(
    transcript: str,
    choices: RuleChoices,
    notation: Notation,
    each_line: bool,
    as_json: bool,
    **options: Any,
) -> int:
    """Say whether every reply can be true, and if not, which is wrong.

    TRANSCRIPT is text such as '1122 0 1; 1344 1 2', a file, or - for standard input.
    """
    if each_line:
        from pegwise.cli import game_logs

        describe = None if as_json else one_line
        results = game_logs.each_line(
            transcript, choices, notation, partial(check, **options), describe
        )
        tally = Counter(status_of(result) if result else ERROR for result in results)
        warn(
            f"{counted(tally.total(), 'game')}: {tally[DONE]:,} possible, {tally[NO]:,} with a "
            f"wrong reply, {tally[UNDECIDED]:,} undecided, {tally[ERROR]:,} unreadable."
        )
        return max(tally, default=DONE)
    game = played_game_from(transcript, choices, notation)
    options["secret"] = options["secret"] and spelled_out(options["secret"], game.rules)
    with busy("Checking"):
        result = check(game, **options)
    if as_json:
        print_json(result)
    else:
        print_check(result, options["secret"] or named_secret(game))
    return status_of(result)
