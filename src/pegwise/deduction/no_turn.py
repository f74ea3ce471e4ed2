"""Rules that use no turn: a code has one symbol in each place."""

from itertools import combinations
from typing import NamedTuple

from pegwise.core.grammar import comma_list
from pegwise.deduction.english import is_or_are, ordinal, so_many
from pegwise.deduction.inference import Inference
from pegwise.deduction.knowledge import Claims, Grid, Known
from pegwise.deduction.voice import Voice

_FEW = 6  # places or symbols, so that it is worth saying why each of the others is out


def last_place(grid: Grid, known: Known) -> Inference | None:
    """A symbol that is in the code has no more places than it needs."""
    for symbol in unplaced(grid, known):
        own = grid.about(symbol)
        spots = own & grid.spots & ~known.no
        if spots.bit_count() == (own & grid.copies & known.yes).bit_count():
            break
    else:
        return None

    def tell(voice: Voice) -> str:
        present = voice.recalled(own & grid.copies & known.yes, 0)
        pegs, closed = grid.pegs_in(spots), own & grid.spots & known.no
        is_last = (known.yes & grid.spots | spots).bit_count() == grid.pegs
        if closed and grid.pegs <= _FEW and not is_last:
            places = comma_list(map(ordinal, pegs))
            return f"{present}. {voice.so(voice.recalled(0, closed, 'it'), f'it is {places}')}"
        return f"{present}, and only {voice.places(pegs)} {is_or_are(len(pegs))} left for it."

    return Inference("last-place", (), tell, spots & ~known.yes)


def last_symbol(grid: Grid, known: Known) -> Inference | None:
    """A place has one symbol left, or none."""
    for column in grid.columns:
        left = column & ~known.no
        if left.bit_count() <= 1 and not left & known.yes:
            break
    else:
        return None

    def tell(voice: Voice) -> str:
        place = voice.places(grid.pegs_in(column))
        if not left:
            return f"every {voice.words.symbol} is ruled out for {place}."
        possible, fact = grid.symbols_in(grid.first_copies & ~known.no), voice.facts(left, 0)
        if len(possible) > _FEW:
            return f"every other {voice.words.symbol} is ruled out for {place}, so {fact}."
        start = f"only {voice.symbols(possible)} can be in the {voice.words.code}"
        others = column & grid.about_symbols_in(grid.first_copies & ~known.no) & ~left
        return f"{start}. {voice.so(voice.recalled(0, others), fact)}"

    return Inference("last-symbol", (), tell, left)


def code_size(grid: Grid, known: Known) -> Inference | None:
    """The symbols that are known fill the code, or those that are left only just do."""
    present, possible = grid.copies & known.yes, grid.copies & ~known.no
    have, room = present.bit_count(), possible.bit_count()
    if have < grid.pegs < room or have == room == grid.pegs:
        return None
    is_one_symbol = room == grid.pegs and (possible & grid.first_copies).bit_count() == 1
    everywhere = possible >> grid.pegs if is_one_symbol else 0

    def tell(voice: Voice) -> str:
        code, size = f"the {voice.words.code}", so_many(grid.pegs, "place")
        if have > grid.pegs:
            return f"{code} must hold {voice.copies(present)}, but it has only {size}."
        if have == grid.pegs:
            return f"{code} holds {voice.copies(present)}, so it has no room for anything else."
        if not room:
            return f"every {voice.words.symbol} is ruled out."
        if everywhere:
            name = voice.symbols(grid.symbols_in(possible))
            return f"only {name} is left, so every {voice.words.symbol} is {name}."
        left = f"only {voice.copies(possible)} {is_or_are(room)} left"
        if room < grid.pegs:
            return f"{left}, but {code} has {size} to fill."
        return f"{left} to fill {size}, so {voice.facts(possible, 0)}."

    if have > grid.pegs or room < grid.pegs:
        return Inference("code-size", (), tell)
    if have == grid.pegs:
        return Inference("code-size", (), tell, 0, possible & ~present)
    return Inference("code-size", (), tell, (possible | everywhere) & ~known.yes)


class Crowd(NamedTuple):
    """Symbols that need all of some places, or more."""

    pegs: list[int]
    waiting: list[int]  # those of them that are known to be in the code
    size: int
    struck: Claims  # the spots of other symbols there, unless the places are too few

    def outcome(self, voice: Voice) -> str:
        """The sentence that says what follows."""
        if self.struck:
            return f"That leaves no room there for others, so {voice.facts(0, self.struck)}."
        symbols = so_many(self.size, voice.words.symbol)
        return f"That is {symbols} for {so_many(len(self.pegs), 'place')}."

    @property
    def where(self) -> str:
        """The phrase 'can go only first or third'."""
        return f"can go only {comma_list(map(ordinal, self.pegs), 'or')}"


def crowded_places(grid: Grid, known: Known) -> Inference | None:
    """Some symbols that are in the code need all the places that are open to them."""
    for first, second in combinations(unplaced(grid, known), 2):
        if crowd := crowd_of(grid, known, grid.about(first) | grid.about(second), 0):
            break
    else:
        return None

    def tell(voice: Voice) -> str:
        waiting = waiting_copies(voice, crowd)
        return f"{waiting} still need a place, and {crowd.where}. {crowd.outcome(voice)}"

    return Inference("crowded-places", (), tell, 0, crowd.struck)


def crowd_of(grid: Grid, known: Known, members: Claims, more: int) -> Crowd | None:
    """The crowd, if any, of the symbols in `members` with so many more copies than are known."""
    free = grid.spots & ~known.decided
    pegs = grid.pegs_in(members & free)
    places = sum([grid.columns[peg] for peg in pegs])
    waiting = [one for one in unplaced(grid, known) if not grid.about(one) & free & ~places]
    members |= sum(map(grid.about, waiting))
    own = members & known.yes
    size = more + (own & grid.copies).bit_count() - (own & grid.spots).bit_count()
    struck = places & free & ~members
    if not pegs or size < len(pegs) or (size == len(pegs) and not struck):
        return None
    return Crowd(pegs, waiting, size, struck if size == len(pegs) else 0)


def waiting_copies(voice: Voice, crowd: Crowd) -> str:
    """The crowd's copies that are known to be in the code and have no place yet, in words."""
    grid, waiting = voice.grid, 0
    for symbol in crowd.waiting:
        true = voice.known.yes & grid.about(symbol)
        waiting |= true & grid.copies & ~grid.copies_up_to(symbol, (true & grid.spots).bit_count())
    return voice.copies(waiting)


def unplaced(grid: Grid, known: Known) -> list[int]:
    """The symbols with a copy whose place is not known."""
    spots, copies = known.yes & grid.spots, known.yes & grid.copies
    if spots.bit_count() == copies.bit_count():
        return []
    return [
        symbol
        for symbol in grid.symbols_in(copies)
        if (copies & (own := grid.about(symbol))).bit_count() > (spots & own).bit_count()
    ]
