"""Repairs as users see them: a turn, and the reply that it would need."""

from typing import NamedTuple

from pegwise.core.feedback import AnyReply, Feedback
from pegwise.core.feedback_rules import BLACK, BLACK_WHITE


class Repair(NamedTuple):
    """The game would be possible if this turn had this reply."""

    turn: int
    black: int
    white: int | None

    @property
    def reply(self) -> str:
        return BLACK_WHITE.write((self.black, self.white))


class BlackRepair(Repair):
    """A repair under feedback that tells only blacks."""

    __slots__ = ()

    @property
    def reply(self) -> str:
        return BLACK.write(self.black)

    def __repr__(self) -> str:
        return repr(Repair(*self))


class TextRepair(NamedTuple):
    """A repair under feedback that tells no blacks."""

    turn: int
    reply: str


def repair_of(turn: int, reply: AnyReply, feedback: Feedback) -> Repair | TextRepair:
    """The repair that gives a turn, counted from 1, this reply."""
    black, white = feedback.pair(reply)
    if black is None:
        return TextRepair(turn, feedback.write(reply))
    return Repair(turn, black, white) if feedback.tells_whites else BlackRepair(turn, black, white)
