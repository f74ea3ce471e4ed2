"""Hints and reviews as text, and what to say when the game is impossible."""

import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING

from pegwise.cli.statuses import NO
from pegwise.cli.terminal.output import print_json, styled, table_lines, width_of
from pegwise.coach.hints import Hint, Suggestion
from pegwise.core.grammar import counted
from pegwise.formats.transcripts.writer import as_typed
from pegwise.records.transcript import Transcript, named_secret

if TYPE_CHECKING:
    from pegwise.coach.reviews import Review, ReviewedTurn

BASES = {
    "optimal": "best play, proved",
    "heuristic": "by a rule of thumb, not proved best",
    "sampled": "judged on a sample, not proved best",
}


def diagnose(game: Transcript, as_json: bool, **more_keys: object) -> int:
    """Print why a game is impossible, and return the status for that."""
    from pegwise.cli.terminal.verdicts import print_check
    from pegwise.core.results import json_fields
    from pegwise.referee.diagnosis import check_in_play

    result = check_in_play(game)
    if as_json:
        print_json(json_fields(result) | more_keys)
    else:
        print_check(result, named_secret(game))
    return NO


def print_hint(hint: Hint) -> None:
    """Print the guess, the reason for it, and any comparison of guesses."""
    print(f"Guess {styled(hint.guess, 'green', bold=True)} ({BASES[hint.basis]}).")
    text = hint.explanation
    if hint.expected_guesses and hint.left > 1:
        text += f" Expect to win in {hint.expected_guesses:.3f} guesses, this one included."
    print(textwrap.fill(text, 80))
    if hint.top:
        print()
        header = ["Guess", "Could win", "Worst left", "Mean left", "Guesses to win"]
        print("\n".join(table_lines([header, *map(_top_row, hint.top)], "<<>>>")))


def _top_row(one: Suggestion) -> list[str]:
    further = "" if one.expected_guesses is None else f"{one.expected_guesses:.4f}"
    could_win = "yes" if one.is_candidate else "no"
    return [one.guess, could_win, f"{one.worst_left:,}", f"{one.expected_left:,.1f}", further]


def review_lines(
    review: "Review", most_rows: int | None = None, played: int = 0, width: int | None = None
) -> Iterator[str]:
    """A review as a table, the reasons and a verdict.

    If the rows are limited, the costliest turns are shown. `played` may exceed the review. Spare
    columns are dropped until the table fits the width.
    """
    header = ["Turn", "Guess", "Reply", "Left", "Bits", "Could win", "Best", "Loss"]
    most_reasons = None if most_rows is None else most_rows // 2
    costliest = sorted(enumerate(review.turns, 1), key=lambda pair: -pair[1].loss)[:most_rows]
    table = [header, *(_review_row(number, turn) for number, turn in sorted(costliest))]
    align = list("><<>><<>")
    for spare in ("Bits", "Left", "Could win", "Best"):
        if not width or max(map(width_of, table_lines(table, align))) <= width:
            break
        at = header.index(spare)
        for row in (*table, align):
            del row[at]
    yield from table_lines(table, align)
    yield ""
    reasons = [(number, turn) for number, turn in costliest if turn.reason][:most_reasons]
    for number, turn in sorted(reasons, key=lambda pair: pair[0]):
        yield f"Guess {number} could not have won: {turn.reason}."
    if reasons:
        yield ""
    if played > len(review.turns):
        yield f"Only the first {len(review.turns)} of {played} guesses are reviewed."
    else:
        yield f"{review_in_line(review)}."
    if _is_estimate(review):
        yield "~ marks an estimate."


def review_in_line(review: "Review") -> str:
    """How the game ended, and what its guesses lost."""
    if not review.turns:
        return "Not solved: there is no guess to grade"
    guesses = counted(len(review.turns), "guess")
    ending = f"Solved in {guesses}" if review.solved else f"Not solved after {guesses}"
    return f"{ending}; {_loss_in_words(review.loss, _is_estimate(review))} expected guesses lost"


def _loss_in_words(loss: float, is_estimate: bool) -> str:
    return f"~{loss:.2f}" if is_estimate else f"{loss:.2f}"


def _is_estimate(review: "Review") -> bool:
    return any(turn.basis != "optimal" for turn in review.turns)


def _review_row(number: int, turn: "ReviewedTurn") -> list[str]:
    why_not = f"no: turn {turn.ruled_out_by}" if turn.ruled_out_by else "no: the rules"
    color = "red" if turn.loss >= 0.5 else "yellow" if turn.loss >= 0.1 else "green"
    return [
        str(number),
        turn.guess,
        as_typed(turn.reply),
        f"{turn.left:,}",
        f"{turn.bits:.1f}",
        "yes" if turn.is_candidate else why_not,
        turn.best_guess,
        styled(_loss_in_words(turn.loss, turn.basis != "optimal"), color),
    ]
