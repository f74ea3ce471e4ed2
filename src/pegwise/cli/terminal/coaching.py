"""Hints as text, and what to say when the game is impossible."""

import textwrap

from pegwise.cli.statuses import NO
from pegwise.cli.terminal.output import print_json, strong, table_lines
from pegwise.coach.hint_results import (
    Hint,
    Suggestion,
    advice_in_words,
    candidates_in_words,
    reasons_in_words,
)
from pegwise.core.grammar import percentage
from pegwise.core.rules import Rules
from pegwise.records.transcript import Transcript, named_secret

TIE = "\N{NO-BREAK SPACE}"  # keeps a code on the line of its chance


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
    """Print the guess, the reason for it, the likely secrets and any comparison of guesses."""
    print(advice_in_words(hint, strong))
    print(textwrap.fill(reasons_in_words(hint), 80))
    if candidates := candidates_in_words(hint, TIE):
        print(f"\n{hanging(candidates)}")
    if hint.top:
        columns = ["Guess", "Could win", "Worst left", "Mean left", "Guesses to win", "In time"]
        table = [columns, *(_top_row(one, hint.rules) for one in hint.top)]
        shown = len(columns) if hint.rules.max_guesses else -1
        print("", *table_lines([row[:shown] for row in table], "<<>>>>"[:shown]), sep="\n")


def hanging(text: str) -> str:
    """The text in lines of 80 columns, with the later ones indented."""
    return textwrap.fill(text, 80, subsequent_indent="  ").replace(TIE, " ")


def _top_row(one: Suggestion, rules: Rules) -> list[str]:
    could_win = percentage(one.chance) if rules.weights else "yes"
    return [
        one.guess,
        could_win if one.is_candidate else "no",
        f"{one.worst_left:,}",
        f"{one.expected_left:,.1f}",
        "" if one.expected_guesses is None else f"{one.expected_guesses:.4f}",
        "" if one.win_chance is None else percentage(one.win_chance),
    ]
