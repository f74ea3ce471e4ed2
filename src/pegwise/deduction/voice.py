"""Phrases for claims and turns, in the game's own words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from pegwise.core.clues import Clue
from pegwise.core.grammar import comma_list
from pegwise.core.rules import Rules, spelling
from pegwise.deduction.english import (
    another,
    clauses,
    number,
    ordinal,
    so_many,
    times,
    turns_named,
    verb,
)
from pegwise.deduction.inference import Tally
from pegwise.deduction.knowledge import Claims, Grid, Known, each_claim
from pegwise.formats.dialects import Dialect

_LONGEST_GUESS = 32  # that is quoted, in characters for all of a step's turns


@dataclass(frozen=True)
class Voice:
    """Tells the `news` to a reader who knows `known`.

    The reader was told that the copies in `denied` are absent. Other absent copies lack a place,
    which is said when it matters.
    """

    rules: Rules
    grid: Grid
    clues: Mapping[int, Clue]
    words: Dialect
    known: Known
    denied: Claims
    news: tuple[Claims, Claims] = (0, 0)

    @property
    def names(self) -> tuple[str, ...]:
        return spelling(self.rules).symbols

    def sentence(self, text: str) -> str:
        """A letter that is a symbol keeps its case."""
        is_symbol = text[0] in self.names and not text[1].isalpha()
        return text if is_symbol else text[0].upper() + text[1:]

    def so(self, cause: str, effect: str) -> str:
        return f"{self.sentence(cause)}, so {effect}." if cause else f"So {effect}."

    def turn(self, turn: int, among: int = 1) -> str:
        guess = spelling(self.rules).write(self.clues[turn].guess)
        return f"{self.words.turn} {turn}" + f" ({guess})" * (len(guess) * among <= _LONGEST_GUESS)

    def turns(self, turns: Sequence[int]) -> str:
        return turns_named(turns, self.words.turn)

    def noun(self, tally: Tally) -> str:
        return f"right {self.words.symbol}" if tally.is_shared else self.words.exact

    def has(self, tally: Tally, hedge: str = "") -> str:
        return f"{self.turn(tally.turn)} has {hedge}{so_many(tally.value, self.noun(tally))}"

    def needs(self, tallies: Sequence[Tally]) -> str:
        """What each turn has yet to find."""
        parts = []
        for tally in tallies:
            claims, count = tally.left(self.known)
            more = "more " * (count < tally.value)
            if tally.is_shared:
                need = f"{number(count)} {more}of {self.choices(claims)}"
            else:
                spots = [f"{self.names[s]} is {ordinal(peg)}" for s, peg in self._by_index(claims)]
                need = f"{number(count)} {more}of these to be true: {', '.join(spots)}"
            parts.append(f"{self.turn(tally.turn, len(tallies))} needs {need}")
        return "; ".join(parts)

    def symbols(self, symbols: Iterable[int], word: str = "and") -> str:
        return comma_list([self.names[symbol] for symbol in symbols], word)

    def places(self, pegs: Sequence[int]) -> str:
        return f"the {comma_list(map(ordinal, pegs))} place{'s' * (len(pegs) > 1)}"

    def copies(self, claims: Claims, word: str = "and", longest_run: int = 2) -> str:
        """'7, 3, a second 2 and 5 three times'."""
        runs = []
        for symbol in self.grid.symbols_in(claims & claims >> longest_run):
            own = claims & self.grid.about(symbol)
            more = "" if own & self.grid.first_copies else "more "
            runs.append(f"{self.names[symbol]} {number(own.bit_count())} {more}times")
            claims ^= own
        named = [another(self.names[symbol], index) for symbol, index in self._by_index(claims)]
        return comma_list([*named, *runs], word)

    def choices(self, copies: Claims) -> str:
        """To choose from, they are clearer one by one."""
        return self.copies(copies, longest_run=5)

    def items(self, claims: Claims) -> str:
        if claims & self.grid.copies:
            return self.copies(claims)
        pairs = self._grouped(claims).items()
        return clauses(f"{self.names[symbol]} in {self.places(pegs)}" for symbol, pegs in pairs)

    def facts(self, yes: Claims, no: Claims) -> str:
        """As news."""
        grid = self.grid
        yes, no = essential(grid, self.known, yes, no)
        # "2 is in the code but not first"
        paired = grid.widened(yes & grid.first_copies) & grid.widened(no & grid.spots)
        left = ~grid.learn(self.known, yes, no).no
        parts = [*self._true(yes & ~(paired & grid.first_copies), left)]
        for symbol, pegs in self._grouped(no & grid.spots & paired).items():
            places = comma_list(map(ordinal, pegs), "or")
            parts.append(f"{self.names[symbol]} is in the {self.words.code} but not {places}")
        offs = self._off(no & grid.spots & ~paired, left)
        return clauses([*parts, *self._absent(no & grid.copies, left), *offs])

    def supposed(self, yes: Claims, no: Claims) -> str:
        """One claim, after "if"."""
        claim, were = yes | no, "were" if yes else "were not"
        symbol, index = self.grid.meaning(claim)
        if claim & self.grid.spots:
            return f"{self.names[symbol]} {were} {ordinal(index)}"
        if index:
            name = self.names[symbol]
            return f"there were {another(name, index) if yes else f'no {ordinal(index)} {name}'}"
        return f"{self.names[symbol]} {were} in the {self.words.code}"

    def recalled(self, yes: Claims, no: Claims, it: str = "") -> str:
        """`it` may stand for their one symbol."""
        return clauses(self.causes(yes, no, it))

    def causes(self, yes: Claims, no: Claims, it: str = "") -> list[str]:
        """Known facts, each by its plainest cause."""
        grid, known = self.grid, self.known
        gone = known.no & grid.first_copies & self.denied & grid.widened(no)
        no &= ~grid.widened(gone)
        absent = _least_of_each(grid, no & grid.copies) | gone
        repeats = absent & grid.start.no & ~grid.first_copies if grid.distinct else 0
        parts = [*self._true(yes, ~known.no), *self._absent(absent & self.denied & ~repeats)]
        if repeats:
            parts.append(f"the {self.words.code} has no repeats")
        if crowded := absent & ~self.denied:
            parts.append(f"no place is left for {self.copies(crowded, 'or')}")
        no &= grid.spots
        if no & grid.start.no:
            parts.append(f"the {self.words.code} cannot start with 0")
            no &= ~grid.start.no
        if taken := [peg for peg in grid.pegs_in(no) if known.yes & grid.columns[peg]]:
            parts.append(f"{self.places(taken)} {verb(len(taken))} taken")
            no &= ~sum(grid.columns[peg] for peg in taken)
        barred: dict[str, list[int]] = {}
        for symbol, pegs in self._grouped(no).items():
            own = known.yes & grid.spots & grid.about(symbol)
            if own.bit_count() == 1 and self.denied & grid.copies_up_to(symbol, 2):
                parts.append(f"the only {self.names[symbol]} is {ordinal(grid.meaning(own)[1])}")
            else:
                barred.setdefault(comma_list(map(ordinal, pegs), "or"), []).append(symbol)
        for places, symbols in barred.items():
            parts.append(f"{it or self.symbols(symbols)} {verb(len(symbols))} not {places}")
        return parts

    def _true(self, claims: Claims, left: Claims) -> Iterator[str]:
        grid = self.grid
        by_count: dict[str, list[int]] = {}
        for symbol in grid.symbols_in(claims & grid.copies):
            own = grid.copies & grid.about(symbol)
            count = grid.meaning(claims & own)[1] + 1
            hedge = " at least" * ((left & own).bit_count() > count)
            by_count.setdefault(f"{hedge} {times(count)}" * (count > 1), []).append(symbol)
        for often, symbols in sorted(by_count.items()):
            yield f"{self.symbols(symbols)} {verb(len(symbols))} in the {self.words.code}{often}"
        for symbol, pegs in self._grouped(claims & grid.spots).items():
            yield f"{self.names[symbol]} is {comma_list(map(ordinal, pegs))}"

    def _absent(self, copies: Claims, left: Claims = 0) -> list[str]:
        """A long list may be summed up by what is `left`, if that is given."""
        grid, noun, parts, limits = self.grid, self.words.symbol, [], []
        by_copy: dict[int, list[int]] = {}
        for symbol, nth in map(grid.meaning, each_claim(copies)):
            by_copy.setdefault(nth, []).append(symbol)
        for nth, symbols in sorted(by_copy.items()):
            kept = grid.symbols_in(grid.first_copies << nth & left)
            if left and nth == 1 and len(symbols) > 2 and not kept:
                parts.append(f"no {noun} twice")
            elif left and not nth and len(symbols) > max(5, len(kept)) and kept:
                parts.append(f"no {noun} but {self.symbols(kept)}")
            elif nth and len(symbols) > 1:
                limits.append(f"{self.symbols(symbols)} each appear {times(nth)} at most")
            else:
                parts.append("no " + f"{ordinal(nth)} " * bool(nth) + self.symbols(symbols, "or"))
        return [f"there is {clauses(parts)}"] * bool(parts) + limits

    def _off(self, spots: Claims, left: Claims) -> Iterator[str]:
        grid = self.grid
        for peg in grid.pegs_in(spots):
            column = grid.columns[peg]
            struck, kept = spots & column, column & left
            if struck.bit_count() > 1:
                spots ^= struck
                is_kept = 0 < kept.bit_count() <= struck.bit_count() + 1
                named = self.symbols(grid.symbols_in(kept if is_kept else struck), "or")
                yield f"the {ordinal(peg)} {self.words.symbol} is {'not ' * (not is_kept)}{named}"
        for symbol, pegs in self._grouped(spots).items():
            yield f"{self.names[symbol]} is not {comma_list(map(ordinal, pegs), 'or')}"

    def _by_index(self, claims: Claims) -> list[tuple[int, int]]:
        return sorted(map(self.grid.meaning, each_claim(claims)), key=lambda pair: pair[1])

    def _grouped(self, spots: Claims) -> dict[int, list[int]]:
        pegs: dict[int, list[int]] = {}
        for symbol, peg in self._by_index(spots):
            pegs.setdefault(symbol, []).append(peg)
        return pegs


def essential(grid: Grid, known: Known, yes: Claims, no: Claims) -> tuple[Claims, Claims]:
    """Without the facts that are known, or that go without saying beside the others."""
    placed = grid.learn(known, yes & grid.spots, 0)
    present = yes & grid.copies & ~placed.yes
    absent = _least_of_each(grid, no & grid.copies & ~known.no)
    counted_too = grid.learn(placed, present, absent)
    present &= ~(present >> 1)
    return yes & grid.spots & ~known.yes | present, absent | no & grid.spots & ~counted_too.no


def _least_of_each(grid: Grid, copies: Claims) -> Claims:
    return sum(own & -own for own in [copies & grid.about(s) for s in grid.symbols_in(copies)])
