"""What counting alone says of every tree for a position, with no search."""

import math
from collections import Counter

from pegwise.core.codes import codes_in
from pegwise.core.rules import is_standard
from pegwise.engine.extension import count_losing
from pegwise.engine.prices import Prices
from pegwise.position import Position


def perfect_histogram(position: Position) -> tuple[int, ...]:
    """The best histogram that any tree could have from here: each guess earns every reply."""
    losing_replies = count_losing(position.rules)
    histogram: list[int] = []
    while left := position.count - sum(histogram):
        histogram.append(min(left, losing_replies ** len(histogram)))
    return tuple(histogram)


def guesses_made(position: Position) -> int:
    """The guesses already made, summed over the candidates."""
    return len(position.clues) * position.count


def counting_bound(position: Position) -> int:
    """A total that no tree is below, the guesses already made included."""
    return guesses_made(position) + Prices().cost_of(perfect_histogram(position))


def longest_game(position: Position, for_least_total: bool) -> int:
    """Further turns that some game will take, where that is plain, and else 0.

    It is plain with few pegs, or if replies are blind to something.
    """
    feedback, pegs = position.feedback, position.rules.pegs
    count, symbols = position.count, len(set(position.secrets))
    if feedback.follows_from_counts:
        reply = feedback.of_counts
        counts = [(black, shared) for shared in range(pegs + 1) for black in range(shared + 1)]
        if pegs > 2 and all(reply(black, shared) == reply(0, shared) for black, shared in counts):
            # Blind to places, so anagrams must be tried one by one.
            bags = Counter(bytes(sorted(code)) for code in codes_in(position.secrets, pegs))
            return max(bags.values())
        if count == symbols**pegs and all(reply(b, shared) == reply(b, b) for b, shared in counts):
            # Blind to misplaced symbols, so a guess may rule out just one symbol on each peg.
            return symbols
    if pegs != 2 or not is_standard(position.rules):
        return count if pegs == 1 else 0
    # A guess may rule out only its own two symbols. The turns at the end are those of the optimal
    # trees of smaller alphabets, where the least total costs about one symbol more.
    if count < symbols * (symbols - 1):
        return math.isqrt(count) // 2
    for_doubles = 1 if count == symbols**2 else 0
    return (symbols + for_doubles + (4 if for_least_total else 3)) // 2
