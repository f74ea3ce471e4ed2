"""Rules that set the counts of up to three turns against each other, or against the code's size.

The tallies of one call are of one kind. They are live: some of their open claims are true, and some
are false. Any other tally yields to an easier rule first.
"""

from collections.abc import Sequence
from operator import ne

from pegwise.deduction.english import is_or_are, number, so_many
from pegwise.deduction.inference import Inference
from pegwise.deduction.knowledge import Claims, Grid, Known
from pegwise.deduction.no_turn import crowd_of, waiting_copies
from pegwise.deduction.tallies import Tally
from pegwise.deduction.voice import Voice


def is_live(tally: Tally, known: Known) -> bool:
    """Whether some of the tally's open claims are true, and some are false."""
    claims, need = tally.still_open(known)
    return 0 < need < claims.bit_count()


def compare(more: Tally, less: Tally, known: Known) -> Inference | None:
    """One turn needs so much more than another that all in which they differ is settled."""
    (own, need), (other, allowed) = more.still_open(known), less.still_open(known)
    yes, no = own & ~other, other & ~own
    gap = need - allowed - yes.bit_count()
    if gap < 0 or not (gap or yes or no) or not (is_live(more, known) and is_live(less, known)):
        return None
    turns = tuple(sorted((more.turn, less.turn)))

    def tell(voice: Voice) -> str:
        first, second = voice.turns([more.turn]), voice.turns([less.turn])
        if _differ_in_one_place(more, less, voice) and more.value > less.value and not gap:
            pair = f"{voice.turn(more.turn, 2)} and {voice.turn(less.turn, 2)} differ in one place"
            ahead = f"{first} has one more {voice.noun(more)}"
            return f"{pair}, and {ahead}. So {voice.facts(yes, no)}."
        start = f"{voice.needs([more, less])}. "
        common = voice.choices(own & other) if more.is_shared else "those that they share"
        limit = f"{voice.sentence(second)} allows only {number(allowed)} of {common}"
        if gap:
            return f"{start}{limit}, so {first} cannot get {number(need)}."
        enough = f"{first} gets is all that {second} needs, so {voice.facts(0, no)}." if no else ""
        if not yes:
            return f"{start}Whatever {enough}"
        text = f"{start}{limit}, so {voice.facts(yes, 0)}."
        return f"{text} The rest of what {enough}" if no else text

    if gap:
        return Inference("compare-turns", turns, tell)
    return Inference("compare-turns", turns, tell, yes, no)


def _differ_in_one_place(one: Tally, other: Tally, voice: Voice) -> bool:
    return sum(map(ne, voice.clues[one.turn].guess, voice.clues[other.turn].guess)) == 1


def _overlaps(tallies: Sequence[Tally], known: Known) -> tuple[list[Claims], int] | None:
    """The open claims that are in at least one, two and three tallies, and the sum of the needs.

    None unless every tally is live.
    """
    once = twice = thrice = total = 0
    for tally in tallies:
        claims, need = tally.still_open(known)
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
    """How many of the code's symbols are not yet known."""
    return grid.pegs - (known.yes & grid.copies).bit_count()


def fill(grid: Grid, tallies: Sequence[Tally], known: Known) -> Inference | None:
    """The turns need so many symbols that there is room for no others."""
    room = _room(grid, known)
    if room < 0 or not (found := _overlaps(tallies, known)) or found[1] < room:
        return None
    levels, need = found
    sizes = [level.bit_count() for level in levels]
    slack = sum([min(room, size) for size in sizes]) - need
    yes = no = 0
    if slack >= 0:
        # Rank the symbols by how many turns they serve: the last that fits, and the next.
        last = len([size for size in sizes if size >= room])
        following = len([size for size in sizes if size > room])
        if last > slack:
            no = grid.copies & ~known.decided & ~levels[last - slack - 1]
        if following + slack < len(levels):
            yes = levels[following + slack]
        if not yes | no:
            return None

    def tell(voice: Voice) -> str:
        code, noun, start = f"the {voice.words.code}", voice.words.symbol, voice.needs(tallies)
        present = grid.copies & known.yes
        space = f"{code} has only {so_many(room, 'place')}"
        if present:
            left = f"room for only {so_many(room, f'more {noun}')}" if room else "no more room"
            space = f"besides {voice.copies(present)} {code} has {left}"
        if need == room and not levels[1]:
            full = f"With {voice.copies(present)}, that" if present else "That"
            return f"{start}. {full} fills {code}, so {voice.facts(*voice.news)}."
        if len(turns) > 1:
            start += f". That is {number(need)} in all"
        start += f", but {space}"
        if slack < 0 and levels[1] and room:
            most = f"{voice.turns(turns)} can get only {number(need + slack)}"
            return f"{start}. Even with what they share, {most}."
        if slack < 0:
            return f"{start}."
        facts = voice.facts(*voice.news)
        if room == 1:
            every = "both" if len(turns) == 2 else "all three"
            return f"{start}. It must be in {every} lists, so {facts}."
        shared = f"only {voice.copies(levels[1])} {is_or_are(levels[1].bit_count())}"
        must = f"So some must be in more than one list, and {shared}"
        return f"{start}. {must}. That is enough only if {facts}."

    turns = _turns(tallies)
    return Inference("fill-the-code", turns, tell, yes, no, [no & ~grid.first_copies])


