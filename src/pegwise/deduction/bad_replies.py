"""Replies that are wrong on their face, whatever else is known."""

from collections.abc import Sequence

from pegwise.deduction.english import so_many
from pegwise.deduction.inference import Inference
from pegwise.deduction.knowledge import Grid, Known
from pegwise.deduction.tallies import Tally
from pegwise.deduction.voice import Voice


def no_such_reply(grid: Grid, tallies: Sequence[Tally], _: Known) -> Inference | None:
    """No code at all earns the reply that these tallies, of one turn, stand for."""
    turn = tallies[0].turn
    placed = sum([tally.value for tally in tallies if not tally.is_shared])
    shared = sum([tally.value for tally in tallies if tally.is_shared])
    has_total = tallies[-1].is_shared
    misfit = next((one for one in tallies if not 0 <= one.value <= one.claims.bit_count()), None)
    is_one_short = has_total and not tallies[0].is_shared and placed + 1 == shared == grid.pegs
    if not (misfit or is_one_short or (has_total and placed > shared)):
        return None

    def tell(voice: Voice) -> str:
        noun, name = voice.words.symbol, voice.turn(turn)
        if misfit and misfit.value < 0:
            symbol = voice.symbols(grid.symbols_in(misfit.claims) or [grid.symbols])
            return (
                f"yellows go from left to right, but {name} has a yellow {symbol} after a grey one."
            )
        if misfit and not misfit.claims:
            return f"{name} gives a mark to a blank, which no {voice.words.code} holds."
        if misfit:
            played = so_many(misfit.claims.bit_count(), noun)
            return f"{voice.has(misfit)}, but it plays only {played}."
        blacks = so_many(placed, voice.words.exact)
        if placed > shared:
            return f"{name} has {blacks}, but fewer right {noun}s than that."
        both = f"{blacks} and one {voice.words.near}"
        return f"{name} has {both}, which cannot happen: the last {noun} has no other place to go."

    return Inference("no-such-reply", (turn,), tell)


def too_far_apart(more: Tally, less: Tally, _: Known) -> Inference | None:
    """Two guesses are too alike for their replies to differ so much."""
    own, gap = (more.claims & ~less.claims).bit_count(), more.value - less.value
    # A count of none or of all is easier to follow by itself.
    is_plain = not less.value or more.value == more.claims.bit_count()
    if gap <= own or (is_plain and own):
        return None
    turns = tuple(sorted((more.turn, less.turn)))

    def tell(voice: Voice) -> str:
        both, noun = voice.turns(turns), voice.noun(more)
        if voice.clues[more.turn].guess == voice.clues[less.turn].guess:
            return f"{both} give the same guess two different replies."
        unit = voice.words.symbol if more.is_shared else "place"
        ahead, behind = voice.turn(more.turn, 2), voice.turn(less.turn, 2)
        first = f"{ahead} has {so_many(gap, f'more {noun}')} than {behind}"
        if more.claims == less.claims:
            return f"{first}, but they play the same {voice.words.symbol}s."
        if not own:
            return f"{first}, but it plays nothing that the other lacks."
        return f"{first}, but they differ in only {so_many(own, unit)}."

    return Inference("compare-turns", turns, tell)
