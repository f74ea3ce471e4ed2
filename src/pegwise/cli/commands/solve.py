"""`pegwise solve`: a strategy, by default a proved one."""

from pathlib import Path
from typing import Any

import click

from pegwise.cli.inputs import GameOptions, reply_options
from pegwise.cli.options import json_option, rule_options
from pegwise.cli.outputs import check_outputs
from pegwise.cli.statuses import status_for
from pegwise.cli.stops import stoppable, unstoppable
from pegwise.cli.strategy_options import (
    GOALS,
    against_option,
    consistent_option,
    strategy_option,
    whole_game_objective_option,
)
from pegwise.cli.terminal import figures
from pegwise.cli.terminal.output import print_json, print_notes, styled
from pegwise.cli.terminal.progress import progress_bar
from pegwise.core.grammar import counted
from pegwise.core.other_words import others_fit
from pegwise.core.quoting import printable
from pegwise.core.rules import Rules
from pegwise.formats.strategies.table import FORMATS, format_for
from pegwise.formats.transcripts.writer import turns_in_line
from pegwise.position import Position, notes_on
from pegwise.records.transcript import Transcript, clues_of
from pegwise.solving.solution import Progress, Solution
from pegwise.solving.solve import solve

_SLOW_TO_SAVE = 100_000  # secrets


@click.command("solve")
@rule_options
@strategy_option
@whole_game_objective_option
@against_option
@click.option(
    "--prices",
    metavar="1,4,9,...",
    help="Least cost, where a secret costs so much on each turn. Later turns are forbidden.",
)
@consistent_option
@click.option("--first", metavar="CODE", help="Fix the next guess.")
@click.option("--after", metavar="TRANSCRIPT", help="Solve from here, as in '1122 0 1; 1344 1 2'.")
@reply_options
@click.option("--below", type=click.IntRange(1), metavar="N", help="Look only for a total below N.")
@click.option(
    "--start", metavar="STRATEGY", help="Begin with this file or preset as the best so far."
)
@click.option("--threads", type=click.IntRange(1), metavar="N", help="[default: all cores]")
@click.option("--memory", metavar="SIZE", help="Such as 500M or 4G. [default: half of the RAM]")
@click.option(
    "--time-limit",
    type=float,
    metavar="SECONDS",
    help="Stop then, with the best tree so far and a lower bound.",
)
@click.option("--checkpoint", metavar="FILE", help="Keep the work here, and go on from it.")
@click.option("--scheduler", metavar="ADDRESS", help="Prove on this Dask cluster.")
@click.option(
    "--certificate", metavar="FILE", help="Save the proof that no tree is better, for verify."
)
@click.option("--output", "-o", metavar="FILE", help="Save the strategy.")
@click.option(
    "--format", type=click.Choice(FORMATS), help="For --output. [default: by its ending, or json]"
)
@json_option
def command(
    given: GameOptions,
    after: str | None,
    output: str | None,
    format: str | None,
    certificate: str | None,
    as_json: bool,
    **options: Any,
) -> int:
    """Build a strategy: by default an optimal one, with proof.

    The rules are those of Mastermind unless options change them.
    """
    check_outputs()
    game = given.start_in(after)
    print_notes(notes_on(game))
    if clues_of(game) and (others := Position.of(game).going_on().other_count):
        print_notes([f"This is for the listed secrets, but {others_fit(others)} every reply."])
    rules, format = game.rules, format or format_for(output)
    if output is not None:
        from pegwise.formats.strategies.storage import check_format

        check_format(format, rules)
    if options["scheduler"] is not None:
        import logging

        logging.disable()  # Dask logs a traceback for each failure that it also raises

    if (options["prices"], options["against"]) != (None, None):
        from pegwise.cli.price_inputs import opponent_in, prices_in

        if options["prices"] is not None:
            options["prices"] = prices_in(options["prices"])
        if options["against"] is not None and options["objective"] == "duel":
            limits = options["time_limit"], options["threads"], options["memory"]
            options["against"], options["time_limit"] = opponent_in(
                options["against"], rules, *limits
            )
    if options["start"] is not None:
        from pegwise.cli.strategy_inputs import starting_strategy

        options["start"] = starting_strategy(
            options["start"], game, options["objective"], options["first"]
        )
    if options["strategy"] != "optimal":  # only a preset's limit may be outlasted
        options["max_guesses"] = click.get_current_context().params["max_guesses"]
    is_priced = bool(options["prices"] or options["against"] or rules.weights)

    unsaved = output

    def save(solution: Solution) -> None:
        """Write the output, once."""
        nonlocal unsaved
        if unsaved is not None and solution.feasible:
            _save(solution, unsaved, format)
            unsaved = None

    def show(now: Progress) -> None:
        if now.solution:
            save(now.solution)  # a kill while the certificate is written must not cost the tree
        if update:
            update(now.fraction, _describe(now, is_priced))

    def deliver(solution: Solution, news: list[str]) -> None:
        """Save the tree, and print its figures and then the news."""
        try:
            save(solution)
        finally:
            # A full disk must not cost the figures too.
            if as_json:
                print_json(solution)
            else:
                _print_solution(solution, game, options)
        if output is not None and solution.feasible:
            news = [f"Saved to {printable(output)}.", *news]
        if news and not as_json:
            print("", *news, sep="\n")

    try:
        with progress_bar() as update:
            progress = show if update or (certificate and output) else None
            solution = solve(
                rules, after=game, certificate=certificate, progress=progress, **options
            )
    except BaseException as trouble:
        if best := getattr(trouble, "solution", None):
            deliver(best, [])
            if certificate:
                print_notes(["No certificate was written."])
        raise
    what = "certificate" if solution.proven else "certificate, of a lower bound only,"
    deliver(solution, [f"The {what} is in {printable(certificate)}."] if certificate else [])
    return status_for(solution.feasible)


