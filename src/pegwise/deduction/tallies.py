"""What a turn says about the secret, as counts of claims.

This is where a feedback rule meets deduction. A count that the rules of inference cannot use is
left out, which costs short steps but never true ones.
"""

from typing import NamedTuple

from pegwise.core.clues import Clue
from pegwise.core.codes import Code
from pegwise.core.feedback import Count, Feedback
from pegwise.deduction.knowledge import Claims, Grid, Known


class Tally(NamedTuple):
    """By this turn, exactly so many of these claims are true."""

    turn: int
    is_shared: bool  # so the claims are copies; or else they are spots
    claims: Claims
    value: int

    def still_open(self, known: Known) -> tuple[Claims, int]:
        """The claims that are still open, and how many of them are true."""
        yes, no = known
        return self.claims & ~(yes | no), self.value - (self.claims & yes).bit_count()


def tallies_of(grid: Grid, feedback: Feedback, turn: int, clue: Clue) -> tuple[list[Tally], bool]:
    """The turn's tallies, and whether they say all that its reply does.

    Under marks, each is of one spot or one symbol. Otherwise there are two at most, both of the
    whole guess: its symbols in place, and then its right symbols.
    """
    guess, counts = clue.guess, feedback.implies(clue.guess, clue.reply)
    if feedback.tells_marks:
        tallies = [_tally(grid, turn, guess, count) for count in counts if _is_mark(guess, count)]
        covers_all = sum([tally.claims for tally in tallies]) == grid.claims_of(guess)
        return tallies, covers_all and len(tallies) == len(counts)
    usable = [_tally(grid, turn, guess, count) for count in counts if _is_total(guess, count)]
    of_kind = {tally.is_shared: tally for tally in usable}
    return sorted(of_kind.values()), 0 < len(of_kind) == len(counts)


def _is_mark(guess: Code, count: Count) -> bool:
    """Whether the count is of one peg, or of the copies of one symbol."""
    if len(count.pegs) == 1:
        return True
    return count.kind == "shared" and len({guess[peg] for peg in count.pegs}) == 1


def _is_total(guess: Code, count: Count) -> bool:
    """Whether the count is of all the guess's symbols in place, or of all its right symbols."""
    if len(count.pegs) < len(guess) or count.value < 0:
        return False
    # Symbols that are present are as many as those shared, unless a repeated one may count twice.
    return count.kind != "present" or not count.value or len(set(guess)) == len(guess)


def _tally(grid: Grid, turn: int, guess: Code, count: Count) -> Tally:
    if count.kind == "right":
        spots = [grid.spot(guess[peg], peg) for peg in count.pegs]
        return Tally(turn, False, sum(spots), count.value)
    played = [guess[peg] for peg in count.pegs]
    copies = [grid.copies_up_to(symbol, played.count(symbol)) for symbol in set(played)]
    return Tally(turn, True, sum(copies), count.value)
