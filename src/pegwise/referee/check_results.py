"""What `check` reports, and its sentences."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from pegwise.core.grammar import counted
from pegwise.core.other_words import others_fit
from pegwise.core.results import Emphasis, Result, as_message, no_emphasis
from pegwise.core.rules import Rules, feedback_of
from pegwise.deduction.english import turns_named
from pegwise.referee.alternatives import EXPLANATIONS
from pegwise.referee.repairs import Repair, TextRepair

TOO_LARGE = "The game is too large for a full analysis, so there may be more to find."

_REPAIRS_WIDTH = 40


@dataclass(frozen=True, slots=True)
class CheckedTurn:
    """A turn as it was read, and how many secrets are left after it, if they were counted."""

    guess: str
    black: int | None
    white: int | None
    left: int | None
    reply: str


@dataclass(frozen=True, kw_only=True)
class Check(Result):
    """The verdict on a game. Unless it is `complete`, the lists may lack items.

    `others` counts the listed guesses that fit every reply but are no listed secret.
    """

    rules: Rules
    valid: bool | None = None
    count: int | None = None
    others: int = 0
    example: str | None = None
    solution: str | None = None
    turns: tuple[CheckedTurn, ...]
    unneeded_turns: tuple[int, ...] = ()
    first_impossible_turn: int | None = None
    conflict: tuple[int, ...] = ()
    reason: str | None = None
    repairs: tuple[Repair | TextRepair, ...] = ()
    other_rules: tuple[str, ...] = ()
    wrong_turns: tuple[int, ...] = ()
    complete: bool = True
    method: str
    notes: tuple[str, ...]

    def __str__(self) -> str:
        feedback, lines = feedback_of(self.rules), [f"{verdict_in_words(self)}."]

        def in_words(written: str) -> str:
            return f"({feedback.in_words(feedback.read_own(written, self.rules.pegs))})"

        if self.valid is False:
            lines += map(as_sentence, filter(None, [conflict_in_words(self), self.reason]))
            lines += [*repairs_in_words(self, in_words), *other_rules_in_words(self)]
        if self.wrong_turns:
            lines.append(f"Scored wrongly for the secret: {turns_named(self.wrong_turns)}.")
        if not self.complete and self.valid is not None:
            lines.append(TOO_LARGE)
        return as_message(lines, self.notes)


def verdict_in_words(result: Check, emphasis: Emphasis = no_emphasis) -> str:
    """Whether the game is possible, and what fits it."""
    if result.valid is None:
        return f"{emphasis('Undecided', 'yellow')}: the time ran out"
    others = f", but {others_fit(result.others)}" if result.others else ""
    if not result.valid:
        turn = result.first_impossible_turn
        since = f" from turn {turn} on" if turn else ""
        among = " for the listed secrets" if others else ""
        return f"{emphasis('Impossible', 'red')}{since}{among}{others}"
    if result.solution and others:
        fits = f"{emphasis(result.solution, None)} is the only listed secret left"
    elif result.solution:
        fits = f"the secret must be {emphasis(result.solution, None)}"
    elif result.count:
        fits = f"{counted(result.count, 'secret')} fit, such as {result.example}"
    else:
        fits = f"{result.example} fits" + (", and so do others" if result.complete else "")
    too = " too" if others else ""
    return f"{emphasis('Possible', 'green')}: {fits}{others}{too}"


def conflict_in_words(result: Check) -> str:
    """The turns that cannot all be true, as a clause."""
    extent = {1: "", 2: " both"}.get(len(result.conflict), " all")
    of_the_list = " of a listed secret" if "unlisted" in result.other_rules else ""
    return f"{turns_named(result.conflict)} cannot{extent} be true{of_the_list}"


def repairs_in_words(
    result: Check, in_sentence: Callable[[str], str], legend: str = ""
) -> Iterator[str]:
    """Lines on the changes of one reply that make the game possible, each reply `in_sentence`."""
    if result.repairs:
        yield f"Changing one reply would make the game possible{legend}:"
    elif result.complete:
        yield "No change of one reply makes the game possible."
    for number, repairs in groupby(result.repairs, key=lambda repair: repair.turn):
        turn = result.turns[number - 1]
        told, *others = (in_sentence(one.reply) for one in (turn, *repairs))
        yield f"  Turn {number}, {turn.guess}, from {told} to {some_of(others)}"


def other_rules_in_words(result: Check) -> Iterator[str]:
    """Lines on the other rules that would explain the replies."""
    if result.other_rules:
        yield "The replies could all be true if:"
    for name in result.other_rules:
        yield f"  {EXPLANATIONS[name]}"


def some_of(repairs: Sequence[str]) -> str:
    """The first few of one turn's repairs, to fit on a line, and how many more there are."""
    shown = repairs[: max(1, _REPAIRS_WIDTH // (len(repairs[0]) + 2))]
    if len(repairs) <= len(shown) + 1:
        return "  ".join(repairs)
    return f"{'  '.join(shown)}  or {len(repairs) - len(shown):,} more"


def as_sentence(text: str) -> str:
    """The clause with a capital and a full stop."""
    return f"{text[0].upper()}{text[1:]}."
