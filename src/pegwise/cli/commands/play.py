"""`pegwise play`: a match at the terminal."""

from dataclasses import replace
from typing import Literal

import click

from pegwise.cli.inputs import rules_from
from pegwise.cli.options import json_option, rule_options
from pegwise.cli.strategy_options import (
    against_option,
    strategy_option,
    whole_game_objective_option,
)
from pegwise.cli.terminal.console import open_console
from pegwise.cli.terminal.dialogue import Dialogue, score_in_words
from pegwise.cli.terminal.output import print_json
from pegwise.cli.terminal.progress import search_bar
from pegwise.core.errors import OptionError
from pegwise.core.feedback_rules import FEEDBACKS, USUAL_FEEDBACK
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Rules, with_limits
from pegwise.match.match import Match
from pegwise.match.rounds import MODES, Mode
from pegwise.records.strategy import Node
from pegwise.solving.objectives import WHOLE_GAME_OBJECTIVES, ObjectiveName, check_aim


@click.command("play")
@click.option(
    "--mode",
    type=click.Choice(MODES),
    default="duel",
    help="duel (the default): each side breaks the other's code. break: you guess. "
    "make: the computer guesses. friends: two people.",
)
@rule_options
@strategy_option
@whole_game_objective_option
@against_option
@click.option("--seed", type=int, metavar="N", help="Repeat the computer's secrets.")
@json_option
def command(
    mode: Mode,
    choices: RuleChoices,
    strategy: str,
    objective: ObjectiveName | Literal["duel"],
    against: str | None,
    seed: int | None,
    as_json: bool,
) -> int:
    """Play a match, by default a duel against the computer on four digits.

    Where replies have no mark for each peg, --hard means the game of 26 letters.
    """
    rules = rules_from(_with_hard_resolved(choices), "digits")
    tree, outlook = None, ""
    if objective == "duel" or against is not None:
        check_aim(strategy, objective, WHOLE_GAME_OBJECTIVES)
        if objective != "duel":
            raise OptionError("--against is for --objective duel. Give both, or neither.")
        if mode not in ("duel", "make"):
            raise OptionError("--objective duel is for a mode in which the computer guesses.")
        tree, outlook = _duel_tree(rules, against)
        objective = "average"  # for wherever the game leaves the tree
    match = Match(rules, mode, strategy=strategy, objective=objective, seed=seed, tree=tree)
    with open_console(as_json) as console:
        if outlook:
            console.say(outlook)
        status = Dialogue(match, console).run()
        console.say(f"Final score: {score_in_words(match)}.")
    if as_json:
        *wins, draws = match.score
        print_json({"rules": match.rules, "mode": match.mode, "wins": wins, "draws": draws})
    return status


def _with_hard_resolved(choices: RuleChoices) -> RuleChoices:
    """The choices, with the game of letters for --hard where Wordle's hard mode cannot apply."""
    if not choices.hard or FEEDBACKS.get(choices.known_feedback or "", USUAL_FEEDBACK).tells_marks:
        return choices
    if choices.game not in (None, "letters"):
        raise OptionError(
            "Under these replies, --hard means --game letters. Give only one of the two, or for "
            "Wordle's hard mode, add --feedback positions."
        )
    return replace(choices, game="letters", hard=None)


def _duel_tree(rules: Rules, against: str | None) -> tuple[Node | None, str]:
    """The tree that wins most duels with that opponent, and a sentence on how it fares."""
    from pegwise.cli.price_inputs import opponent_in
    from pegwise.match.duels import SECONDS, plan_duel

    if rules.weights:
        raise OptionError("--objective duel is for secrets that are equally likely, not weighted.")
    free = with_limits(rules, rules.hard, None)  # the opponent may run out of guesses
    opponent, seconds = (None, SECONDS) if against is None else opponent_in(against, free, SECONDS)
    with search_bar("The computer prepares", after=0.5) as show:
        plan = plan_duel(rules, opponent, seconds, show)
    basis = "the most possible" if plan.proven else "not proved the most"
    rate = f"{plan.win_rate:.2%}"
    return plan.tree, f"The computer would win {rate} of duels with that opponent: {basis}."