def _save(solution: Solution, output: str, format: str) -> None:
    """Write the strategy. A large tree takes seconds, in which a stop must not lose it."""
    from pegwise.formats.strategies.storage import save_strategy

    may_wait_for_ever = Path(output).is_fifo()
    with stoppable() if may_wait_for_ever else unstoppable():
        if solution.secrets > _SLOW_TO_SAVE:
            print_notes([f"Saving to {printable(output)}."])
        if solution.strategy:
            save_strategy(solution.strategy, output, format=format)


def _describe(progress: Progress, is_priced: bool) -> str:
    """The text beside the progress bar."""
    if progress.solution:
        return "writing the certificate"
    if is_priced:
        return "searching"
    best = "" if progress.best_total is None else f"best {progress.best_total:,}, "
    within = f"within {progress.max_guesses}: " if progress.max_guesses else ""
    return f"{within}{best}lower bound {progress.lower_bound:,}"


def _aim_in_words(options: dict[str, Any], rules: Rules) -> str:
    """What was asked for: the objective or the strategy, and any restrictions."""
    is_optimal = options["strategy"] == "optimal"
    terms = [GOALS[options["objective"]] if is_optimal else options["strategy"]]
    if is_optimal and rules.weights:
        terms = ["most wins in time, then least average" if rules.max_guesses else "least average"]
    if options["prices"]:
        terms = [f"least cost at the prices {', '.join(map(str, options['prices']))}"]
    if options["below"]:
        terms.append(f"below {options['below']:,}")
    if options["consistent"]:
        terms.append("candidates only")
    if options["first"]:
        terms.append("first guess fixed")
    return "; ".join(terms)


def _verdict(solution: Solution, below: int | None) -> str:
    """Whether a strategy was found, and what is proved."""
    if solution.feasible is None and below:
        undecided = styled(f"Undecided: no total below {below:,} was found in the time", "red")
        return f"{undecided}; the lower bound is {solution.lower_bound:,}"
    if solution.feasible is None:
        return styled("Undecided: no such strategy was found or ruled out in the time", "red")
    if not solution.feasible and not solution.secrets:
        return styled("No secret agrees with those turns; 'pegwise check' says why", "red")
    if not solution.feasible and below:
        return styled(f"No strategy has a total below {below:,}: proven", "red")
    if not solution.feasible:
        secrets = counted(solution.secrets, "secret")
        return styled(f"No strategy finds all {secrets} in time: proven", "red")
    if solution.proven:
        return f"{styled('Proven optimal', 'green')}, and replayed on every secret"
    if solution.rules.weights:
        return f"{styled('Not proven', 'yellow')}: the best that was found"
    if (solution.cost, solution.win_rate) != (None, None):
        return f"{styled('Not proven', 'yellow')}: the best found in the time"
    return f"{styled('Not proven', 'yellow')}; the total's lower bound is {solution.lower_bound:,}"


def _print_solution(solution: Solution, game: Transcript, options: dict[str, Any]) -> None:
    fields: dict[str, object] = {"Rules": solution.rules}
    if clues_of(game):
        fields["After"] = turns_in_line(game)
    aim = _aim_in_words(options, solution.rules)
    fields["Objective" if options["strategy"] == "optimal" else "Strategy"] = aim
    if solution.feasible:
        fields["Next guess" if "After" in fields else "First guess"] = solution.first_guess
        fields |= figures.totals_of(
            solution.histogram,
            solution.cost,
            solution.win_rate,
            weighted_average=solution.average if solution.rules.weights else None,
            lost=solution.lost,
        )
    verdict = _verdict(solution, options["below"])
    figures.print_fields(fields | {"Result": f"{verdict} ({solution.seconds:.2f} s)"})
    if solution.feasible:
        figures.print_histogram(solution.histogram)
