"""The rule that counts one turn's whites, which are its right symbols less those in place."""

from functools import lru_cache, partial
from typing import NamedTuple

from pegwise.core.grammar import comma_list
from pegwise.deduction.english import (
    clauses,
    is_or_are,
    leaving_only,
    ordinal,
    plural,
    so_many,
    that_is,
    times,
)
from pegwise.deduction.inference import Inference
from pegwise.deduction.knowledge import Claims, Grid, Known
from pegwise.deduction.tallies import Tally
from pegwise.deduction.voice import Voice


class Whites(NamedTuple):
    """By this turn, exactly so many symbols are right but misplaced."""

    turn: int
    played: list[tuple[int, int]]  # each symbol of the guess: its field's shift, and its pegs' bits
    value: int


def whites_of(grid: Grid, placed: Tally, shared: Tally) -> Whites:
    """The whites of the turn that has these two tallies."""
    shifts = [grid.spot(one, 0).bit_length() - 1 for one in grid.symbols_in(placed.claims)]
    played = [(shift, placed.claims >> shift & grid.row) for shift in shifts]
    return Whites(placed.turn, played, shared.value - placed.value)


class _PlayedSymbol(NamedTuple):
    """What is known of one symbol of a guess, as if it were the grid's first."""

    yes: Claims
    no: Claims
    spots: Claims  # where it is played
    others: Claims  # its other spots
    copies: Claims  # as many as are played
    least: int  # whites that it earns
    most: int

    def with_at_least(self, whites: int) -> tuple[Claims, Claims]:
        """The claims that are true, and false, if it earns at least so many whites."""
        found = (self.spots & self.yes).bit_count() + whites
        is_all = found == (self.copies & ~self.no).bit_count()
        copies_found = self._nth_copy(found + 1) - self._nth_copy(1)
        return copies_found, self.spots & ~self.yes if is_all else 0

    def with_at_most(self, whites: int) -> tuple[Claims, Claims]:
        """The claims that are true, and false, if it earns at most so many whites."""
        found = (self.spots & ~self.no).bit_count() + whites
        yes = self.spots & ~self.no if (self.copies & self.yes).bit_count() == found else 0
        no = self._nth_copy(found + 1) & self.copies
        if (self.others & self.yes).bit_count() == whites and (no or self.has_no_spare):
            no |= self.others & ~self.yes
        return yes, no

    @property
    def has_no_spare(self) -> bool:
        """Whether the secret can have no more copies than are played: each elsewhere is a white."""
        return bool(self.no & self.copies << 1 & ~self.copies)

    def _nth_copy(self, number: int) -> Claims:
        """The claim to that copy, counted from 1."""
        return (self.copies & -self.copies) << number - 1


@lru_cache(maxsize=2**14)
def _played_symbol(yes: Claims, no: Claims, spots: Claims, pegs: int) -> _PlayedSymbol:
    """A symbol that is played on these spots, with the fewest and most whites it can earn."""
    others, copies = (1 << pegs) - 1 & ~spots, (1 << spots.bit_count()) - 1 << pegs
    one = _PlayedSymbol(yes, no, spots, others, copies, 0, 0)
    away = (others & yes).bit_count()
    least = max(
        (copies & yes).bit_count() - (spots & ~no).bit_count(),
        away if one.has_no_spare else min(away, (spots & no).bit_count()),
    )
    most = min((copies & ~no).bit_count() - (spots & yes).bit_count(), (others & ~no).bit_count())
    return one._replace(least=least, most=most)


def _bounds(grid: Grid, whites: Whites, known: Known) -> tuple[list[_PlayedSymbol], int, int]:
    """The played symbols, the whites not yet certain, and how many more than needed can be had."""
    pegs, field, (yes, no) = grid.pegs, grid.about(0), known
    symbols, room, spare = [], whites.value, -whites.value
    for shift, spots in whites.played:
        one = _played_symbol(yes >> shift & field, no >> shift & field, spots, pegs)
        symbols.append(one)
        room -= one.least
        spare += one.most
    return symbols, room, spare


def excess_whites(grid: Grid, whites: Whites, known: Known) -> int:
    """How many whites too many the turn would have; below 0 if it would have too few."""
    _, room, spare = _bounds(grid, whites, known)
    return -room if room < 0 else min(0, spare)


def misplaced(grid: Grid, whites: Whites, known: Known) -> Inference | None:
    """Each symbol must earn the whites that the others cannot, and may not earn those they do."""
    symbols, room, spare = _bounds(grid, whites, known)
    if room < 0:
        return Inference("no-more-misplaced", (whites.turn,), partial(_tell_too_many, whites))
    if spare < 0:
        return Inference("must-be-misplaced", (whites.turn,), partial(_tell_too_few, whites))
    for is_forced in (True, False):
        yes = no = 0
        for (shift, _), one in zip(whites.played, symbols, strict=True):
            if is_forced and one.most - one.least > spare:
                true, false = one.with_at_least(one.most - spare)
            elif not is_forced and one.most - one.least > room:
                true, false = one.with_at_most(one.least + room)
            else:
                continue
            yes |= (true & ~one.yes) << shift
            no |= (false & ~one.no) << shift
        if yes | no:
            name = "must-be-misplaced" if is_forced else "no-more-misplaced"
            tell = partial(_tell_forced if is_forced else _tell_accounted_for, whites)
            extras = [grid.about(0) << shift for shift, _ in whites.played]
            return Inference(name, (whites.turn,), tell, yes, no, extras)
    return None


def _turn_has(whites: Whites, voice: Voice) -> str:
    return f"{voice.turn(whites.turn)} has {so_many(whites.value, voice.words.near)}"


