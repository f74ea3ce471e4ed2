"""Names for games that differ only in the order of the pegs and the names of the symbols."""

from dataclasses import dataclass
from itertools import permutations
from typing import Self

from pegwise.core.codes import Code
from pegwise.core.rules import Rules, feedback_of, has_lists, secret_space

_MOST_PEGS_TO_REORDER = 5


@dataclass(frozen=True)
class NormalForm:
    """The least form of some guesses, and every relabelling that gives it."""

    guesses: tuple[Code, ...]
    free: tuple[int, ...]  # the symbols that may be renamed
    # For each: the peg that each place takes, and the symbols in order of first use.
    ways: tuple[tuple[tuple[int, ...], tuple[int, ...]], ...]

    @classmethod
    def of(cls, rules: Rules) -> Self:
        """The normal form of a game under the rules, before any guess."""
        barred = secret_space(rules).barred_lead
        fixed, pegs = 0 if barred is None else 1, range(rules.pegs)
        # A mark for each peg would have to move too, and yellows do not move with their pegs.
        may_move = rules.pegs <= _MOST_PEGS_TO_REORDER and feedback_of(rules).follows_from_counts
        orders = permutations(pegs[fixed:]) if may_move else [tuple(pegs[fixed:])]
        free = tuple(symbol for symbol in range(len(rules.symbols)) if symbol != barred)
        if has_lists(rules):
            orders, free = [tuple(pegs[fixed:])], ()
        return cls((), free, tuple(((*pegs[:fixed], *order), ()) for order in orders))

    def then(self, guess: Code) -> Self:
        """The normal form after one more guess."""
        forms, free = [], bytes(self.free)
        fixed = guess.translate(None, free)
        for order, used in self.ways:
            moved = bytes([guess[peg] for peg in order])
            used = tuple(dict.fromkeys([*used, *moved.translate(None, fixed)]))
            forms.append(
                (moved.translate(bytes.maketrans(bytes(used), free[: len(used)])), order, used)
            )
        least = min(forms)[0]
        ways = tuple((order, used) for form, order, used in forms if form == least)
        return type(self)((*self.guesses, least), self.free, ways)

    def original(self, code: Code) -> Code:
        """Carry a code from the normal form's game back to the real one."""
        order, used = self.ways[0]
        names = dict(zip(self.free, dict.fromkeys([*used, *self.free]), strict=True))
        return bytes(
            [names.get(symbol, symbol) for _, symbol in sorted(zip(order, code, strict=True))]
        )
