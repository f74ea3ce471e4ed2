"""The referee's findings as text."""

import textwrap
from collections.abc import Sequence
from itertools import groupby

from pegwise.cli.statuses import NO, status_for
from pegwise.cli.terminal.output import print_notes, styled, table_lines
from pegwise.cli.terminal.reply_forms import reply_form
from pegwise.core.grammar import counted
from pegwise.core.other_words import others_fit
from pegwise.core.rules import feedback_of, spelling
from pegwise.deduction.english import turns_named
from pegwise.referee.alternatives import EXPLANATIONS
from pegwise.referee.diagnosis import Check

_REPAIRS_WIDTH = 40


def status_of(result: Check) -> int:
    """The exit status: NO if some reply is wrong."""
    return NO if result.wrong_turns else status_for(result.valid)


def _headline(result: Check) -> str:
    """Whether the game is possible, and what fits it."""
    if result.valid is None:
        return f"{styled('Undecided', 'yellow', bold=True)}: the time ran out; raise --time-limit"
    others = f", but {others_fit(result.others)}" if result.others else ""
    if not result.valid:
        turn = result.first_impossible_turn
        since = f" from turn {turn} on" if turn else ""
        among = " for the listed secrets" if others else ""
        return f"{styled('Impossible', 'red', bold=True)}{since}{among}{others}"
    if result.solution and others:
        fits = f"{styled(result.solution, bold=True)} is the only listed secret left"
    elif result.solution:
        fits = f"the secret must be {styled(result.solution, bold=True)}"
    elif result.count:
        fits = f"{counted(result.count, 'secret')} fit, such as {result.example}"
    else:
        fits = f"{result.example} fits" + (", and so do others" if result.complete else "")
    too = " too" if others else ""
    return f"{styled('Possible', 'green', bold=True)}: {fits}{others}{too}"


def conflict_in_words(result: Check) -> str:
    """The turns that cannot all be true, as a clause."""
    extent = {1: "", 2: " both"}.get(len(result.conflict), " all")
    of_the_list = " of a listed secret" if "unlisted" in result.other_rules else ""
    return f"{turns_named(result.conflict)} cannot{extent} be true{of_the_list}"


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
        print("\nThe game is too large for a full analysis, so there may be more to find.")
    if secret is not None:
        _print_wrong_turns(result, secret)
    print_notes(result.notes)


def _print_diagnosis(result: Check) -> None:
    """Print the conflict, the repairs, and the other rules that would explain the replies."""
    print(_as_sentence(conflict_in_words(result)))
    if result.reason:
        print(textwrap.fill(_as_sentence(result.reason), 96, break_on_hyphens=False))
    else:
        print("'pegwise explain' shows why.")
    if result.repairs:
        form = reply_form(result.rules)
        print(f"\nChanging one reply would make the game possible{form.legend}:")
        for number, repairs in groupby(result.repairs, key=lambda repair: repair.turn):
            turn = result.turns[number - 1]
            told, *others = (form.in_sentence(one.reply) for one in (turn, *repairs))
            print(f"  Turn {number}, {turn.guess}, from {told} to {some_of(others)}")
    elif result.complete:
        print("\nNo change of one reply makes the game possible.")
    if result.other_rules:
        print("\nThe replies could all be true if:")
        for name in result.other_rules:
            print(f"  {EXPLANATIONS[name]}")


def some_of(repairs: Sequence[str]) -> str:
    """The first few of one turn's repairs, to fit on a line, and how many more there are."""
    shown = repairs[: max(1, _REPAIRS_WIDTH // (len(repairs[0]) + 2))]
    if len(repairs) <= len(shown) + 1:
        return "  ".join(repairs)
    return f"{'  '.join(shown)}  or {len(repairs) - len(shown):,} more"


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


def _as_sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
