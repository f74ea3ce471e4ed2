"""`pegwise review`: each guess of a game, graded."""

from collections import Counter
from collections.abc import Iterable
from functools import partial

import click

from pegwise.cli.game_logs import answer_each_line
from pegwise.cli.inputs import GameOptions, game_options
from pegwise.cli.options import each_line_option, json_option
from pegwise.cli.statuses import DONE, ERROR, NO
from pegwise.cli.strategy_options import objective_option
from pegwise.cli.terminal.coaching import diagnose
from pegwise.cli.terminal.output import print_json, print_notes, warn
from pegwise.cli.terminal.progress import busy
from pegwise.cli.terminal.reviewing import print_review
from pegwise.cli.terminal.verdicts import check_in_line
from pegwise.coach.review_results import Review, is_quick_to_play, review_in_line
from pegwise.coach.reviews import review
from pegwise.core.errors import ImpossibleGameError, OptionError
from pegwise.core.grammar import counted
from pegwise.formats.logs.reader import MALFORMED
from pegwise.records.transcript import Transcript
from pegwise.referee.check_results import Check
from pegwise.referee.diagnosis import check_in_play
from pegwise.solving.objectives import ObjectiveName


@click.command("review")
@click.argument("transcript")
@click.option(
    "--secret", metavar="CODE", help="The answer. TRANSCRIPT may then be the guesses alone."
)
@game_options
@objective_option
@each_line_option
@json_option
def command(
    transcript: str,
    secret: str | None,
    given: GameOptions,
    objective: ObjectiveName,
    each_line: bool,
    as_json: bool,
) -> int:
    """Grade each guess of a game against the best one.

    TRANSCRIPT is text such as '1122 0 1; 1344 1 2', a file, or - for standard input. With --secret
    it needs no replies, as in 'slate crony error'.
    """
    if each_line:
        if secret is not None:
            raise OptionError("--secret is for one game. In a log, each line names its own.")
        grade = partial(_review_or_check, objective=objective)
        describe = None if as_json else _result_in_line
        return _summarize(answer_each_line(transcript, given, grade, describe))
    game = given.played_game_in(transcript, secret)
    try:
        with busy("Reviewing"):
            result = review(game, objective=objective)
            own_game = result.own_game if is_quick_to_play(game.rules) and not as_json else None
    except ImpossibleGameError:
        return diagnose(game, as_json)
    if as_json:
        print_json(result)
    else:
        print(f"Rules: {game.rules}\n")
        print_review(result, own_game)
        print_notes(result.notes)
    return DONE


def _review_or_check(game: Transcript, objective: ObjectiveName) -> Review | Check:
    """The game's review; or if it is impossible, its diagnosis."""
    try:
        return review(game, objective=objective)
    except ImpossibleGameError:
        return check_in_play(game)


def _result_in_line(result: Review | Check) -> str:
    return review_in_line(result) if isinstance(result, Review) else check_in_line(result)


def _summarize(results: Iterable[Review | Check | None]) -> int:
    """Print the totals of a log, in which None is an unreadable line, and return its status."""
    statuses: Counter[int] = Counter()
    solved = winning_guesses = guesses = candidates = estimates = 0
    loss, has_malformed = 0.0, False
    for result in results:
        if not isinstance(result, Review):
            statuses[NO if result else ERROR] += 1
            continue
        statuses[DONE] += 1
        if result.solved and not result.lost:
            solved, winning_guesses = solved + 1, winning_guesses + len(result.turns)
        guesses += len(result.turns)
        candidates += sum(turn.is_candidate for turn in result.turns)
        estimates += sum(turn.basis != "optimal" for turn in result.turns)
        loss += result.loss
        has_malformed |= any(MALFORMED in note for note in result.notes)
    warn(
        f"{counted(statuses.total(), 'game')}: {statuses[DONE]:,} graded, {statuses[NO]:,} "
        f"impossible, {statuses[ERROR]:,} unreadable."
    )
    if statuses[DONE]:
        pace = f", in {winning_guesses / solved:.2f} guesses on average" if solved else ""
        warn(f"Solved: {solved:,} ({solved / statuses[DONE]:.1%}){pace}.")
    # A loss for each game would reward giving up.
    if guesses:
        warn(
            f"Guesses that could have been the secret: {candidates / guesses:.1%} of {guesses:,}.\n"
            f"Expected guesses lost: {loss / guesses:.3f} a guess ({estimates / guesses:.1%} of "
            "the guesses by estimate)."
        )
    if has_malformed:
        warn("These figures leave out malformed guesses. 'pegwise grade' counts them.")
    return max(statuses, default=DONE)
