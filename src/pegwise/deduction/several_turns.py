"""Rules that set the counts of up to three turns against each other, or against the code's size.

The tallies of one call are of one kind. They are live: some of their open claims are true, and some
are false. Any other tally yields to an easier rule first.
"""

from collections.abc import Sequence

from pegwise.deduction.english import number, so_many, verb
from pegwise.deduction.inference import Inference, Tally
from pegwise.deduction.knowledge import Claims, Grid, Known
from pegwise.deduction.no_turn import crowd_of, waiting_copies
from pegwise.deduction.voice import Voice


def is_live(tally: Tally, known: Known) -> bool:
    claims, need = tally.left(known)
    return 0 < need < claims.bit_count()


def compare(more: Tally, less: Tally, known: Known) -> Inference | None:
    """One turn needs so much more than another that all in which they differ is settled."""
    (own, need), (other, allowed) = more.left(known), less.left(known)
    yes, no = own & ~other, other & ~own
    gap = need - allowed - yes.bit_count()
    if gap < 0 or not (gap or yes or no) or not (is_live(more, known) and is_live(less, known)):
        return None
    turns = tuple(sorted((more.turn, less.turn)))

    def tell(v: Voice) -> str:
        first, second = v.turns([more.turn]), v.turns([less.turn])
        if _differ_in_one_place(more, less, v) and more.value > less.value and not gap:
            pair = f"{v.turn(more.turn, 2)} and {v.turn(less.turn, 2)} differ in one place"
            return f"{pair}, and {first} has one more {v.noun(more)}. So {v.facts(yes, no)}."
        start = f"{v.needs([more, less])}. "
        common = v.choices(own & other) if more.is_shared else "those that they share"
        limit = f"{v.sentence(second)} allows only {number(allowed)} of {common}"
        if gap:
            return f"{start}{limit}, so {first} cannot get {number(need)}."
        if not yes:
            return f"{start}Whatever {first} gets is all that {second} needs, so {v.facts(0, no)}."
        rest = f" The rest of what {first} gets is all that {second} needs, so {v.facts(0, no)}."
        return f"{start}{limit}, so {v.facts(yes, 0)}.{rest * bool(no)}"

    return Inference("compare-turns", turns, tell, *(() if gap else (yes, no)))


def _differ_in_one_place(a: Tally, b: Tally, v: Voice) -> bool:
    return sum(map(int.__ne__, v.clues[a.turn].guess, v.clues[b.turn].guess)) == 1


def _levels(tallies: Sequence[Tally], known: Known) -> tuple[list[Claims], int] | None:
    """The open claims that are in one of the turns or more, in two, and in three; and the need."""
    once = twice = thrice = total = 0
    for tally in tallies:
        claims, need = tally.left(known)
        if not 0 < need < claims.bit_count():
            return None
        thrice |= twice & claims
        twice |= once & claims
        once |= claims
        total += need
    return [once, twice, thrice], total


def _turns(tallies: Sequence[Tally]) -> tuple[int, ...]:
    return tuple([tally.turn for tally in tallies])


def _room(grid: Grid, known: Known) -> int:
    return grid.pegs - (known.yes & grid.copies).bit_count()


