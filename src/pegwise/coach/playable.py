"""The positions that the coach can advise on."""

from pegwise.core.codes import Code
from pegwise.core.cures import COMMAND, Cure
from pegwise.core.errors import ImpossibleGameError
from pegwise.engine.listing import require_listable
from pegwise.position import Position


def playable(position: Position, secret: Code | None = None) -> Position:
    """The position as a game that goes on, among the other words if no listed secret is left.

    `secret` is one that the game names. Raises an error if the game is impossible or too large.
    """
    require_listable(position.rules, Cure("{} can still give a code that fits.", "check", COMMAND))
    position = position.going_on().in_play(secret)
    if not position.count:
        raise ImpossibleGameError("No secret agrees with every reply; check says which is wrong.")
    return position
