"""`pegwise check`: whether the replies can all be true."""

from collections import Counter
from functools import partial

import click

from pegwise.cli.inputs import GameOptions, game_options
from pegwise.cli.options import each_line_option, json_option
from pegwise.cli.statuses import DONE, ERROR, NO, UNDECIDED
from pegwise.cli.terminal.output import print_json, warn
from pegwise.cli.terminal.progress import busy
from pegwise.cli.terminal.verdicts import check_in_line, print_check, status_of
from pegwise.core.grammar import counted
from pegwise.formats.transcripts.color_names import spelled_out
from pegwise.records.transcript import named_secret
from pegwise.referee.diagnosis import check
from pegwise.referee.methods import METHODS, Method


@click.command("check")
@click.argument("transcript")
@game_options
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
    given: GameOptions,
    secret: str | None,
    method: Method,
    time_limit: float,
    each_line: bool,
    as_json: bool,
) -> int:
    """Say whether every reply can be true, and if not, which is wrong.

    TRANSCRIPT is text such as '1122 0 1; 1344 1 2', a file, or - for standard input.
    """
    judge = partial(check, secret=secret, method=method, time_limit=time_limit)
    if each_line:
        from pegwise.cli.game_logs import answer_each_line

        results = answer_each_line(transcript, given, judge, None if as_json else check_in_line)
        count = Counter(status_of(result) if result else ERROR for result in results)
        warn(
            f"{counted(count.total(), 'game')}: {count[DONE]:,} possible, {count[NO]:,} with a "
            f"wrong reply, {count[UNDECIDED]:,} undecided, {count[ERROR]:,} unreadable."
        )
        return max(count, default=DONE)
    game = given.played_game_in(transcript)
    secret = secret and spelled_out(secret, game.rules)
    with busy("Checking"):
        result = judge(game, secret=secret)
    if as_json:
        print_json(result)
    else:
        print_check(result, secret or named_secret(game))
    return status_of(result)
