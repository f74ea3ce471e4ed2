"""Wordle's hard mode: what the replies so far demand of every later guess."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pegwise.core.clues import Clue
from pegwise.core.codes import Code
from pegwise.core.feedback import ABSENT, RIGHT, Feedback
from pegwise.core.grammar import comma_list

HARD_MODE_MANUAL = (
    "Hard mode: a guess must keep each earlier green in its place, and use each earlier yellow."
)

_MOST_NAMED = 5  # demands in one sentence


class Demands(NamedTuple):
    """What a guess must have. Replies that contradict each other may demand the impossible."""

    greens: tuple[tuple[int, int], ...] = ()  # a peg and its symbol, ascending
    least: tuple[tuple[int, int], ...] = ()  # a symbol and how often, greens included; ascending

    def after(self, feedback: Feedback, clue: Clue) -> "Demands":
        """The demands after one more turn: its greens too, and as many of a symbol as it marks."""
        guess, marks = clue.guess, list(enumerate(feedback.marks(clue.reply)))
        greens = {*self.greens, *((peg, guess[peg]) for peg, mark in marks if mark == RIGHT)}
        marked = Counter(guess[peg] for peg, mark in marks if mark != ABSENT)
        least = Counter(dict(self.least)) | marked
        return Demands(tuple(sorted(greens)), tuple(sorted(least.items())))

    def are_met_by(self, guess: Code) -> bool:
        """Whether the guess keeps every green, and has enough of each symbol."""
        return all(guess[peg] == symbol for peg, symbol in self.greens) and all(
            guess.count(symbol) >= times for symbol, times in self.least
        )

    def fault(self, guess: Code, symbols: Sequence[str]) -> str | None:
        """What the guess lacks, as in "leaves out the yellow E". None if it meets every demand."""
        lacks = [
            f"the green {symbols[symbol]} in place {peg + 1}"
            for peg, symbol in self.greens
            if guess[peg] != symbol
        ]
        green_copies = Counter(symbol for _, symbol in self.greens)
        for symbol, times in self.least:
            # A green copy that is missing has been named already.
            if (short := times - max(guess.count(symbol), green_copies[symbol])) > 0:
                copies = "the yellow" if times == 1 else f"{short} of the {times} known copies of"
                lacks.append(f"{copies} {symbols[symbol]}")
        if len(lacks) > _MOST_NAMED:
            lacks[_MOST_NAMED:] = ["more"]
        return f"leaves out {comma_list(lacks)}" if lacks else None


def demands_of(feedback: Feedback, clues: Iterable[Clue]) -> Demands:
    """What hard mode demands after these turns."""
    demands = Demands()
    for clue in clues:
        demands = demands.after(feedback, clue)
    return demands
