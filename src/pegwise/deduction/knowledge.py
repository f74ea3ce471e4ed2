"""What is known of the secret, as the claims that are true and those that are false.

A claim is a bit. Each symbol has a claim for each peg, "it stands there", which is a *spot*; and
one for each n, "the secret has an nth copy of it", which is a *copy*. So blacks count true spots,
and shared symbols count true copies.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pegwise.core.codes import Code
from pegwise.core.space import Space

Claims = int  # a set of them
Supposition = tuple[Claims, Claims]  # one claim taken as true and 0, or 0 and one taken as false


class Known(NamedTuple):
    """The claims that are known to be true, and those known to be false."""

    yes: Claims
    no: Claims

    @property
    def decided(self) -> Claims:
        """The claims that are no longer open."""
        return self.yes | self.no


def each_claim(claims: Claims) -> Iterator[Claims]:
    """The claims one by one, lowest first."""
    while claims:
        yield (claim := claims & -claims)
        claims ^= claim


def lowest(claims: Claims, count: int) -> Claims:
    """The lowest so many of the claims."""
    rest = claims
    for _ in range(count):
        rest &= rest - 1
    return claims ^ rest


class Grid:
    """The claims about the secrets of one space.

    Each symbol has a field of bits: first its spots, by peg, and then its copies.
    """

    def __init__(self, pegs: int, symbols: int, distinct: bool, barred_lead: int | None) -> None:
        self.pegs, self.symbols, self.distinct = pegs, symbols, distinct
        self.row = (1 << pegs) - 1  # the first symbol's spots
        self._width = 2 * pegs
        self._field = (1 << self._width) - 1  # all of its claims
        first = sum(1 << symbol * self._width for symbol in range(symbols))
        self.columns = [first << peg for peg in range(pegs)]  # the spots of each peg
        self.first_copies = first << pegs
        self.spots, self.copies = first * self.row, self.first_copies * self.row
        barred = 0 if barred_lead is None else self.spot(barred_lead, 0)
        repeats = self.copies & ~self.first_copies if distinct else 0
        self.start = self.learn(Known(0, 0), 0, barred | repeats)  # what the rules alone say

    def spot(self, symbol: int, peg: int) -> Claims:
        """The claim that the symbol stands on the peg. 0 for the blank, which no secret holds."""
        return 1 << symbol * self._width + peg if symbol < self.symbols else 0

    def copies_up_to(self, symbol: int, count: int) -> Claims:
        """The claims that the secret has a first copy of the symbol, and so on up to `count`."""
        return self.spot(symbol, self.pegs) * ((1 << count) - 1)

    def about(self, symbol: int) -> Claims:
        """All the claims about the symbol."""
        return self._field << symbol * self._width

    def symbols_in(self, claims: Claims) -> list[int]:
        """The symbols that the claims are about, ascending."""
        found = []
        while claims:
            found.append(symbol := (claims.bit_length() - 1) // self._width)
            claims &= (1 << symbol * self._width) - 1
        return found[::-1]

    def about_symbols_in(self, claims: Claims) -> Claims:
        """All the claims about the symbols of these."""
        return sum(map(self.about, self.symbols_in(claims)))

    def pegs_in(self, spots: Claims) -> list[int]:
        """The pegs of the spots, ascending."""
        return [peg for peg, column in enumerate(self.columns) if column & spots]

    def meaning(self, claim: Claims) -> tuple[int, int]:
        """The claim's symbol, and its peg or its copy's number. Both count from 0."""
        symbol, rest = divmod(claim.bit_length() - 1, self._width)
        return symbol, rest % self.pegs

    def claims_of(self, code: Code) -> Claims:
        """The claims that are true if the code is the secret."""
        spots = sum(self.spot(symbol, peg) for peg, symbol in enumerate(code))
        return spots + sum(self.copies_up_to(symbol, code.count(symbol)) for symbol in set(code))

    def next_copies(self, known: Known) -> Claims:
        """For each symbol, the lowest copy that is still open."""
        copies = self.copies & ~known.decided
        return copies & ~(copies << 1)

    def is_solved(self, known: Known) -> bool:
        """Whether the symbol on every peg is known."""
        return (known.yes & self.spots).bit_count() == self.pegs

    def learn(self, known: Known, yes: Claims, no: Claims) -> Known:
        """What is known with these facts too, and with what then goes without saying.

        A claim may end up both true and false.
        """
        pegs, width, field = self.pegs, self._width, self._field
        for spot in each_claim(yes & self.spots & ~known.yes):
            no |= self.columns[(spot.bit_length() - 1) % width] ^ spot
        changed = yes & ~known.yes | no & ~known.no
        yes, no = yes | known.yes, no | known.no
        while changed:
            shift = (changed.bit_length() - 1) // width * width
            changed &= (1 << shift) - 1
            true, false = _made_consistent(yes >> shift & field, no >> shift & field, pegs)
            yes |= true << shift
            no |= false << shift
        return Known(yes, no)


@lru_cache(maxsize=2**14)
def _made_consistent(yes: Claims, no: Claims, pegs: int) -> tuple[Claims, Claims]:
    """One symbol's true and false claims, once its spots and its copies agree."""
    row = (1 << pegs) - 1
    placed = (yes & row).bit_count()
    lacking = no >> pegs | 1 << pegs  # its absent copies, and the one for which no code has room
    least = max(placed, (yes >> pegs).bit_length())
    most = min((lacking & -lacking).bit_length() - 1, pegs - (no & row).bit_count())
    if most <= placed:
        no |= row & ~yes
    present, absent = (1 << least) - 1, row >> most << most
    return yes | present << pegs, no | absent << pegs


def grid_of(space: Space) -> Grid:
    """The grid for the space's secrets."""
    return _grid(space.pegs, space.symbols, space.distinct, space.barred_lead)


_grid = lru_cache(maxsize=16)(Grid)
