"""Follows a shipped strategy through a game that matches it up to symmetry."""

from collections.abc import Sequence
from typing import NamedTuple

from pegwise.audit.verifier import verify
from pegwise.coach.books import BOOKS, OTHER_OPENINGS, shipped_strategy, strategy_opening_with
from pegwise.coach.choices import Outlook
from pegwise.coach.relabelling import NormalForm
from pegwise.core.codes import Code
from pegwise.core.feedback_rules import USUAL_FEEDBACK
from pegwise.core.presets import PRESETS
from pegwise.core.rules import Rules, shape_of, spelling
from pegwise.engine.prices import Prices
from pegwise.position import Position
from pegwise.records.strategy import Strategy, height
from pegwise.records.turns import turn_of


class BookMove(NamedTuple):
    """A shipped strategy's guess, and how it goes on."""

    guess: Code
    rest: Strategy  # in the book's own symbols

    def outlook(self) -> Outlook:
        """What a player can expect who follows it from here."""
        histogram = verify(self.rest).histogram[len(self.rest.after) :]
        return Outlook(Prices().cost_of(histogram) / sum(histogram))


def book_for(rules: Rules, objective: str) -> Strategy | None:
    """The strategy that ships for these rules, if any, in its own symbols."""
    names = (name for name, aim in BOOKS if aim == objective and _is_preset(rules, name))
    return next((shipped_strategy(name, objective) for name in names), None)


def book_move(position: Position, objective: str) -> BookMove | None:
    """The shipped strategy's next guess, if the game so far follows it and it may guess freely.

    There is none unless it wins every game in time.
    """
    if position.consistent:
        return None
    rules, clues = position.rules, position.clues
    book = _book_opening_with(clues[0].guess, rules, objective) if clues else None
    book = book or book_for(rules, objective)
    move, turns = _follow(book, position) if book else None, position.turns_left
    return None if move and turns and height(move.rest.tree) > turns else move


def needs_every_turn(position: Position) -> bool:
    """Whether a shipped strategy shows that no play from here ends before the game's worst case.

    A crush tree leaves as few secrets as it can for its last turn, under each of its nodes too.
    """
    book, here = book_for(position.rules, "crush"), book_move(position, "crush")
    if not (book and here):
        return False
    return len(position.clues) + height(here.rest.tree) == height(book.tree)


def histogram_of_opening(position: Position, guess: Code, objective: str) -> Sequence[int] | None:
    """The secrets that best play finds on each turn after this first guess, if that ships."""
    if position.clues or position.consistent:
        return None
    book = _book_opening_with(guess, position.rules, objective)
    if not book or (position.turns_left and height(book.tree) > position.turns_left):
        return None
    return verify(book).histogram


def _book_opening_with(guess: Code, rules: Rules, objective: str) -> Strategy | None:
    """The strategy that ships for a first guess that is not the best, up to relabelling."""
    for (name, aim), openings in OTHER_OPENINGS.items():
        if aim == objective and _is_preset(rules, name):
            normal, read = NormalForm.of(rules), spelling(Rules.preset(name)).read
            for first in openings:
                if normal.then(read(first)).guesses == normal.then(guess).guesses:
                    return strategy_opening_with(name, objective, first)
    return None


def _is_preset(rules: Rules, name: str) -> bool:
    """Whether the rules are that preset's, whatever the symbols are called."""
    given = PRESETS[name]
    if (given["pegs"], given.get("feedback", USUAL_FEEDBACK.name)) != (rules.pegs, rules.feedback):
        return False  # with no need to load its lists
    return shape_of(rules) == shape_of(Rules.preset(name))


def _follow(book: Strategy, position: Position) -> BookMove | None:
    """The book's move after the position's turns, if they are its own up to relabelling."""
    read = spelling(book.rules).read
    node, turns = book.tree, []
    played = in_book = NormalForm.of(position.rules)
    for guess, reply, _ in position.clues:
        played, in_book = played.then(guess), in_book.then(read(node.guess))
        if played.guesses != in_book.guesses or reply not in node.next:
            return None
        turns.append(turn_of(node.guess, reply, position.feedback))
        node = node.next[reply]
    guess = played.original(in_book.then(read(node.guess)).guesses[-1])
    return BookMove(guess, Strategy(book.rules, node, tuple(turns)))
