"""Options that say how to play."""

import click

from pegwise.solving.objectives import OBJECTIVES, STRATEGIES

GOALS = {
    "average": "least total",
    "worst": "least worst case, then least total",
    "crush": "least worst case, then fewest longest games, then least total",
}

strategy_option = click.option(
    "--strategy",
    type=click.Choice(STRATEGIES),
    default="optimal",
    metavar="NAME",
    help=f"optimal (the default), or one that looks one step ahead: {', '.join(STRATEGIES[1:])}.",
)
objective_option = click.option(
    "--objective",
    type=click.Choice(OBJECTIVES),
    default="average",
    help=" ".join(f"{name}: {goal}." for name, goal in GOALS.items()) + " [default: average]",
)
consistent_option = click.option(
    "--consistent", is_flag=True, help="Guess only codes that could be the secret."
)
