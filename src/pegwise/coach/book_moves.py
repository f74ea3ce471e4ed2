"""Follows a shipped strategy through a game that matches it up to symmetry."""

from collections.abc import Sequence
from typing import NamedTuple

from pegwise.audit.verifier import verify
from pegwise.coach.books import BOOKS, shipped_strategy
from pegwise.coach.relabelling import Normal
from pegwise.core.codes import Code, Reply
from pegwise.core.rules import Rules, guess_space, secret_space, spelling
from pegwise.core.strategy import Strategy, height
from pegwise.core.transcript import Clue, Turn
from pegwise.solving.objectives import Prices


class BookMove(NamedTuple):
    guess: Code
    is_proven: bool
    rest: Strategy  # in the book's own symbols

    def further_guesses(self) -> int:
        """From here on, summed over the candidates."""
        return Prices().cost_of(verify(self.rest).histogram[len(self.rest.after) :])


def book_move(rules: Rules, clues: Sequence[Clue], objective: str) -> BookMove | None:
    for (name, aim), is_proven in BOOKS.items():
        preset = Rules.preset(name)
        if aim == objective and _spaces(preset) == _spaces(rules):
            return _follow(shipped_strategy(name, aim), rules, clues, is_proven)
    return None


def needs_every_turn(rules: Rules, clues: Sequence[Clue]) -> bool:
    """Whether a shipped strategy shows that no play from here ends before the game's worst case.

    A crush tree leaves as few secrets as it can for its last turn, under each of its nodes too.
    """
    start, here = (book_move(rules, turns, "crush") for turns in ((), clues))
    if not (start and here and here.is_proven):
        return False
    return len(clues) + height(here.rest.tree) == height(start.rest.tree)


def _spaces(rules: Rules) -> object:
    return secret_space(rules), guess_space(rules)


def _follow(
    book: Strategy, rules: Rules, clues: Sequence[Clue], is_proven: bool
) -> BookMove | None:
    read = spelling(book.rules).read
    node, turns = book.tree, []
    played = in_book = Normal.of(rules)
    for guess, black, white in clues:
        played, in_book = played.then(guess), in_book.then(read(node.guess))
        if white is None or played.guesses != in_book.guesses or (black, white) not in node.next:
            return None
        turns.append(Turn(node.guess, black, white))
        node = node.next[Reply(black, white)]
    guess = played.original(in_book.then(read(node.guess)).guesses[-1])
    return BookMove(guess, is_proven, Strategy(book.rules, node, tuple(turns)))
