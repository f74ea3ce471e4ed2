"""What `explain` reports, and its sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pegwise.core.grammar import comma_list
from pegwise.core.results import Emphasis, Result, as_message, no_emphasis
from pegwise.core.rules import Rules
from pegwise.deduction.english import ordinal
from pegwise.deduction.steps import Difficulty, Step
from pegwise.formats.dialects import dialect_of, glossary_of
from pegwise.position import Position
from pegwise.referee.candidates import named_examples

NO_STEPS = "No step follows yet."

_MOST_NAMED = 12


@dataclass(frozen=True, kw_only=True)
class Explanation(Result):
    """The steps from a game's turns to its secret, to what is known of it, or to a contradiction.

    Unless it is `complete`, the steps stop short of that.
    """

    rules: Rules
    valid: bool | None
    solution: str | None
    possible: tuple[tuple[str, ...], ...]
    difficulty: Difficulty
    steps: tuple[Step, ...]
    complete: bool
    notes: tuple[str, ...]
    _position: Position = field(repr=False, compare=False)

    def __str__(self) -> str:
        key = glossary_of(self.rules) if self.steps else NO_STEPS
        places = [f"{place}: {symbols}" for place, symbols in places_to_list(self)]
        lines = key, *_numbered(self.steps), *conclusion_in_words(self), *places
        return as_message(lines, self.notes)


def conclusion_in_words(result: Explanation, emphasis: Emphasis = no_emphasis) -> Iterator[str]:
    """Sentences on what the steps come to: the secret, a contradiction, or what is possible."""
    code, left = dialect_of(result.rules).code, result._position
    if not result.complete:
        yield "The game is too large to reason out in full, so the steps stop here."
    so = "So" if result.complete else "A search of every code shows that"
    if result.solution:
        subject = "only listed secret left" if left.other_count else code
        yield f"{so} the {subject} is {emphasis(result.solution, 'green')}."
        if result.complete:
            yield f"Difficulty: {result.difficulty}."
    elif result.valid is False and left.other_count:
        yield f"{so} the secret is {emphasis('no listed secret', 'red')}."
    elif result.valid is False:
        yield f"{so} the replies {emphasis('cannot all be true', 'red')}."
    elif not places_to_list(result):
        named = named_examples(left, _MOST_NAMED)
        if len(named) < left.count:
            named.append(f"{left.count - len(named):,} more")
        yield f"More than one {code} fits: {comma_list(named)}."
    elif result.valid:
        yield f"More than one {code} fits. Each place can hold:"
    else:
        yield "Not yet ruled out:"


def places_to_list(result: Explanation) -> list[tuple[str, str]]:
    """Each place with the symbols that it can hold, where too many secrets are left to name."""
    if result.solution or result.valid is False:
        return []
    if result.valid and (result._position.count <= _MOST_NAMED or result.rules.weights):
        return []
    return [(ordinal(peg), " ".join(symbols)) for peg, symbols in enumerate(result.possible)]


def _numbered(steps: Sequence[Step], above: str = "") -> Iterator[str]:
    """A line for each step. A case's steps are numbered within its own, which is `above`."""
    for number, step in enumerate(steps, 1):
        yield f"{above}{number}. {step.text}"
        yield from _numbered(step.steps, f"{above}{number}.")
