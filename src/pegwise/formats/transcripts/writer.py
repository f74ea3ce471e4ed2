"""A game as text that reads back."""

from pegwise.core.rules import feedback_of
from pegwise.core.transcript import Transcript, clues_of


def written_turns(game: Transcript) -> list[tuple[str, str]]:
    write, turns = feedback_of(game.rules).write, zip(game.turns, clues_of(game), strict=True)
    return [(turn.guess, write(reply)) for turn, (_, reply) in turns]


def turns_in_line(game: Transcript) -> str:
    return "; ".join(f"{guess} {as_typed(reply)}" for guess, reply in written_turns(game))


def as_typed(reply: str) -> str:
    return reply.replace(",", " ")
