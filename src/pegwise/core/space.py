"""The set of all legal secrets or guesses: its size, its members, and why a code is not one."""

import bisect
import itertools
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from pegwise.core.codes import Code, codes_in

if TYPE_CHECKING:
    from random import Random


@dataclass(frozen=True)
class Space:
    """All the secrets, or all the guesses, of some rules."""

    pegs: int
    symbols: int  # the blank included
    distinct: bool
    barred_lead: int | None
    blank: int | None
    listed: bytes = field(default=b"", repr=False)  # if any, just these: ascending and end to end

    @cached_property
    def size(self) -> int:
        """How many codes there are."""
        if self.listed:
            return len(self.listed) // self.pegs

        def tails(pegs: int, symbols: int) -> int:
            if not self.distinct:
                return int(self.symbols**pegs)
            if self.blank is None:
                return math.perm(symbols, pegs)
            filled = range(min(pegs, symbols - 1) + 1)
            return sum(math.comb(pegs, n) * math.perm(symbols - 1, n) for n in filled)

        everything = tails(self.pegs, self.symbols)
        if self.barred_lead is None:
            return everything
        return everything - tails(self.pegs - 1, self.symbols - (self.barred_lead != self.blank))

    @property
    def has_every_code(self) -> bool:
        """Whether any row of its symbols belongs to it."""
        return not (self.distinct or self.listed) and self.barred_lead is None

    def fault(self, code: Code) -> str | None:
        """Why the code is not in the space, if it is not."""
        if max(code) >= self.symbols:
            return "holds the blank"
        if code[0] == self.barred_lead:
            return "starts with 0"
        if self.distinct:
            filled = code if self.blank is None else code.replace(bytes([self.blank]), b"")
            if len(set(filled)) < len(filled):
                return "repeats a symbol"
        if (
            self.listed
            and self[bisect.bisect_left(range(self.size), code, key=self.__getitem__)] != code
        ):
            return "is outside the list"
        return None

    def random_code(self, random: "Random") -> Code:
        """A code at random. Each is as likely, if the space has no blank."""
        if self.listed:
            return self[random.randrange(self.size)]
        draw = random.sample if self.distinct else random.choices
        while self.fault(code := bytes(draw(range(self.symbols), k=self.pegs))):
            pass
        return code

    def __getitem__(self, place: int) -> Code:
        """The code in that place of a list."""
        return self.listed[place * self.pegs : (place + 1) * self.pegs]

    def __iter__(self) -> Iterator[Code]:
        """Every code, ascending."""
        if self.listed:
            return iter(codes_in(self.listed, self.pegs))
        symbols = range(self.symbols)
        codes: Iterable[tuple[int, ...]]
        if self.distinct and self.blank is None:
            codes = itertools.permutations(symbols, self.pegs)
        else:
            codes = itertools.product(symbols, repeat=self.pegs)
        if self.barred_lead is None and self.blank is None:
            return map(bytes, codes)
        return (code for code in map(bytes, codes) if not self.fault(code))


def how_many(count: int) -> str:
    """A count of codes as text. One with thousands of digits is given as a power of ten."""
    return f"{count:,}" if count < 10**15 else f"about 10^{round(math.log10(count))}"
