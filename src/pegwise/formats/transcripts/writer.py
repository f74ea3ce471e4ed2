"""A game as text that reads back."""

from pegwise.core.rules import feedback_of
from pegwise.core.transcript import Transcript, clues_of


def turns_in_line(game: Transcript) -> str:
    write, turns = feedback_of(game.rules).write, zip(game.turns, clues_of(game), strict=True)
    return "; ".join(f"{turn.guess} {as_typed(write(reply))}" for turn, (_, reply) in turns)


def as_typed(reply: str) -> str:
    return reply.replace(",", " ")
