"""The rule that counts one turn's whites, which are its right symbols less those in place."""

from functools import lru_cache, partial
from typing import NamedTuple

from pegwise.core.grammar import comma_list
from pegwise.deduction.english import clauses, only, ordinal, so_many, times, verb, which
from pegwise.deduction.inference import Inference, Tally
from pegwise.deduction.knowledge import Claims, Grid, Known
from pegwise.deduction.voice import Voice


class Whites(NamedTuple):
    """`played` has each symbol of the guess: its lowest claim's bit, and its pegs as bits."""

    turn: int
    played: list[tuple[int, int]]
    value: int


def whites_of(grid: Grid, placed: Tally, shared: Tally) -> Whites:
    shifts = [grid.spot(s, 0).bit_length() - 1 for s in grid.symbols_in(placed.claims)]
    played = [(shift, placed.claims >> shift & grid.row) for shift in shifts]
    return Whites(placed.turn, played, shared.value - placed.value)


class _Symbol(NamedTuple):
    """What is known of one symbol of a guess, as if it were the grid's first."""

    yes: Claims
    no: Claims
    spots: Claims  # where it is played
    others: Claims
    copies: Claims  # as many as are played
    least: int  # whites that it earns
    most: int

    def with_at_least(self, whites: int) -> tuple[Claims, Claims]:
        found = (self.spots & self.yes).bit_count() + whites
        is_all = found == (self.copies & ~self.no).bit_count()
        return self._copy(found + 1) - self._copy(1), self.spots & ~self.yes if is_all else 0

    def with_at_most(self, whites: int) -> tuple[Claims, Claims]:
        found = (self.spots & ~self.no).bit_count() + whites
        yes = self.spots & ~self.no if (self.copies & self.yes).bit_count() == found else 0
        no = self._copy(found + 1) & self.copies
        if (self.others & self.yes).bit_count() == whites and (no or self.has_no_spare):
            no |= self.others & ~self.yes
        return yes, no

    @property
    def has_no_spare(self) -> bool:
        """The guess plays every copy that the secret can have, so each one elsewhere is a white."""
        return bool(self.no & self.copies << 1 & ~self.copies)

    def _copy(self, number: int) -> Claims:
        return (self.copies & -self.copies) << number - 1


@lru_cache(maxsize=2**14)
def _symbol(yes: Claims, no: Claims, spots: Claims, pegs: int) -> _Symbol:
    others, copies = (1 << pegs) - 1 & ~spots, (1 << spots.bit_count()) - 1 << pegs
    one = _Symbol(yes, no, spots, others, copies, 0, 0)
    away = (others & yes).bit_count()
    least = max(
        (copies & yes).bit_count() - (spots & ~no).bit_count(),
        away if one.has_no_spare else min(away, (spots & no).bit_count()),
    )
    most = min((copies & ~no).bit_count() - (spots & yes).bit_count(), (others & ~no).bit_count())
    return one._replace(least=least, most=most)


def _symbols(grid: Grid, whites: Whites, known: Known) -> tuple[list[_Symbol], int, int]:
    """Also how many whites are not yet certain, and how many more than needed are possible."""
    pegs, field, (yes, no) = grid.pegs, grid.about(0), known
    symbols, room, spare = [], whites.value, -whites.value
    for shift, spots in whites.played:
        symbols.append(one := _symbol(yes >> shift & field, no >> shift & field, spots, pegs))
        room -= one.least
        spare += one.most
    return symbols, room, spare


def excess(grid: Grid, whites: Whites, known: Known) -> int:
    """Above 0 if the turn would have too many whites, and below if too few."""
    _, room, spare = _symbols(grid, whites, known)
    return -room if room < 0 else min(0, spare)


def misplaced(grid: Grid, whites: Whites, known: Known) -> Inference | None:
    """Each symbol must earn the whites that the others cannot, and may not earn those they do."""
    symbols, room, spare = _symbols(grid, whites, known)
    if room < 0 or spare < 0:
        name = "no-more-misplaced" if room < 0 else "must-be-misplaced"
        return Inference(name, (whites.turn,), partial(_too_many if room < 0 else _too_few, whites))
    for is_forced in (True, False):
        yes = no = 0
        for (shift, _), one in zip(whites.played, symbols, strict=True):
            if one.most - one.least > (spare if is_forced else room):
                true, false = (
                    one.with_at_least(one.most - spare)
                    if is_forced
                    else one.with_at_most(one.least + room)
                )
                yes |= (true & ~one.yes) << shift
                no |= (false & ~one.no) << shift
        if yes | no:
            name = "must-be-misplaced" if is_forced else "no-more-misplaced"
            tell = partial(_forced if is_forced else _accounted, whites)
            extras = [grid.about(0) << shift for shift, _ in whites.played]
            return Inference(name, (whites.turn,), tell, yes, no, extras)
    return None