def fill(grid: Grid, tallies: Sequence[Tally], known: Known) -> Inference | None:
    """The turns need so many symbols that there is room for no others."""
    room = _room(grid, known)
    if room < 0 or not (found := _levels(tallies, known)) or found[1] < room:
        return None
    levels, need = found
    sizes = [level.bit_count() for level in levels]
    slack = sum([min(room, size) for size in sizes]) - need
    yes = no = 0
    if slack >= 0:
        # Rank the symbols by how many turns they serve: the last that fits, and the next.
        last, following = sum([n >= room for n in sizes]), sum([n > room for n in sizes])
        if last > slack:
            no = grid.copies & ~known.settled & ~levels[last - slack - 1]
        if following + slack < len(levels):
            yes = levels[following + slack]
        if not yes | no:
            return None

    def tell(v: Voice) -> str:
        code, noun, start = f"the {v.words.code}", v.words.symbol, v.needs(tallies)
        present = grid.copies & known.yes
        space = f"{code} has only {so_many(room, 'place')}"
        if present:
            left = f"room for only {so_many(room, f'more {noun}')}" if room else "no more room"
            space = f"besides {v.copies(present)} {code} has {left}"
        if need == room and not levels[1]:
            full = f"With {v.copies(present)}, that" if present else "That"
            return f"{start}. {full} fills {code}, so {v.facts(*v.news)}."
        start += f". That is {number(need)} in all" * (len(turns) > 1) + f", but {space}"
        if slack < 0:
            shared = (
                f" Even with what they share, {v.turns(turns)} can get only {number(need + slack)}."
            )
            return f"{start}.{shared * bool(levels[1] and room)}"
        facts = v.facts(*v.news)
        if room == 1:
            every = "both" if len(turns) == 2 else "all three"
            return f"{start}. It must be in {every} lists, so {facts}."
        shared = f"only {v.copies(levels[1])} {verb(levels[1].bit_count())}"
        must = f"So some must be in more than one list, and {shared}"
        return f"{start}. {must}. That is enough only if {facts}."

    turns = _turns(tallies)
    return Inference("fill-the-code", turns, tell, yes, no, [no & ~grid.first_copies])


def cover(grid: Grid, tallies: Sequence[Tally], known: Known) -> Inference | None:
    """The turns allow so few symbols that the code needs all the others."""
    if not (found := _levels(tallies, known)):
        return None
    (once, twice, _), allowed = found
    others, room = grid.copies & ~known.settled & ~once, _room(grid, known)
    gap = room - allowed - others.bit_count()
    if gap < 0 or not (gap or others or twice):
        return None

    def tell(v: Voice) -> str:
        noun, present = v.words.symbol, grid.copies & known.yes
        besides = f" besides {v.copies(present)}" if present else ""
        rest = f"only {v.copies(others)} {verb(others.bit_count())}" if others else "nothing is"
        rest += f" left outside {'that list' if len(turns) == 1 else 'those lists'}"
        given = "at most " * bool(twice) + so_many(allowed, noun)
        size = f"the {v.words.code} has {number(room)}{besides}"
        start = f"{v.needs(tallies)}. That is {given}, {'but' if room > allowed else 'and'} {size}"
        if gap:
            return f"{start}. {v.sentence(rest)}, so the {v.words.code} cannot be filled."
        if not twice:
            return f"{start}. {v.so(rest, v.facts(others, 0))}"
        short = f"a {noun} that is in two lists would leave the {v.words.code} short"
        return f"{start}. {v.sentence(rest)}, and {short}. So {v.facts(others, twice)}."

    turns = _turns(tallies)
    return Inference("cover-the-symbols", turns, tell, *(() if gap else (others, twice)))


def places_needed(grid: Grid, tallies: Sequence[Tally], known: Known) -> Inference | None:
    """The symbols that the turns still need take up all the places that are open to them."""
    if not (found := _levels(tallies, known)):
        return None
    (once, twice, _), need = found
    if twice or not (crowd := crowd_of(grid, known, grid.widened(once), need)):
        return None

    def tell(v: Voice) -> str:
        also = f", and {waiting_copies(v, crowd)} too," if crowd.waiting else ""
        return f"{v.needs(tallies)}. These{also} {crowd.where}. {crowd.outcome(v)}"

    return Inference("places-needed", _turns(tallies), tell, 0, crowd.struck)


def share_places(grid: Grid, tallies: Sequence[Tally], known: Known) -> Inference | None:
    """The turns need so many symbols in place that each place must serve as many as it can."""
    if not (found := _levels(tallies, known)):
        return None
    levels, need = found
    best = most = 0
    for column in grid.columns:
        own = [level & column for level in levels if level & column]
        most += len(own)
        best |= own[-1] if own else column
    no = grid.spots & ~known.settled & ~best
    if most > need or (most == need and not no):
        return None

    def tell(v: Voice) -> str:
        places = v.places(grid.pegs_in(levels[0]))
        start = f"{v.needs(tallies)}. That is {number(need)} in all, and {places} can give"
        if most < need:
            return f"{start} only {number(most)}."
        return f"{start} no more than that, so nothing else can go there: {v.facts(0, no)}."

    turns = _turns(tallies)
    return Inference("share-the-places", turns, tell, 0, no if most == need else 0)