def cover(grid: Grid, tallies: Sequence[Tally], known: Known) -> Inference | None:
    """The turns allow so few symbols that the code needs all the others."""
    if not (found := _overlaps(tallies, known)):
        return None
    (once, twice, _), allowed = found
    others, room = grid.copies & ~known.decided & ~once, _room(grid, known)
    gap = room - allowed - others.bit_count()
    if gap < 0 or not (gap or others or twice):
        return None

    def tell(voice: Voice) -> str:
        noun, present = voice.words.symbol, grid.copies & known.yes
        besides = f" besides {voice.copies(present)}" if present else ""
        rest = "nothing is"
        if others:
            rest = f"only {voice.copies(others)} {is_or_are(others.bit_count())}"
        rest += f" left outside {'that list' if len(turns) == 1 else 'those lists'}"
        given = f"at most {so_many(allowed, noun)}" if twice else so_many(allowed, noun)
        size = f"the {voice.words.code} has {number(room)}{besides}"
        link = "but" if room > allowed else "and"
        start = f"{voice.needs(tallies)}. That is {given}, {link} {size}"
        if gap:
            return f"{start}. {voice.sentence(rest)}, so the {voice.words.code} cannot be filled."
        if not twice:
            return f"{start}. {voice.so(rest, voice.facts(others, 0))}"
        short = f"a {noun} that is in two lists would leave the {voice.words.code} short"
        return f"{start}. {voice.sentence(rest)}, and {short}. So {voice.facts(others, twice)}."

    turns = _turns(tallies)
    if gap:
        return Inference("cover-the-symbols", turns, tell)
    return Inference("cover-the-symbols", turns, tell, others, twice)


def places_needed(grid: Grid, tallies: Sequence[Tally], known: Known) -> Inference | None:
    """The symbols that the turns still need take up all the places that are open to them."""
    if not (found := _overlaps(tallies, known)):
        return None
    (once, twice, _), need = found
    if twice or not (crowd := crowd_of(grid, known, grid.about_symbols_in(once), need)):
        return None

    def tell(voice: Voice) -> str:
        also = f", and {waiting_copies(voice, crowd)} too," if crowd.waiting else ""
        return f"{voice.needs(tallies)}. These{also} {crowd.where}. {crowd.outcome(voice)}"

    return Inference("places-needed", _turns(tallies), tell, 0, crowd.struck)


def share_places(grid: Grid, tallies: Sequence[Tally], known: Known) -> Inference | None:
    """The turns need so many symbols in place that each place must serve as many as it can."""
    if not (found := _overlaps(tallies, known)):
        return None
    levels, need = found
    best = most = 0
    for column in grid.columns:
        own = [level & column for level in levels if level & column]
        most += len(own)
        best |= own[-1] if own else column
    no = grid.spots & ~known.decided & ~best
    if most > need or (most == need and not no):
        return None

    def tell(voice: Voice) -> str:
        places = voice.places(grid.pegs_in(levels[0]))
        start = f"{voice.needs(tallies)}. That is {number(need)} in all, and {places} can give"
        if most < need:
            return f"{start} only {number(most)}."
        return f"{start} no more than that, so nothing else can go there: {voice.facts(0, no)}."

    return Inference("share-the-places", _turns(tallies), tell, 0, no if most == need else 0)