def _has(whites: Whites, v: Voice) -> str:
    return f"{v.turn(whites.turn)} has {so_many(whites.value, v.words.near)}"


def _as_copies(whites: Whites, counts: list[int], v: Voice) -> Claims:
    """So many of each played symbol, to name them."""
    pairs = zip(whites.played, counts, strict=True)
    return sum((1 << max(0, count)) - 1 << shift + v.grid.pegs for (shift, _), count in pairs)


def certain_whites(whites: Whites, v: Voice) -> Claims:
    return _as_copies(whites, [one.least for one in _symbols(v.grid, whites, v.known)[0]], v)


def why_not_more(whites: Whites, v: Voice) -> str:
    """Why some symbols earn fewer whites than they are played."""
    grid, absent = v.grid, 0
    placed, stuck, others = [], [], []
    for (shift, _), one in zip(whites.played, _symbols(grid, whites, v.known)[0], strict=True):
        name, blacks = v.symbols(grid.symbols_in(1 << shift)), (one.spots & one.yes).bit_count()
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
    in_place = f"{comma_list(placed)} {verb(len(placed))} in place" if placed else ""
    if stuck:
        others.append(
            f"{comma_list(stuck)} {'has' if len(stuck) == 1 else 'have'} no other place to go"
        )
    return clauses([in_place, *v.causes(0, absent), *others])


def _too_many(whites: Whites, v: Voice) -> str:
    certain = certain_whites(whites, v)
    there = f"in the {v.words.code} and not where this {v.words.turn} has"
    them = "it" if certain.bit_count() == 1 else "them"
    return f"{_has(whites, v)}, but {v.copies(certain)} {verb(certain.bit_count())} {there} {them}."


def _too_few(whites: Whites, v: Voice) -> str:
    most = whites.value + _symbols(v.grid, whites, v.known)[2]
    return f"{_has(whites, v)}, but {why_not_more(whites, v)}{only(most)}."


def _forced(whites: Whites, v: Voice) -> str:
    symbols, _, spare = _symbols(v.grid, whites, v.known)
    forced = _as_copies(whites, [one.most - spare for one in symbols], v)
    has, why, facts = _has(whites, v), why_not_more(whites, v), v.facts(*v.news)
    if spare:
        needed = f"it cannot have so many without {v.copies(forced, 'or')}"
    elif why and forced & ~v.grid.widened(v.news[0]):
        needed = f"the {v.words.near}{'s' * (whites.value > 1)} must be {v.copies(forced)}"
    else:
        return f"{has}. {v.so(why, facts)}" if why else f"{has}, so {facts}."
    return f"{has}. {v.so(why, needed)} So {facts}." if why else f"{has}, and {needed}. So {facts}."


def _accounted(whites: Whites, v: Voice) -> str:
    certain, (yes, no) = certain_whites(whites, v), v.news
    those = ""
    if certain:
        grid, own = v.grid, v.grid.widened(certain)
        played = sum(spots << shift for shift, spots in whites.played)
        away = own & grid.spots & ~played & v.known.yes
        rest = own & ~grid.widened(away)
        why = v.recalled(away | rest & grid.copies & v.known.yes, rest & played & v.known.no)
        those = f", and {which(certain.bit_count(), whites.value)} {v.copies(certain)}, since {why}"
    sentences = [f"{_has(whites, v)}{those}."]
    for (shift, _), one in zip(whites.played, _symbols(v.grid, whites, v.known)[0], strict=True):
        own = v.grid.about(0) << shift
        name = v.symbols(v.grid.symbols_in(own))
        places = comma_list(map(ordinal, v.grid.pegs_in(one.spots)), "or")
        present, closed = (one.copies & one.yes) << shift, (one.spots & one.no) << shift
        if not own & (yes | no):
            continue
        facts, is_single = v.facts(yes & own, no & own), one.spots.bit_count() == 1
        if not (present or closed or one.least):
            spare = "" if v.grid.distinct else v.recalled(0, own & v.grid.copies & v.known.no)
            limit = f"if {name} is in the {v.words.code}, it is {places}"
            sentences.append(v.so(spare, limit) if spare else f"{v.sentence(limit)}.")
        elif is_single and closed:
            would = f"If {name} were in the {v.words.code} it would be {places}"
            sentences.append(f"{would}, but {v.recalled(0, closed, 'it')}. So {facts}.")
        elif is_single:
            sentences.append(v.so(v.recalled(present, 0), f"it is {places}"))
        else:
            cause = v.so(v.recalled(present, closed), facts).removesuffix(".")
            sentences.append(
                f"{cause}, or else {name} would be misplaced{' once more' * bool(one.least)}."
            )
    return " ".join(sentences)
