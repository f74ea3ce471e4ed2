"""`pegwise hint`: the next guess."""

import click

from pegwise.cli.inputs import GameOptions, game_options
from pegwise.cli.options import json_option
from pegwise.cli.statuses import DONE
from pegwise.cli.strategy_options import HintOptions, hint_options
from pegwise.cli.terminal.coaching import diagnose, print_hint
from pegwise.cli.terminal.output import print_json, print_notes
from pegwise.cli.terminal.progress import busy, search_bar
from pegwise.coach.hints import hint
from pegwise.core.errors import ImpossibleGameError
from pegwise.formats.transcripts.writer import turns_in_line


@click.command("hint")
@click.argument("transcript", required=False)
@game_options
@hint_options
@click.option("--top", type=click.IntRange(0), default=0, metavar="N", help="Compare N guesses.")
@click.option(
    "--exact",
    is_flag=True,
    help="Find the very best guesses and their values, however long it takes.",
)
@json_option
def command(
    transcript: str | None,
    given: GameOptions,
    aim: HintOptions,
    top: int,
    exact: bool,
    as_json: bool,
) -> int:
    """Suggest the next guess, and say why.

    TRANSCRIPT is the game so far: text such as '1122 0 1; 1344 1 2', a file, or - for standard
    input. With none, the rules are those of Mastermind unless options change them.
    """
    game = given.game_in(transcript) if transcript else given.start_in(None)
    try:
        with search_bar("valuing guesses", after=0.3) if exact else busy("Thinking") as show:
            result = hint(game, top=top, exact=exact, progress=show, **aim)
    except ImpossibleGameError:
        return diagnose(game, as_json, guess=None, left=0)
    if as_json:
        print_json(result)
        return DONE
    print(f"Rules: {game.rules}\nTurns: {turns_in_line(game) or 'none'}\n")
    print_hint(result)
    print_notes(result.notes)
    return DONE
