import sys
from contextlib import redirect_stdout
from dataclasses import replace
from typing import Any

import click

from pegwise.cli.inputs import rules_from
from pegwise.cli.options import json_option, rule_options
from pegwise.cli.statuses import DONE
from pegwise.cli.stops import status_after
from pegwise.cli.strategy_options import (
    against_option,
    strategy_option,
    whole_game_objective_option,
)
from pegwise.cli.terminal.console import Console
from pegwise.cli.terminal.dialogue import Dialogue
from pegwise.cli.terminal.output import print_json
from pegwise.cli.terminal.progress import progress_bar
from pegwise.core.errors import OptionError
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Rules
from pegwise.match.match import Match
from pegwise.match.rounds import MODES
from pegwise.records.strategy import Node
from pegwise.solving.objectives import WHOLE_GAME_OBJECTIVES, check_aim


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
@whole_game_objective_option
@against_option
@click.option("--seed", type=int, metavar="N", help="Repeat the computer's secrets.")
@json_option
def command(
    choices: RuleChoices, hard: bool, against: str | None, as_json: bool, **options: Any
) -> int:
    """Play a match, by default a duel against the computer on four digits."""
    if hard:
        if choices.game not in (None, "letters"):
            raise OptionError("--hard means --game letters. Give only one of the two.")
        choices = replace(choices, game="letters")
    rules = rules_from(choices, "digits")
    outlook = None
    if options["objective"] == "duel" or against is not None:
        tree, outlook = _duel_tree(rules, against, options)
        options |= {"tree": tree, "objective": "average"}
    match = Match(rules, **options)
    status = DONE
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        console = Console()
        if outlook:
            console.say(outlook)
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


def _duel_tree(
    rules: Rules, against: str | None, options: dict[str, Any]
) -> tuple[Node | None, str]:
    """With a sentence on how it fares."""
    from pegwise.cli.price_inputs import opponent_in
    from pegwise.match.duels import SECONDS, plan_duel

    check_aim(options["strategy"], options["objective"], WHOLE_GAME_OBJECTIVES)
    if options["objective"] != "duel":
        raise OptionError("--against is for --objective duel. Give both, or neither.")
    if options["mode"] not in ("duel", "make"):
        raise OptionError("--objective duel is for a mode in which the computer guesses.")
    opponent, seconds = (None, SECONDS) if against is None else opponent_in(against, rules, SECONDS)
    with progress_bar(after=0.5) as update:
        show = (lambda now: update(now.fraction, "The computer prepares")) if update else None
        plan = plan_duel(rules, opponent, seconds, show)
    basis = "the most possible" if plan.proven else "not proved the most"
    rate = f"{plan.win_rate:.2%}"
    return plan.tree, f"The computer would win {rate} of duels with that opponent: {basis}."
