import sys
from contextlib import redirect_stdout
from dataclasses import replace
from typing import Any

import click

from pegwise.cli.inputs import rules_from
from pegwise.cli.options import json_option, rule_options
from pegwise.cli.statuses import DONE
from pegwise.cli.stops import status_after
from pegwise.cli.strategy_options import objective_option, strategy_option
from pegwise.cli.terminal.console import Console
from pegwise.cli.terminal.dialogue import Dialogue
from pegwise.cli.terminal.output import print_json
from pegwise.core.errors import OptionError
from pegwise.core.rule_choices import RuleChoices
from pegwise.match.match import Match
from pegwise.match.rounds import MODES


@click.command("play")
@click.option(
    "--mode",
    type=click.Choice(MODES),
    default="duel",
    help="duel (the default): each side breaks the other's code. break: you guess. "
    "make: the computer guesses. friends: two people.",
)
@click.option("--hard", is_flag=True, help="Play on 26 letters.")
@rule_options
@strategy_option
@objective_option
@click.option("--seed", type=int, metavar="N", help="Repeat the computer's secrets.")
@json_option
def command(choices: RuleChoices, hard: bool, as_json: bool, **options: Any) -> int:
    """Play a match, by default a duel against the computer on four digits."""
    if hard:
        if choices.game not in (None, "letters"):
            raise OptionError("--hard means --game letters. Give only one of the two.")
        choices = replace(choices, game="letters")
    match = Match(rules_from(choices, "digits"), **options)
    status = DONE
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        console = Console()
        try:
            Dialogue(match, console).run()
        except EOFError:
            pass
        except KeyboardInterrupt as stop:
            status = status_after(stop)
        first, second, draws = match.score
        console.say(
            f"Final score: {match.names[0]} {first}, {match.names[1]} {second}, drawn {draws}."
        )
        console.close()
    if as_json:
        print_json(
            {"rules": match.rules, "mode": match.mode, "wins": [first, second], "draws": draws}
        )
    return status
