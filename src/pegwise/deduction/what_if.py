"""The rule that looks one move ahead: a claim, with the places that it forces, spoils a reply."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pegwise.core.grammar import comma_list
from pegwise.deduction.english import ordinal
from pegwise.deduction.inference import Inference
from pegwise.deduction.knowledge import Grid, Known, Supposition, each_claim, lowest
from pegwise.deduction.misplaced import Whites, certain_whites, excess_whites, why_not_more
from pegwise.deduction.no_turn import last_place, last_symbol
from pegwise.deduction.tallies import Tally
from pegwise.deduction.voice import Voice

MOST_FORCED = 2  # moves that fill a place; more would be a case, and too much for one sentence


def suppositions(grid: Grid, known: Known) -> Iterator[Supposition]:
    """What is worth supposing, the easiest first."""
    next_copies = list(each_claim(grid.next_copies(known)))
    yield from ((0, claim) for claim in next_copies)
    yield from ((claim, 0) for claim in next_copies)
    yield from ((spot, 0) for spot in each_claim(grid.spots & ~known.decided))


def what_if(
    grid: Grid,
    tallies: Sequence[Tally],
    whites: Sequence[Whites],
    supposed: Supposition,
    moves: int,
    known: Known,
) -> Inference | None:
    """The supposition is wrong, since it spoils something after so many forced moves."""
    yes, no = supposed
    if (yes | no) & known.decided:
        return None
    then, forced = grid.learn(known, yes, no), 0
    for _ in range(moves):
        if then.yes & then.no or not (move := last_place(grid, then) or last_symbol(grid, then)):
            return None
        then, forced = grid.learn(then, move.yes, 0), forced | move.yes
    stranded = then.yes & then.no & grid.copies
    empty = [peg for peg, column in enumerate(grid.columns) if not column & ~then.no]
    spoilt = None if stranded or empty else _spoilt_count(grid, tallies, whites, then)
    if not (stranded or empty or spoilt):
        return None

    def tell(voice: Voice) -> str:
        if spoilt:
            end = _spoilt_in_words(*spoilt, replace(voice, known=then, denied=voice.denied | no))
            end = end.removesuffix(f", because {voice.facts(yes, no)}")  # that was just said
        elif stranded:
            end = f"no place would be left for {voice.copies(lowest(stranded, 1))}"
        else:
            end = f"nothing would be left for {voice.places(empty[:1])}"
        placed: list[str] = []
        for symbol, peg in voice.by_index(forced):
            would_be = "" if placed else " would be"  # it is said once
            placed.append(f"{voice.names[symbol]}{would_be} {ordinal(peg)}")
        first = f"{comma_list(placed)}, and " if placed else ""
        return f"if {voice.supposed(yes, no)}, then {first}{end}. So {voice.facts(no, yes)}."

    return Inference("what-if", (spoilt[0].turn,) if spoilt else (), tell, no, yes)


def _spoilt_in_words(count: Tally | Whites, is_over: bool, voice: Voice) -> str:
    turn, (yes, no) = voice.turn(count.turn), voice.known
    if isinstance(count, Whites):
        noun = voice.words.near
        why = voice.copies(certain_whites(count, voice)) if is_over else why_not_more(count, voice)
    else:
        noun = voice.noun(count)
        why = voice.items(count.claims & yes) if is_over else voice.recalled(0, count.claims & no)
    if is_over:
        return f"{turn} would have too many {noun}s: {why}"
    return f"{turn} would have too few {noun}s, because {why}"


def _spoilt_count(
    grid: Grid, tallies: Sequence[Tally], whites: Sequence[Whites], known: Known
) -> tuple[Tally | Whites, bool] | None:
    """A count that cannot come out, and whether it is exceeded."""
    yes, possible = known.yes, ~known.no
    for tally in tallies:
        is_over = (tally.claims & yes).bit_count() > tally.value
        if is_over or (tally.claims & possible).bit_count() < tally.value:
            return tally, is_over
    for count in whites:
        if wrong_by := excess_whites(grid, count, known):
            return count, wrong_by > 0
    return None
