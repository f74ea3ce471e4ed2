"""Wordle's hard mode: what the replies so far demand of every later guess."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pegwise.core.clues import Clue
from pegwise.core.codes import Code
from pegwise.core.feedback import ABSENT, RIGHT, Feedback


class Demands(NamedTuple):
    """What a guess must have. Replies that contradict each other may demand the impossible."""

    greens: tuple[tuple[int, int], ...] = ()  # a peg and its symbol, ascending
    least: tuple[tuple[int, int], ...] = ()  # a symbol and how often, greens included; ascending

    def are_met_by(self, guess: Code) -> bool:
        """Whether the guess keeps every green, and has enough of each symbol."""
        return all(guess[peg] == symbol for peg, symbol in self.greens) and all(
            guess.count(symbol) >= times for symbol, times in self.least
        )

    def fault(self, guess: Code, symbols: Sequence[str]) -> str | None:
        """The first demand that the guess fails, as in "lacks the yellow E". None if none."""
        for peg, symbol in self.greens:
            if guess[peg] != symbol:
                return f"does not keep the green {symbols[symbol]} in place {peg + 1}"
        for symbol, times in self.least:
            if guess.count(symbol) < times:
                name = symbols[symbol]
                return f"leaves out {name}" if times == 1 else f"has {name} under {times} times"
        return None


def demands_of(feedback: Feedback, clues: Iterable[Clue]) -> Demands:
    """The greens of all the turns, and each symbol as often as any one turn marked it."""
    greens, least = set[tuple[int, int]](), Counter[int]()
    for guess, reply, _ in clues:
        marks = list(enumerate(feedback.marks(reply)))
        greens |= {(peg, guess[peg]) for peg, mark in marks if mark == RIGHT}
        least |= Counter(guess[peg] for peg, mark in marks if mark != ABSENT)
    return Demands(tuple(sorted(greens)), tuple(sorted(least.items())))
