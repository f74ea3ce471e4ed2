"""Phrases for claims and turns, in the game's own words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from pegwise.core.clues import Clue
from pegwise.core.codes import Code
from pegwise.core.grammar import comma_list
from pegwise.core.rules import Rules, feedback_of, spelling
from pegwise.deduction.english import (
    clauses,
    is_or_are,
    nth_copy,
    number,
    ordinal,
    plural,
    so_many,
    times,
    turns_named,
)
from pegwise.deduction.knowledge import Claims, Grid, Known, each_claim, lowest
from pegwise.deduction.tallies import Tally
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
        """The symbols as they are written."""
        return spelling(self.rules).symbols

    def sentence(self, text: str) -> str:
        """The text with a capital first, unless it starts with a letter that is a symbol."""
        is_symbol = text[0] in self.names and not text[1].isalpha()
        return text if is_symbol else text[0].upper() + text[1:]

    def so(self, cause: str, effect: str) -> str:
        """The sentence 'Cause, so effect.', or with no cause, 'So effect.'"""
        return f"{self.sentence(cause)}, so {effect}." if cause else f"So {effect}."

    def turn(self, turn: int, among: int = 1) -> str:
        """The turn as 'turn 2 (1122)'. The guess is left out if `among` such would be too long."""
        guess = spelling(self.rules).write(self.clues[turn].guess)
        name = f"{self.words.turn} {turn}"
        return f"{name} ({guess})" if len(guess) * among <= _LONGEST_GUESS else name

    def turns(self, turns: Sequence[int]) -> str:
        """The turns as 'turns 1 and 2'."""
        return turns_named(turns, self.words.turn)

    def noun(self, tally: Tally) -> str:
        """What the tally counts, such as 'black' or 'right digit'."""
        return f"right {self.words.symbol}" if tally.is_shared else self.words.exact

    def has(self, tally: Tally, hedge: str = "") -> str:
        """The clause 'turn 2 (1122) has two blacks'. A `hedge` such as 'only ' follows 'has'."""
        return f"{self.turn(tally.turn)} has {hedge}{so_many(tally.value, self.noun(tally))}"

    def would_have_had(self, turn: int, secret: Code) -> str:
        """The clause that sets the reply that the secret earns against the turn's own."""
        feedback, (guess, told, _) = feedback_of(self.rules), self.clues[turn]
        earned = feedback.in_words(feedback.score(secret, guess))
        return f"{self.turn(turn)} would have had {earned}, not {feedback.in_words(told)}"

    def needs(self, tallies: Sequence[Tally]) -> str:
        """The clauses that say what each turn has yet to find."""
        parts = []
        for tally in tallies:
            claims, count = tally.still_open(self.known)
            more = "more " if count < tally.value else ""
            if tally.is_shared:
                need = f"{number(count)} {more}of {self.choices(claims)}"
            else:
                pairs = self.by_index(claims)
                spots = [f"{self.names[symbol]} is {ordinal(peg)}" for symbol, peg in pairs]
                need = f"{number(count)} {more}of these to be true: {', '.join(spots)}"
            parts.append(f"{self.turn(tally.turn, len(tallies))} needs {need}")
        return "; ".join(parts)

    def symbols(self, symbols: Iterable[int], word: str = "and") -> str:
        """The symbols as '1, 2 and 3'."""
        return comma_list([self.names[symbol] for symbol in symbols], word)

    def places(self, pegs: Sequence[int]) -> str:
        """The pegs as 'the first and third places'."""
        return f"the {comma_list(map(ordinal, pegs))} {plural('place', len(pegs))}"

    def copies(self, claims: Claims, word: str = "and", longest_run: int = 2) -> str:
        """The copies as '7, 3, a second 2 and 5 three times'."""
        runs = []
        for symbol in self.grid.symbols_in(claims & claims >> longest_run):
            own = claims & self.grid.about(symbol)
            more = "" if own & self.grid.first_copies else "more "
            runs.append(f"{self.names[symbol]} {number(own.bit_count())} {more}times")
            claims ^= own
        named = [nth_copy(self.names[symbol], index) for symbol, index in self.by_index(claims)]
        return comma_list([*named, *runs], word)

    def choices(self, copies: Claims) -> str:
        """The copies as a list to choose from, in which they are clearer one by one."""
        return self.copies(copies, longest_run=5)

    def items(self, claims: Claims) -> str:
        """Copies as in `copies`, or spots as '7 in the first place'."""
        if claims & self.grid.copies:
            return self.copies(claims)
        pairs = self._pegs_by_symbol(claims).items()
        return clauses(f"{self.names[symbol]} in {self.places(pegs)}" for symbol, pegs in pairs)

    def facts(self, yes: Claims, no: Claims) -> str:
        """The clauses that tell these claims, true and false, as news."""
        grid = self.grid
        yes, no = essential_facts(grid, self.known, yes, no)
        # "2 is in the code but not first"
        paired = grid.about_symbols_in(yes & grid.first_copies)
        paired &= grid.about_symbols_in(no & grid.spots)
        left = ~grid.learn(self.known, yes, no).no
        parts = [*self._true_clauses(yes & ~(paired & grid.first_copies), left)]
        for symbol, pegs in self._pegs_by_symbol(no & grid.spots & paired).items():
            places = comma_list(map(ordinal, pegs), "or")
            parts.append(f"{self.names[symbol]} is in the {self.words.code} but not {places}")
        offs = self._off_clauses(no & grid.spots & ~paired, left)
        return clauses([*parts, *self._absent_clauses(no & grid.copies, left), *offs])

    def supposed(self, yes: Claims, no: Claims) -> str:
        """One claim as it follows 'if': '7 were first'."""
        claim, were = yes | no, "were" if yes else "were not"
        symbol, index = self.grid.meaning(claim)
        if claim & self.grid.spots:
            return f"{self.names[symbol]} {were} {ordinal(index)}"
        if index:
            name = self.names[symbol]
            return f"there were {nth_copy(name, index) if yes else f'no {ordinal(index)} {name}'}"
        return f"{self.names[symbol]} {were} in the {self.words.code}"

    def recalled(self, yes: Claims, no: Claims, it: str = "") -> str:
        """The same as `causes`, in one list."""
        return clauses(self.causes(yes, no, it))

    def causes(self, yes: Claims, no: Claims, it: str = "") -> list[str]:
        """Clauses that recall known facts, each by its plainest cause.

        `it` may stand for their one symbol.
        """
        grid, known = self.grid, self.known
        gone = known.no & grid.first_copies & self.denied & grid.about_symbols_in(no)
        no &= ~grid.about_symbols_in(gone)
        absent = _least_of_each(grid, no & grid.copies) | gone
        repeats = absent & grid.start.no & ~grid.first_copies if grid.distinct else 0
        parts = list(self._true_clauses(yes, ~known.no))
        parts += self._absent_clauses(absent & self.denied & ~repeats)
        if repeats:
            parts.append(f"the {self.words.code} has no repeats")
        if crowded := absent & ~self.denied:
            parts.append(f"no place is left for {self.copies(crowded, 'or')}")
        no &= grid.spots
        if no & grid.start.no:
            parts.append(f"the {self.words.code} cannot start with 0")
            no &= ~grid.start.no
        if taken := [peg for peg in grid.pegs_in(no) if known.yes & grid.columns[peg]]:
            parts.append(f"{self.places(taken)} {is_or_are(len(taken))} taken")
            no &= ~sum(grid.columns[peg] for peg in taken)
        barred: dict[str, list[int]] = {}
        for symbol, pegs in self._pegs_by_symbol(no).items():
            own = known.yes & grid.spots & grid.about(symbol)
            if own.bit_count() == 1 and self.denied & grid.copies_up_to(symbol, 2):
                parts.append(f"the only {self.names[symbol]} is {ordinal(grid.meaning(own)[1])}")
            else:
                barred.setdefault(comma_list(map(ordinal, pegs), "or"), []).append(symbol)
        for places, symbols in barred.items():
            parts.append(f"{it or self.symbols(symbols)} {is_or_are(len(symbols))} not {places}")
        return parts

    def _true_clauses(self, claims: Claims, left: Claims) -> Iterator[str]:
        """Clauses for true claims. `left` has all the claims that may be true."""
        grid = self.grid
        by_count: dict[str, list[int]] = {}
        for symbol in grid.symbols_in(claims & grid.copies):
            own = grid.copies & grid.about(symbol)
            count = grid.meaning(claims & own)[1] + 1
            hedge = " at least" if (left & own).bit_count() > count else ""
            often = f"{hedge} {times(count)}" if count > 1 else ""
            by_count.setdefault(often, []).append(symbol)
        for often, symbols in sorted(by_count.items()):
            named = self.symbols(symbols)
            yield f"{named} {is_or_are(len(symbols))} in the {self.words.code}{often}"
        for symbol, pegs in self._pegs_by_symbol(claims & grid.spots).items():
            yield f"{self.names[symbol]} is {comma_list(map(ordinal, pegs))}"

    def _absent_clauses(self, copies: Claims, left: Claims = 0) -> list[str]:
        """Clauses for absent copies. A long list may be summed up by what is `left`, if given."""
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
                none = f"no {ordinal(nth)}" if nth else "no"
                parts.append(f"{none} {self.symbols(symbols, 'or')}")
        return [f"there is {clauses(parts)}", *limits] if parts else limits

    def _off_clauses(self, spots: Claims, left: Claims) -> Iterator[str]:
        """Clauses for false spots. A place with few symbols `left` is told by those."""
        grid = self.grid
        for peg in grid.pegs_in(spots):
            column = grid.columns[peg]
            struck, kept = spots & column, column & left
            if struck.bit_count() > 1:
                spots ^= struck
                is_kept = 0 < kept.bit_count() <= struck.bit_count() + 1
                named = self.symbols(grid.symbols_in(kept if is_kept else struck), "or")
                link = "is" if is_kept else "is not"
                yield f"the {ordinal(peg)} {self.words.symbol} {link} {named}"
        for symbol, pegs in self._pegs_by_symbol(spots).items():
            yield f"{self.names[symbol]} is not {comma_list(map(ordinal, pegs), 'or')}"

    def by_index(self, claims: Claims) -> list[tuple[int, int]]:
        """Each claim's symbol, and its peg or its copy's number, in the order of the latter."""
        return sorted(map(self.grid.meaning, each_claim(claims)), key=lambda pair: pair[1])

    def _pegs_by_symbol(self, spots: Claims) -> dict[int, list[int]]:
        pegs: dict[int, list[int]] = {}
        for symbol, peg in self.by_index(spots):
            pegs.setdefault(symbol, []).append(peg)
        return pegs


def essential_facts(grid: Grid, known: Known, yes: Claims, no: Claims) -> tuple[Claims, Claims]:
    """The facts, less those that are known or that go without saying beside the others."""
    placed = grid.learn(known, yes & grid.spots, 0)
    present = yes & grid.copies & ~placed.yes
    absent = _least_of_each(grid, no & grid.copies & ~known.no)
    counted_too = grid.learn(placed, present, absent)
    present &= ~(present >> 1)
    return yes & grid.spots & ~known.yes | present, absent | no & grid.spots & ~counted_too.no


def _least_of_each(grid: Grid, copies: Claims) -> Claims:
    """For each symbol, the lowest of these copies."""
    return sum(lowest(copies & grid.about(symbol), 1) for symbol in grid.symbols_in(copies))
