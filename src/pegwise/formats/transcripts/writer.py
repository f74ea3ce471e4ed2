"""A game as text that reads back."""

from pegwise.records.transcript import Transcript, turns_as_text


def turns_in_line(game: Transcript) -> str:
    """The turns on one line, such as "1122 1 0; 1345 4 0"."""
    return "; ".join(f"{guess} {as_typed(reply)}" for guess, reply in turns_as_text(game))


def as_typed(reply: str) -> str:
    """A written reply as a player would type it: "1 2" for "1,2"."""
    return reply.replace(",", " ")
