"""Feedback: the rule by which the code maker answers a guess.

This is the interface. The rules themselves are in `feedback_rules.py`. Other code never asks which
rule it has: it calls these methods, and at most looks at what the rule `tells`.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import Generic, Literal, NamedTuple, TypeVar

from pegwise.core.codes import Code

BlacksAndWhites = tuple[int, int | None]
"""A Reply, or one that a player told with its whites unknown."""

AnyReply = BlacksAndWhites | int | str
"""A reply under some rule: blacks and whites, a count, or marks such as "GY-Y".

Other code may compare, hash and sort replies. Only the rule looks inside one.
"""

OwnReply = TypeVar("OwnReply", bound=AnyReply)
Symbols = Sequence[Hashable]

Told = Literal["black", "white", "shared", "marks"]
"""A thing that replies may tell. "shared" counts blacks and whites together."""

RIGHT, ELSEWHERE, ABSENT = "GY-"  # the marks that a peg can earn

EVERY_BIT = 2**64 - 1


class Encoded(NamedTuple):
    """A told reply for the engine: an earned reply fits if its number has these bits."""

    number: int
    mask: int = EVERY_BIT


NO_SECRET_FITS = Encoded(number=1, mask=0)


class Count(NamedTuple):
    """How many of these pegs of a guess are right, shared one for one, or present at all."""

    kind: Literal["right", "shared", "present"]
    pegs: Sequence[int]
    value: int


class FeedbackRule(ABC, Generic[OwnReply]):
    """A rule that scores a guess against a secret, and reads and writes its replies.

    A win is guessing the secret. Most rules show it in the reply, but see `hides_win`.
    """

    name: str
    """For users, and for the rule's twin in native/feedback/feedback.cpp."""
    summary: str
    """A clause for the description of the rules."""
    label = ""
    """What a reply tells, in a menu of the rules. Without one, the summary stands there."""
    manual: str
    """How a player scores a guess."""
    how_to_type = ""
    """How a player types a reply, unless the manual shows that."""
    tells: tuple[Told, ...] = ()
    """The shape of a reply. Front ends draw and ask for these parts; with none, its text."""
    hides_win = False
    """Whether a wrong guess can earn the same reply as the secret itself."""
    follows_from_counts = False
    """Whether blacks and whites decide the reply. If so, `of_counts` is a quicker `score`."""
    slip: "FeedbackRule[OwnReply] | None" = None
    """The rule as players often misapply it, which the referee looks for."""

    def __init__(self) -> None:
        self.tells_blacks = "black" in self.tells
        self.tells_whites = "white" in self.tells
        self.tells_marks = "marks" in self.tells

    # Every rule defines these five.

    @abstractmethod
    def score(self, secret: Symbols, guess: Symbols) -> OwnReply:
        """The reply that the guess earns."""

    @abstractmethod
    def read(self, text: str, pegs: int) -> OwnReply | None:
        """The reply that `write` gives this text for, or None."""

    @abstractmethod
    def encode(self, reply: OwnReply) -> Encoded:
        """The engine's number for a told reply."""

    @abstractmethod
    def decode(self, number: int, pegs: int) -> OwnReply:
        """The reply that has this number in the engine."""

    @abstractmethod
    def implies(self, guess: Code, reply: OwnReply) -> list[Count]:
        """All that the reply says about the secret, for the constraint solver and for reasoning."""

    # The rest may be left as it is.

    def write(self, reply: OwnReply) -> str:
        """The reply as files and JSON have it."""
        return str(reply)

    def in_words(self, reply: OwnReply) -> str:
        """The reply for people to read."""
        return self.write(reply)

    def in_brief(self, reply: OwnReply) -> str:
        """The reply as a short label, on a board or in a drawing."""
        return self.write(reply)

    def counters(self, reply: OwnReply) -> dict[Told, int | None]:
        """Each count that the reply tells, in the order of `tells`. None where it is unknown."""
        return {}

    def marks(self, reply: OwnReply) -> str:
        """A mark for each peg, or nothing if the rule tells no marks."""
        return ""

    def numbers(self, reply: OwnReply) -> Sequence[int]:
        """An earned reply as small numbers, always as many, for a program that learns to play."""
        return [count or 0 for count in self.counters(reply).values()] or [
            self.encode(reply).number
        ]

    def fits(self, earned: OwnReply, told: OwnReply) -> bool:
        """Whether a secret that earns one reply agrees with the other, which may tell less."""
        return earned == told

    def as_told(self, earned: OwnReply, told: OwnReply) -> OwnReply:
        """The earned reply, less whatever the told one leaves unknown."""
        return earned

    def of_counts(self, black: int, shared: int) -> OwnReply:
        """The reply for so many blacks, and blacks and whites together."""
        raise NotImplementedError(f"{self.name} does not follow from counts.")

    def of_pair(self, black: int, white: int | None) -> OwnReply | None:
        """The reply that was told as blacks and whites, or None if the rule has no such reply."""
        return None

    def shows_win(self, reply: OwnReply, pegs: int) -> bool:
        """Whether the reply says that the guess is the secret."""
        return not self.hides_win and reply == self.full_reply(pegs)

    # These follow from the others.

    def full_reply(self, pegs: int) -> OwnReply:
        """What the secret itself earns."""
        return self.score(range(pegs), range(pegs))

    def read_own(self, text: str, pegs: int) -> OwnReply:
        """The reply in a text that `write` gave, as in a result."""
        reply = self.read(text, pegs)
        assert reply is not None
        return reply

    def pair(self, reply: OwnReply) -> tuple[int | None, int | None]:
        """The reply's blacks and whites. Each is None if it is not told."""
        counters = self.counters(reply)
        return counters.get("black"), counters.get("white")


Feedback = FeedbackRule[AnyReply]
"""Some rule. A reply is only ever handed back to the rule that made it."""
