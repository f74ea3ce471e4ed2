"""Replies that are wrong on their face, whatever else is known."""

from collections.abc import Sequence

from pegwise.deduction.english import so_many
from pegwise.deduction.inference import Inference, Tally
from pegwise.deduction.knowledge import Grid, Known
from pegwise.deduction.voice import Voice


def no_such_reply(grid: Grid, tallies: Sequence[Tally], _: Known) -> Inference | None:
    """The tallies are those of one turn."""
    turn = tallies[0].turn
    placed, shared = (sum([t.value for t in tallies if t.is_shared == kind]) for kind in (0, 1))
    has_total = tallies[-1].is_shared
    misfit = next((t for t in tallies if not 0 <= t.value <= t.claims.bit_count()), None)
    is_one_short = has_total and not tallies[0].is_shared and placed + 1 == shared == grid.pegs
    if not (misfit or is_one_short or (has_total and placed > shared)):
        return None

    def tell(v: Voice) -> str:
        noun, name = v.words.symbol, v.turn(turn)
        if misfit and misfit.value < 0:
            symbol = v.symbols(grid.symbols_in(misfit.claims) or [grid.symbols])
            return (
                f"yellows go from left to right, but {name} has a yellow {symbol} after a grey one."
            )
        if misfit and not misfit.claims:
            return f"{name} gives a mark to a blank, which no {v.words.code} holds."
        if misfit:
            played = so_many(misfit.claims.bit_count(), noun)
            return f"{v.has(misfit)}, but it plays only {played}."
        if placed > shared:
            return (
                f"{name} has {so_many(placed, v.words.exact)}, but fewer right {noun}s than that."
            )
        both = f"{so_many(placed, v.words.exact)} and one {v.words.near}"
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

    def tell(v: Voice) -> str:
        both, noun = v.turns(turns), v.noun(more)
        if v.clues[more.turn].guess == v.clues[less.turn].guess:
            return f"{both} give the same guess two different replies."
        unit = v.words.symbol if more.is_shared else "place"
        first = (
            f"{v.turn(more.turn, 2)} has {so_many(gap, f'more {noun}')} than {v.turn(less.turn, 2)}"
        )
        if more.claims == less.claims:
            return f"{first}, but they play the same {v.words.symbol}s."
        if not own:
            return f"{first}, but it plays nothing that the other lacks."
        return f"{first}, but they differ in only {so_many(own, unit)}."

    return Inference("compare-turns", turns, tell)
