from typing import Any

import click

from pegwise.cli.inputs import position_from, transcript_from
from pegwise.cli.options import Notation, json_option, notation_options, rule_options
from pegwise.cli.statuses import DONE
from pegwise.cli.strategy_options import consistent_option, objective_option, strategy_option
from pegwise.cli.terminal.coaching import diagnose, print_hint
from pegwise.cli.terminal.output import print_json, print_notes
from pegwise.cli.terminal.progress import busy, progress_bar
from pegwise.coach.hints import hint
from pegwise.core.errors import ImpossibleGameError
from pegwise.core.rule_choices import RuleChoices
from pegwise.formats.transcripts.writer import turns_in_line


@click.command("hint")
@click.argument("transcript", required=False)
@rule_options
@notation_options
@strategy_option
@objective_option
@consistent_option
@click.option("--top", type=click.IntRange(0), default=0, metavar="N", help="Compare N guesses.")
@click.option(
    "--exact",
    is_flag=True,
    help="Find the very best guesses and their values, however long it takes.",
)
@json_option
def command(
    transcript: str | None, choices: RuleChoices, notation: Notation, as_json: bool, **options: Any
) -> int:
    """Suggest the next guess, and say why.

    TRANSCRIPT is the game so far: text such as '1122 0 1; 1344 1 2', a file, or - for standard
    input. With none, the rules are those of Mastermind unless options change them.
    """
    game = (
        transcript_from(transcript, choices, notation)
        if transcript
        else position_from(None, choices, notation)
    )
    try:
        with progress_bar(after=0.3) if options["exact"] else busy("Thinking") as update:
            show = (lambda now: update(now.fraction, "valuing guesses")) if update else None
            result = hint(game, progress=show, **options)
    except ImpossibleGameError:
        return diagnose(game, as_json, guess=None, left=0)
    if as_json:
        print_json(result)
        return DONE
    print(f"Rules: {game.rules}\nTurns: {turns_in_line(game) or 'none'}\n")
    print_hint(result)
    print_notes(result.notes)
    return DONE
