"""`pegwise assist`: help with a game on a real board."""

from dataclasses import replace

import click

from pegwise.cli.inputs import GameOptions, game_options
from pegwise.cli.naming import message_of
from pegwise.cli.options import json_option
from pegwise.cli.statuses import DONE
from pegwise.cli.strategy_options import HintOptions, hint_options
from pegwise.cli.terminal.assisting import Assistant, Queued
from pegwise.cli.terminal.coaching import diagnose
from pegwise.cli.terminal.console import open_console
from pegwise.cli.terminal.output import print_json
from pegwise.cli.terminal.progress import busy
from pegwise.cli.terminal.reviewing import review_lines
from pegwise.coach.reviews import review
from pegwise.formats.transcripts.found import Refusal
from pegwise.formats.transcripts.reader import half_read_game
from pegwise.formats.transcripts.writer import turns_in_line
from pegwise.match.assistance import Assistance
from pegwise.position import notes_on
from pegwise.records.transcript import Transcript, clues_of


@click.command("assist")
@click.argument("transcript", required=False)
@game_options
@hint_options
@json_option
def command(transcript: str | None, given: GameOptions, aim: HintOptions, as_json: bool) -> int:
    """Help with a game on a real board, turn by turn.

    TRANSCRIPT is the game so far: text such as '1122 0 1; 1344 1 2', or a file. If replies are
    missing from it, they are asked for. With none, the rules are those of Mastermind unless options
    change them.
    """
    style = given.style()
    start, queued, remarks = _start(transcript, given)
    assistance = Assistance(start, **aim)
    with open_console(as_json) as console:
        for remark in remarks:
            console.say(remark)
        status = Assistant(assistance, console, style, queued).run()
        game = assistance.transcript()
        if clues_of(game):
            console.say(f"Turns: {turns_in_line(game)}")
    if status != DONE:
        return status
    if assistance.is_disputed:
        return diagnose(game, as_json)
    with busy("Reviewing"):
        result = review(game, objective=aim["objective"])
    if as_json:
        print_json(replace(result, notes=(*start.notes, *result.notes)))
    elif clues_of(game):
        print("\n" + console.fit(review_lines(result, width=console.width)))
    return DONE


def _start(source: str | None, given: GameOptions) -> tuple[Transcript, Queued, list[str]]:
    """The game so far, the guesses whose replies must be asked for, and what to say first."""
    game = given.game_or_refusal(source) if source else given.start_in(None)
    if isinstance(game, Refusal):
        if not (found := half_read_game(game, given.choices, given.style())):
            raise game.as_error()
        cause = message_of(game.error).partition("\n")[0].rstrip(":")
        return Transcript(found[0]), found[1], [f"{cause} has no reply that can be read."]
    return game, [], [f"Note: {note}" for note in notes_on(game)[:4]]
