"""Options that say how to play."""

from typing import TypedDict

import click

from pegwise.cli.options import option_group
from pegwise.solving.objectives import OBJECTIVES, STRATEGIES, WHOLE_GAME_OBJECTIVES, ObjectiveName

GOALS = {
    "average": "least total",
    "worst": "least worst case, then least total",
    "crush": "least worst case, then fewest longest games, then least total",
    "duel": "most wins, a draw counting half",
}

strategy_option = click.option(
    "--strategy",
    type=click.Choice(STRATEGIES),
    default="optimal",
    metavar="NAME",
    help=f"optimal (the default), or one that looks one step ahead: {', '.join(STRATEGIES[1:])}.",
)
objective_option, whole_game_objective_option = (
    click.option(
        "--objective",
        type=click.Choice(names),
        default="average",
        help=" ".join(f"{name}: {GOALS[name]}." for name in names) + " [default: average]",
    )
    for names in (OBJECTIVES, WHOLE_GAME_OBJECTIVES)
)
against_option = click.option(
    "--against",
    metavar="OPPONENT",
    help="For the objective duel: a strategy file, a preset, a name that --strategy takes, or how "
    "many secrets the opponent finds on each turn, as in 1,6,62,533,694.",
)
consistent_option = click.option(
    "--consistent", is_flag=True, help="Guess only codes that could be the secret."
)


class HintOptions(TypedDict):
    """The arguments of `hint` that say how to play."""

    strategy: str
    objective: ObjectiveName
    consistent: bool


hint_options = option_group(
    "aim",
    dict,
    [*HintOptions.__annotations__],
    strategy_option,
    objective_option,
    consistent_option,
)
"""Hands a command `aim`, its HintOptions."""
