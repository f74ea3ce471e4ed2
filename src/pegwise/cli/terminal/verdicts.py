"""The referee's findings as text."""

import textwrap

from pegwise.cli.statuses import NO, status_for
from pegwise.cli.terminal.output import print_notes, strong, styled, table_lines
from pegwise.cli.terminal.reply_forms import reply_form
from pegwise.core.rules import feedback_of, spelling
from pegwise.deduction.english import turns_named
from pegwise.referee.check_results import (
    TOO_LARGE,
    Check,
    as_sentence,
    conflict_in_words,
    other_rules_in_words,
    repairs_in_words,
    verdict_in_words,
)


def status_of(result: Check) -> int:
    """The exit status: NO if some reply is wrong."""
    return NO if result.wrong_turns else status_for(result.valid)


def _headline(result: Check) -> str:
    """Whether the game is possible, and what fits it."""
    cure = "; raise --time-limit" if result.valid is None else ""
    return verdict_in_words(result, strong) + cure


def check_in_line(result: Check) -> str:
    """The findings in one line, for a log."""
    parts = [_headline(result)]
    if result.conflict:
        parts.append(result.reason or conflict_in_words(result))
    if result.wrong_turns:
        parts.append(f"scored wrongly: {turns_named(result.wrong_turns)}")
    return "; ".join(parts)


def print_check(result: Check, secret: str | None = None) -> None:
    """Print the turns and all the findings. `secret` is the one that they were scored against."""
    print(f"Rules: {result.rules}\n")
    if result.turns:
        _print_turns(result)
        print()
    print(f"{_headline(result)}.")
    if unneeded := result.unneeded_turns:
        any_one = "any one of " if len(unneeded) > 1 else ""
        print(f"That would still follow without {any_one}{turns_named(unneeded)}.")
    if result.valid is False:
        _print_diagnosis(result)
    if not result.complete and result.valid is not None:
        print(f"\n{TOO_LARGE}")
    if secret is not None:
        _print_wrong_turns(result, secret)
    print_notes(result.notes)


def _print_diagnosis(result: Check) -> None:
    """Print the conflict, the repairs, and the other rules that would explain the replies."""
    print(as_sentence(conflict_in_words(result)))
    if result.reason:
        print(textwrap.fill(as_sentence(result.reason), 96, break_on_hyphens=False))
    else:
        print("'pegwise explain' shows why.")
    form = reply_form(result.rules)
    repairs = repairs_in_words(result, form.in_sentence, form.legend)
    for paragraph in filter(None, map("\n".join, (repairs, other_rules_in_words(result)))):
        print(f"\n{paragraph}")


def _print_turns(result: Check) -> None:
    form = reply_form(result.rules)
    rows = [
        [
            str(number),
            turn.guess,
            *form.cells(turn.reply),
            "" if turn.left is None else f"{turn.left:,}",
            styled("< conflict", "red") if number in result.conflict else "",
        ]
        for number, turn in enumerate(result.turns, 1)
    ]
    left = "" if result.turns[0].left is None else "Left"
    align = "><" + ">" * len(form.titles) + "><"
    print("\n".join(table_lines([["Turn", "Guess", *form.titles, left, ""], *rows], align)))


def _print_wrong_turns(result: Check, secret: str) -> None:
    if not result.wrong_turns:
        print(f"\nEvery reply is right for the secret {secret}.")
        return
    print(f"\n{styled('Scored wrongly', 'red', bold=True)} for the secret {secret}:")
    feedback, read = feedback_of(result.rules), spelling(result.rules).read
    for number in result.wrong_turns:
        turn = result.turns[number - 1]
        right = feedback.in_words(feedback.score(read(secret), read(turn.guess)))
        told = feedback.in_words(feedback.read_own(turn.reply, result.rules.pegs))
        print(f"  Turn {number}, {turn.guess}, earns {right}; not {told}")
