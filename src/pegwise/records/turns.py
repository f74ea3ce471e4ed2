"""Turns as users give them and see them. Inside the package a turn is a Clue."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from pegwise.core.arguments import is_whole
from pegwise.core.codes import Code
from pegwise.core.errors import CodeError, LimitError, TranscriptError, located
from pegwise.core.feedback import AnyReply, Feedback
from pegwise.core.feedback_rules import BLACK, BLACK_WHITE
from pegwise.core.quoting import quoted
from pegwise.core.rules import Rules, feedback_of, sample_reply, spelling

MAX_TURNS = 1_000
_MOST_MARKS = 10**9


class Turn(NamedTuple):
    """A guess with its reply. `white` is None where it is unknown, or is never told."""

    guess: str
    black: int
    white: int | None

    @property
    def reply(self) -> str:
        return BLACK_WHITE.write((self.black, self.white))


class BlackTurn(Turn):
    """A turn under feedback that tells only blacks."""

    __slots__ = ()

    @property
    def reply(self) -> str:
        return BLACK.write(self.black)

    def __repr__(self) -> str:
        return repr(Turn(*self))


class TextTurn(NamedTuple):
    """A turn under feedback that tells no blacks."""

    guess: str
    reply: str

    @property
    def black(self) -> None:
        return None

    @property
    def white(self) -> None:
        return None


AnyTurn = Turn | TextTurn


def turn_of(guess: str, reply: AnyReply, feedback: Feedback) -> AnyTurn:
    """The turn as users see it."""
    black, white = feedback.pair(reply)
    if black is None:
        return TextTurn(guess, feedback.write(reply))
    return Turn(guess, black, white) if feedback.tells_whites else BlackTurn(guess, black, white)


def too_many_turns() -> LimitError:
    """The error for a game of over MAX_TURNS."""
    return LimitError(f"A transcript may have {MAX_TURNS:,} turns at most. Give one game only.")


def read_turns(rules: Rules, turns: Iterable[Any], first: int = 1) -> list[tuple[Code, AnyReply]]:
    """The guess and the reply of each turn that a caller gives, from the turn numbered `first`."""
    if isinstance(turns, str) or not isinstance(turns, Iterable):
        raise TranscriptError(
            f"The turns must be a list, not {quoted(turns)}. parse_transcript reads text."
        )
    read = []
    for number, turn in enumerate(turns, first):
        if number > MAX_TURNS:
            raise too_many_turns()
        reply = _reply_in(turn, rules, number)
        try:
            read.append((spelling(rules).read(turn[0]), reply))
        except CodeError as error:
            raise located(error, f"Turn {number}") from None
    return read


def _reply_in(turn: object, rules: Rules, number: int) -> AnyReply:
    """The reply in (guess, reply), (guess, (black, white)) or (guess, black, white)."""
    feedback = feedback_of(rules)
    told = turn[1:] if isinstance(turn, tuple | list) else ()
    if len(told) == 1 and (isinstance(told[0], tuple | list) or getattr(told[0], "ndim", 0) == 1):
        told = told[0]
    reply = None
    if len(told) == 1 and (isinstance(told[0], str) or is_whole(told[0])):
        is_short = isinstance(told[0], str) or told[0] <= _MOST_MARKS
        reply = feedback.read(str(told[0]), rules.pegs) if is_short else None
    elif len(told) == 2 and feedback.tells_blacks:
        reply = feedback.of_pair(*_checked_pair(turn, told[0], told[1], number))
    if reply is None:
        forms = "blacks and whites, or a guess " if feedback.tells_whites else ""
        raise TranscriptError(
            f"Turn {number} must be a guess, {forms}and a reply like {sample_reply(rules)}: "
            f"{quoted(turn)}."
        )
    return reply


def _checked_pair(turn: object, black: Any, white: Any, number: int) -> tuple[int, int | None]:
    # A total that is less than its blacks makes negative whites: a wrong reply, not bad input.
    if not is_whole(black) or not (white is None or is_whole(white, -int(black))):
        raise TranscriptError(f"Turn {number} needs whole numbers as its reply: {quoted(turn)}.")
    if max(black, white or 0) > _MOST_MARKS:
        raise TranscriptError(f"Turn {number} has a reply of over {_MOST_MARKS:,} marks.")
    return int(black), None if white is None else int(white)