def _as_copies(whites: Whites, counts: list[int], voice: Voice) -> Claims:
    """So many copies of each played symbol, as claims that the voice can name."""
    pairs = zip(whites.played, counts, strict=True)
    return sum((1 << max(0, count)) - 1 << shift + voice.grid.pegs for (shift, _), count in pairs)


def certain_whites(whites: Whites, voice: Voice) -> Claims:
    """The copies that are sure to be misplaced."""
    symbols, _, _ = _bounds(voice.grid, whites, voice.known)
    return _as_copies(whites, [one.least for one in symbols], voice)


def why_not_more(whites: Whites, voice: Voice) -> str:
    """The clauses that say why some symbols earn fewer whites than they are played."""
    grid, absent = voice.grid, 0
    placed, stuck, others = [], [], []
    for (shift, _), one in zip(whites.played, _bounds(grid, whites, voice.known)[0], strict=True):
        name, blacks = voice.symbols(grid.symbols_in(1 << shift)), (one.spots & one.yes).bit_count()
        if one.most < (one.copies & ~one.no).bit_count() - blacks:
            if one.most:
                others.append(f"{name} has only {so_many(one.most, 'other place')} to go")
            else:
                stuck.append(name)
            continue
        absent |= (one.copies & one.no) << shift
        if blacks == one.spots.bit_count():
            placed.append(name)
        elif blacks:
            others.append(f"{name} is in place {times(blacks)}")
    in_place = f"{comma_list(placed)} {is_or_are(len(placed))} in place" if placed else ""
    if stuck:
        has = "has" if len(stuck) == 1 else "have"
        others.append(f"{comma_list(stuck)} {has} no other place to go")
    return clauses([in_place, *voice.causes(0, absent), *others])


def _tell_too_many(whites: Whites, voice: Voice) -> str:
    certain = certain_whites(whites, voice)
    there = f"in the {voice.words.code} and not where this {voice.words.turn} has"
    them = "it" if certain.bit_count() == 1 else "them"
    those = f"{voice.copies(certain)} {is_or_are(certain.bit_count())}"
    return f"{_turn_has(whites, voice)}, but {those} {there} {them}."


def _tell_too_few(whites: Whites, voice: Voice) -> str:
    most = whites.value + _bounds(voice.grid, whites, voice.known)[2]
    return f"{_turn_has(whites, voice)}, but {why_not_more(whites, voice)}{leaving_only(most)}."


def _tell_forced(whites: Whites, voice: Voice) -> str:
    """The sentences for symbols that must be misplaced, since the others cannot be."""
    symbols, _, spare = _bounds(voice.grid, whites, voice.known)
    forced = _as_copies(whites, [one.most - spare for one in symbols], voice)
    has, why = _turn_has(whites, voice), why_not_more(whites, voice)
    facts = voice.facts(*voice.news)
    if spare:
        needed = f"it cannot have so many without {voice.copies(forced, 'or')}"
    elif why and forced & ~voice.grid.about_symbols_in(voice.news[0]):
        needed = f"the {plural(voice.words.near, whites.value)} must be {voice.copies(forced)}"
    else:
        return f"{has}. {voice.so(why, facts)}" if why else f"{has}, so {facts}."
    if why:
        return f"{has}. {voice.so(why, needed)} So {facts}."
    return f"{has}, and {needed}. So {facts}."


def _tell_accounted_for(whites: Whites, voice: Voice) -> str:
    """The sentences for symbols that cannot be misplaced, since others already are."""
    grid, known, certain = voice.grid, voice.known, certain_whites(whites, voice)
    those = ""
    if certain:
        own = grid.about_symbols_in(certain)
        played = sum(spots << shift for shift, spots in whites.played)
        away = own & grid.spots & ~played & known.yes
        rest = own & ~grid.about_symbols_in(away)
        why = voice.recalled(away | rest & grid.copies & known.yes, rest & played & known.no)
        lead = that_is(certain.bit_count(), whites.value)
        those = f", and {lead} {voice.copies(certain)}, since {why}"
    sentences, (yes, no) = [f"{_turn_has(whites, voice)}{those}."], voice.news
    for (shift, _), one in zip(whites.played, _bounds(grid, whites, known)[0], strict=True):
        if grid.about(0) << shift & (yes | no):
            sentences.append(_tell_no_more_of(one, shift, voice))
    return " ".join(sentences)


def _tell_no_more_of(one: _PlayedSymbol, shift: int, voice: Voice) -> str:
    """The sentences for what follows if this symbol earns no more whites."""
    grid, (yes, no) = voice.grid, voice.news
    own = grid.about(0) << shift
    name = voice.symbols(grid.symbols_in(own))
    places = comma_list(map(ordinal, grid.pegs_in(one.spots)), "or")
    present, closed = (one.copies & one.yes) << shift, (one.spots & one.no) << shift
    facts, is_single = voice.facts(yes & own, no & own), one.spots.bit_count() == 1
    if not (present or closed or one.least):
        spare = "" if grid.distinct else voice.recalled(0, own & grid.copies & voice.known.no)
        limit = f"if {name} is in the {voice.words.code}, it is {places}"
        return voice.so(spare, limit) if spare else f"{voice.sentence(limit)}."
    if is_single and closed:
        would = f"If {name} were in the {voice.words.code} it would be {places}"
        return f"{would}, but {voice.recalled(0, closed, 'it')}. So {facts}."
    if is_single:
        return voice.so(voice.recalled(present, 0), f"it is {places}")
    cause = voice.so(voice.recalled(present, closed), facts).removesuffix(".")
    again = " once more" if one.least else ""
    return f"{cause}, or else {name} would be misplaced{again}."
