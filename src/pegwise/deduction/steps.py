"""A proof as steps that people and programs can read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from pegwise.core.results import OPTIONAL
from pegwise.deduction.inference import Move
from pegwise.deduction.knowledge import Claims, each_claim, lowest
from pegwise.deduction.rulebook import Rulebook
from pegwise.deduction.voice import Voice, essential_facts
from pegwise.formats.dialects import Dialect

StepFact = tuple[Literal["on", "off"], int, str] | tuple[Literal["at-least", "at-most"], str, int]
Difficulty = Literal["easy", "medium", "hard"]
DIFFICULTIES = ("easy", "medium", "hard")


@dataclass(frozen=True, kw_only=True)
class Step:
    """One step of reasoning. Its `facts` follow from the rules, earlier facts and its `turns`.

    A case supposes a fact, and has the `steps` from that to a contradiction.
    """

    rule: str
    text: str
    turns: tuple[int, ...]
    facts: tuple[StepFact, ...]
    contradiction: bool
    suppose: StepFact | None = field(default=None, metadata=OPTIONAL)
    steps: tuple["Step", ...] = field(default=(), metadata=OPTIONAL)


def difficulty_of(moves: Sequence[Move]) -> Difficulty:
    """The difficulty: hard if a move is a case, medium if one uses several turns, else easy."""
    if any(move.inference.case for move in moves):
        return "hard"
    return "medium" if any(len(move.inference.turns) > 1 for move in moves) else "easy"


def _denied_by(book: Rulebook, no: Claims) -> Claims:
    """The copies that are absent by the rules and by these false claims."""
    grid = book.grid
    return grid.learn(grid.start, 0, no & grid.copies).no & grid.copies


def steps_of(
    book: Rulebook, moves: Sequence[Move], words: Dialect, denied: Claims = 0
) -> tuple[Step, ...]:
    """The moves as steps. `denied` has the copies that the reader was told are absent."""
    steps, denied = [], denied | _denied_by(book, 0)
    for move in moves:
        found = move.inference
        voice = Voice(
            book.rules, book.grid, book.clues, words, move.before, denied, (found.yes, found.no)
        )
        news = essential_facts(book.grid, move.before, found.yes, found.no)
        inner = denied | _denied_by(book, found.yes) if found.case else 0
        steps.append(
            Step(
                rule=found.rule,
                text=voice.sentence(_text_of(move, voice)),
                turns=found.turns,
                facts=tuple(_facts(voice, *news)) if move.after else (),
                contradiction=not move.after,
                suppose=next(_facts(voice, found.no, found.yes)) if found.case else None,
                steps=steps_of(book, found.case, words, inner),
            )
        )
        denied |= _denied_by(book, found.no)
    return tuple(steps)


def _text_of(move: Move, voice: Voice) -> str:
    """The move in words, with the clash if its facts contradict what was known."""
    found, grid = move.inference, voice.grid
    text = found.tell(voice)
    if move.after or found.is_contradiction:
        return text
    true, false = found.no & move.before.yes, found.yes & move.before.no
    if true or false:
        clash = voice.recalled(lowest(true, 1), 0) if true else voice.recalled(0, lowest(false, 1))
        return f"{text} But {clash}."
    after = grid.learn(move.before, found.yes, found.no)
    copies = after.yes & after.no & grid.copies
    if denied := copies & move.before.no:
        return f"{text} But {voice.recalled(0, lowest(denied, 1))}."
    return f"{text} But then no place is left for {voice.copies(lowest(copies, 1))}."


def _facts(voice: Voice, yes: Claims, no: Claims) -> Iterator[StepFact]:
    for claim in [*each_claim(yes), *each_claim(no)]:
        symbol, index = voice.grid.meaning(claim)
        if claim & voice.grid.spots:
            yield "on" if claim & yes else "off", index + 1, voice.names[symbol]
        elif claim & yes:
            yield "at-least", voice.names[symbol], index + 1
        else:
            yield "at-most", voice.names[symbol], index
