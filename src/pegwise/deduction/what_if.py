"""The rule that looks one move ahead: a claim, with the places that it forces, spoils a reply."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pegwise.core.grammar import comma_list
from pegwise.deduction.english import ordinal
from pegwise.deduction.inference import Inference, Tally
from pegwise.deduction.knowledge import Claims, Grid, Known, each_claim
from pegwise.deduction.misplaced import Whites, certain_whites, excess, why_not_more
from pegwise.deduction.no_turn import last_place, last_symbol
from pegwise.deduction.voice import Voice

MOST_FORCED = 2  # moves that fill a place; more would be a case, and too much for one sentence


def suppositions(grid: Grid, known: Known) -> Iterator[tuple[Claims, Claims]]:
    """As a claim to take as true, or one to take as false."""
    copies = grid.copies & ~known.settled
    next_copies = list(each_claim(copies & ~(copies << 1)))
    yield from ((0, claim) for claim in next_copies)
    yield from ((claim, 0) for claim in next_copies)
    yield from ((spot, 0) for spot in each_claim(grid.spots & ~known.settled))


def what_if(
    grid: Grid,
    tallies: Sequence[Tally],
    whites: Sequence[Whites],
    supposed: tuple[Claims, Claims],
    moves: int,
    known: Known,
) -> Inference | None:
    if sum(supposed) & known.settled:
        return None
    then, forced = grid.learn(known, *supposed), 0
    for _ in range(moves):
        if then.yes & then.no or not (move := last_place(grid, then) or last_symbol(grid, then)):
            return None
        then, forced = grid.learn(then, move.yes, 0), forced | move.yes
    stranded = then.yes & then.no & grid.copies
    empty = [peg for peg, column in enumerate(grid.columns) if not column & ~then.no]
    spoilt = None if stranded or empty else _spoilt(grid, tallies, whites, then)
    if not (stranded or empty or spoilt):
        return None

    def tell(v: Voice) -> str:
        if spoilt:
            end = _spoilt_in_words(*spoilt, replace(v, known=then, denied=v.denied | supposed[1]))
            end = end.removesuffix(f", because {v.facts(*supposed)}")  # that was just said
        elif stranded:
            end = f"no place would be left for {v.copies(stranded & -stranded)}"
        else:
            end = f"nothing would be left for {v.places(empty[:1])}"
        pairs = sorted(map(grid.meaning, each_claim(forced)), key=lambda pair: pair[1])
        placed = [
            f"{v.names[s]}{' would be' * (not at)} {ordinal(peg)}"
            for at, (s, peg) in enumerate(pairs)
        ]
        first = f"{comma_list(placed)}, and " if placed else ""
        return f"if {v.supposed(*supposed)}, then {first}{end}. So {v.facts(*supposed[::-1])}."

    return Inference("what-if", (spoilt[0].turn,) if spoilt else (), tell, *supposed[::-1])


def _spoilt_in_words(count: Tally | Whites, is_over: bool, v: Voice) -> str:
    turn, (yes, no) = v.turn(count.turn), v.known
    if isinstance(count, Whites):
        noun = v.words.near
        why = v.copies(certain_whites(count, v)) if is_over else why_not_more(count, v)
    else:
        noun = v.noun(count)
        why = v.items(count.claims & yes) if is_over else v.recalled(0, count.claims & no)
    if is_over:
        return f"{turn} would have too many {noun}s: {why}"
    return f"{turn} would have too few {noun}s, because {why}"


def _spoilt(
    grid: Grid, tallies: Sequence[Tally], whites: Sequence[Whites], known: Known
) -> tuple[Tally | Whites, bool] | None:
    """A count that cannot come out, and whether it is exceeded."""
    yes, possible = known.yes, ~known.no
    for tally in tallies:
        if (is_over := (tally.claims & yes).bit_count() > tally.value) or (
            tally.claims & possible
        ).bit_count() < tally.value:
            return tally, is_over
    for count in whites:
        if wrong_by := excess(grid, count, known):
            return count, wrong_by > 0
    return None
