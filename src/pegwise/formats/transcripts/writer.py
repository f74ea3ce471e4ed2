"""A game as text that reads back."""

from pegwise.records.transcript import Transcript, turns_as_text


def turns_in_line(game: Transcript) -> str:
    return "; ".join(f"{guess} {as_typed(reply)}" for guess, reply in turns_as_text(game))


def as_typed(reply: str) -> str:
    return reply.replace(",", " ")
