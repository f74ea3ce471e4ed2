import sys
from contextlib import redirect_stdout, suppress
from dataclasses import replace
from typing import Any

import click

from pegwise.cli.inputs import position_from, transcript_from
from pegwise.cli.naming import message_of
from pegwise.cli.options import Notation, json_option, notation_options, rule_options
from pegwise.cli.statuses import DONE
from pegwise.cli.stops import status_after
from pegwise.cli.strategy_options import consistent_option, objective_option, strategy_option
from pegwise.cli.terminal.assisting import Assistant
from pegwise.cli.terminal.coaching import diagnose, review_lines
from pegwise.cli.terminal.console import Console
from pegwise.cli.terminal.output import print_json
from pegwise.cli.terminal.progress import busy
from pegwise.coach.reviews import review
from pegwise.core.codes import Code
from pegwise.core.errors import TranscriptError
from pegwise.core.feedback import AnyReply
from pegwise.core.rule_choices import RuleChoices
from pegwise.formats.transcripts.reader import half_read
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.writer import turns_in_line
from pegwise.match.assistance import Assistance
from pegwise.position import notes_on
from pegwise.records.transcript import Transcript


@click.command("assist")
@click.argument("transcript", required=False)
@rule_options
@notation_options
@strategy_option
@objective_option
@consistent_option
@json_option
def command(
    transcript: str | None, choices: RuleChoices, notation: Notation, as_json: bool, **aim: Any
) -> int:
    """Help with a game on a real board, turn by turn.

    TRANSCRIPT is the game so far: text such as '1122 0 1; 1344 1 2', or a file. If replies are
    missing from it, they are asked for. With none, the rules are those of Mastermind unless options
    change them.
    """
    style = Style.of(notation.reply, notation.marks)
    start, queued, remarks = _start(transcript, choices, notation, style)
    assistance, status = Assistance(start, **aim), DONE
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        console = Console()
        for remark in remarks:
            console.say(remark)
        try:
            with suppress(EOFError):
                Assistant(assistance, console, style, queued).run()
        except KeyboardInterrupt as stop:
            status = status_after(stop)
        game = assistance.transcript()
        if game.turns:
            console.say(f"Turns: {turns_in_line(game)}")
        console.close()
    if status != DONE:
        return status
    if assistance.is_disputed:
        return diagnose(game, as_json)
    with busy("Reviewing"):
        result = review(game, objective=aim["objective"])
    if as_json:
        print_json(replace(result, notes=(*start.notes, *result.notes)))
    elif game.turns:
        print("\n" + console.fitted(review_lines(result, width=console.width)))
    return DONE


def _start(
    source: str | None, choices: RuleChoices, notation: Notation, style: Style
) -> tuple[Transcript, list[tuple[Code, AnyReply | None]], list[str]]:
    """The game so far, the guesses whose replies must be asked for, and what to say first."""
    try:
        game = (transcript_from if source else position_from)(source or "", choices, notation)
    except TranscriptError as error:
        if not (found := half_read(error, choices, style)):
            raise
        cause = message_of(error).partition("\n")[0].rstrip(":")
        return Transcript(found[0]), found[1], [f"{cause} has no reply that can be read."]
    return game, [], [f"Note: {note}" for note in notes_on(game)[:4]]
