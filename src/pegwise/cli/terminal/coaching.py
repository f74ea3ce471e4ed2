"""Hints as text, and what to say when the game is impossible."""

import textwrap

from pegwise.cli.statuses import NO
from pegwise.cli.terminal.output import print_json, styled, table_lines
from pegwise.coach.chances import MOST_LIKELY, Likely
from pegwise.coach.hints import Hint, Suggestion
from pegwise.core.grammar import counted, percentage
from pegwise.core.rules import Rules
from pegwise.records.transcript import Transcript, named_secret

BASES = {
    "optimal": "best play, proved",
    "heuristic": "by a rule of thumb, not proved best",
    "sampled": "judged on a sample, not proved best",
}

_LIKELY_TO_WIN = 0.99  # below this, the expected guesses are too much those of lost games to tell
_WORTH_NAMING = 0.005  # the chance of the likeliest secret
_TIE = "\N{NO-BREAK SPACE}"  # keeps a code on the line of its chance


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
    print(f"Guess {styled(hint.guess, 'green', bold=True)} ({basis_in_words(hint)}).")
    print(textwrap.fill(" ".join(filter(None, [hint.explanation, outlook_in_words(hint)])), 80))
    if hint.rules.secrets and hint.left > 1 and hint.likely[0][1] >= _WORTH_NAMING:
        heading = "Likeliest" if hint.rules.weights else "Left"
        print(f"\n{hanging(f'{heading}: {likely_in_words(hint.likely, hint.left, hint.rules)}')}")
    if hint.top:
        columns = ["Guess", "Could win", "Worst left", "Mean left", "Guesses to win", "In time"]
        table = [columns, *(_top_row(one, hint.rules) for one in hint.top)]
        shown = len(columns) if hint.rules.max_guesses else -1
        print("", *table_lines([row[:shown] for row in table], "<<>>>>"[:shown]), sep="\n")


def basis_in_words(hint: Hint) -> str:
    """How far the hint can be trusted."""
    rules = hint.rules
    is_planned = hint.expected_guesses and (rules.hard or rules.max_guesses or rules.weights)
    if hint.basis == "heuristic" and is_planned:
        return "the best that was found, not proved best"
    return BASES[hint.basis]


def outlook_in_words(hint: Hint) -> str:
    """Sentences on how long the game should take and how likely a win is, as far as is known."""
    limit, chance, sentences = hint.rules.max_guesses, hint.win_chance, []
    if hint.left > 1 and hint.expected_guesses and (not limit or (chance or 0) >= _LIKELY_TO_WIN):
        sentences.append(
            f"Expect to win in {hint.expected_guesses:.3f} guesses, this one included."
        )
    if hint.left > 1 and limit and chance:
        share = percentage(chance)
        sentences.append(f"The chance of a win within {counted(limit, 'guess')} is {share}.")
    return " ".join(sentences)


def likely_in_words(likely: Likely, left: int, rules: Rules) -> str:
    """The likeliest candidates of so many, with their chances if those differ."""
    more = f", and {left - len(likely):,} more" if left > len(likely) else ""
    if more and len(likely) < MOST_LIKELY:
        more += " that Pegwise does not suggest"
    if rules.weights:
        return ", ".join(f"{code}{_TIE}{percentage(chance)}" for code, chance in likely) + more
    return ", ".join(code for code, _ in likely) + more


def hanging(text: str) -> str:
    """The text in lines of 80 columns, with the later ones indented."""
    return textwrap.fill(text, 80, subsequent_indent="  ").replace(_TIE, " ")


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
