"""Follows a shipped strategy through a game that matches it up to symmetry."""

from collections.abc import Sequence
from typing import NamedTuple

from pegwise.audit.verifier import verify
from pegwise.coach.books import BOOKS, shipped_strategy
from pegwise.coach.relabelling import Normal
from pegwise.core.codes import Code
from pegwise.core.presets import PRESETS
from pegwise.core.rules import Rules, feedback_of, guess_space, secret_space, spelling
from pegwise.core.strategy import Strategy, height
from pegwise.core.transcript import Clue, turn_of
from pegwise.engine.prices import Prices


class BookMove(NamedTuple):
    guess: Code
    is_proven: bool
    rest: Strategy  # in the book's own symbols

    def further_guesses(self) -> int:
        """From here on, summed over the candidates."""
        return Prices().cost_of(verify(self.rest).histogram[len(self.rest.after) :])


def book_move(rules: Rules, clues: Sequence[Clue], objective: str) -> BookMove | None:
    for (name, aim), is_proven in BOOKS.items():
        if aim == objective and _is_preset(rules, name):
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


def _is_preset(rules: Rules, name: str) -> bool:
    """Whatever the symbols are called."""
    given = PRESETS[name]
    if (given["pegs"], given.get("feedback", "black-white")) != (rules.pegs, rules.feedback):
        return False  # with no need to load its lists
    preset = Rules.preset(name)
    return (secret_space(rules), guess_space(rules)) == (secret_space(preset), guess_space(preset))


def _follow(
    book: Strategy, rules: Rules, clues: Sequence[Clue], is_proven: bool
) -> BookMove | None:
    read = spelling(book.rules).read
    node, turns = book.tree, []
    played = in_book = Normal.of(rules)
    for guess, reply in clues:
        played, in_book = played.then(guess), in_book.then(read(node.guess))
        if played.guesses != in_book.guesses or reply not in node.next:
            return None
        turns.append(turn_of(node.guess, reply, feedback_of(rules)))
        node = node.next[reply]
    guess = played.original(in_book.then(read(node.guess)).guesses[-1])
    return BookMove(guess, is_proven, Strategy(book.rules, node, tuple(turns)))
