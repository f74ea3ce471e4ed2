"""Follows a shipped strategy through a game that matches it up to symmetry."""

from collections.abc import Sequence
from typing import NamedTuple

from pegwise.audit.verifier import verify
from pegwise.coach.books import BOOKS, shipped_strategy
from pegwise.coach.relabelling import Normal
from pegwise.core.clues import Clue
from pegwise.core.codes import Code
from pegwise.core.presets import PRESETS
from pegwise.core.rules import Rules, feedback_of, shape_of, spelling
from pegwise.engine.prices import Prices
from pegwise.records.strategy import Strategy, height
from pegwise.records.turns import turn_of


class BookMove(NamedTuple):
    guess: Code
    is_proven: bool
    rest: Strategy  # in the book's own symbols

    def further_guesses(self) -> int:
        """From here on, summed over the candidates."""
        return Prices().cost_of(verify(self.rest).histogram[len(self.rest.after) :])


def book_for(rules: Rules, objective: str) -> Strategy | None:
    """In its own symbols."""
    names = (name for name, aim in BOOKS if aim == objective and _is_preset(rules, name))
    return next((shipped_strategy(name, objective) for name in names), None)


def book_move(rules: Rules, clues: Sequence[Clue], objective: str) -> BookMove | None:
    book = book_for(rules, objective)
    return _follow(book, rules, clues) if book else None


def needs_every_turn(rules: Rules, clues: Sequence[Clue]) -> bool:
    """Whether a shipped strategy shows that no play from here ends before the game's worst case.

    A crush tree leaves as few secrets as it can for its last turn, under each of its nodes too.
    """
    start, here = (book_move(rules, turns, "crush") for turns in ((), clues))
    if not (start and here and here.is_proven):
        return False
    return len(clues) + height(here.rest.tree) == height(start.rest.tree)


def _is_preset(rules: Rules, name: str) -> bool:
    """Whatever the symbols are called."""
    given = PRESETS[name]
    if (given["pegs"], given.get("feedback", "black-white")) != (rules.pegs, rules.feedback):
        return False  # with no need to load its lists
    return shape_of(rules) == shape_of(Rules.preset(name))


def _follow(book: Strategy, rules: Rules, clues: Sequence[Clue]) -> BookMove | None:
    read = spelling(book.rules).read
    node, turns = book.tree, []
    played = in_book = Normal.of(rules)
    for guess, reply, _ in clues:
        played, in_book = played.then(guess), in_book.then(read(node.guess))
        if played.guesses != in_book.guesses or reply not in node.next:
            return None
        turns.append(turn_of(node.guess, reply, feedback_of(rules)))
        node = node.next[reply]
    guess = played.original(in_book.then(read(node.guess)).guesses[-1])
    return BookMove(guess, book.made_by["proven"], Strategy(book.rules, node, tuple(turns)))
