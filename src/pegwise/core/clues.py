"""A clue: one turn of a game, as the package holds it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from pegwise.core.codes import Code
from pegwise.core.feedback import AnyReply, Feedback


class Clue(NamedTuple):
    """A guess, its reply, and whether it won.

    `won` is None only for a game's last clue, if its reply might hide a win and nobody has said.
    """

    guess: Code
    reply: AnyReply
    won: bool | None = False


def clue_of(feedback: Feedback, guess: Code, reply: AnyReply, won: bool | None = None) -> Clue:
    """The clue for a told reply. `won` counts only where the reply cannot show a win."""
    if won is None or not feedback.hides_win:
        won = _is_a_win(feedback, reply, len(guess))
    return Clue(guess, reply, won)


@lru_cache(maxsize=1024)  # a log has the same few replies over and over
def _is_a_win(feedback: Feedback, reply: AnyReply, pegs: int) -> bool | None:
    """Whether the reply is that of a win, or None if it may hide one."""
    if feedback.hides_win and reply == feedback.full_reply(pegs):
        return None
    return feedback.shows_win(reply, pegs)


def earned_clue(feedback: Feedback, secret: Code, guess: Code) -> Clue:
    """The clue that the guess earns against this secret."""
    return Clue(guess, feedback.score(secret, guess), guess == secret)


def clues_in_order(feedback: Feedback, turns: Iterable[tuple[Code, AnyReply]]) -> tuple[Clue, ...]:
    """The clues of one game's turns. The game went on after each but the last."""
    clues = [clue_of(feedback, guess, reply) for guess, reply in turns]
    if feedback.hides_win:
        clues[:-1] = [clue._replace(won=False) for clue in clues[:-1]]
    return tuple(clues)


def ending(feedback: Feedback, clues: Sequence[Clue], *, won: bool | None) -> tuple[Clue, ...]:
    """The clues, with word of whether the last one won. That counts as in `clue_of`."""
    if not (clues and feedback.hides_win):
        return tuple(clues)
    return *clues[:-1], clue_of(feedback, clues[-1].guess, clues[-1].reply, won)


def followed_by(feedback: Feedback, clues: Sequence[Clue], clue: Clue) -> tuple[Clue, ...]:
    """The clues and one more, which shows that the one before it did not win."""
    return *ending(feedback, clues, won=False), clue


def agrees(feedback: Feedback, secret: Code, clue: Clue) -> bool:
    """Whether the secret earns the clue's reply."""
    return feedback.fits(feedback.score(secret, clue.guess), clue.reply)
