"""A reply as it is written, and what the other turns settle about it."""

from typing import NamedTuple

from pegwise.core.feedback import AnyReply, Feedback

Pair = tuple[int, int | None]


class Doubt(NamedTuple):
    """A word with several senses, and the reply under each that this turn allows."""

    word: str
    senses: tuple[tuple[str, Pair], ...]
    usual: str = ""  # the sense to take if no turn settles it
    text: str = ""  # the word as it is written
    names: str = ""  # the two marks that would make it a half


LONE_ZERO = Doubt("0", ())  # it may have lost its second number


class Said(NamedTuple):
    reply: AnyReply  # a Pair wherever blacks are told
    notation: str
    is_whole: bool = True  # nothing more could belong to it
    doubt: Doubt | None = None
    looks_like: str = ""  # another feedback rule that it would fit, or a "gap" where one is missing

    @property
    def pair(self) -> Pair:
        """Its blacks and whites, under feedback that tells blacks."""
        assert isinstance(self.reply, tuple)
        return self.reply

    def under(self, feedback: Feedback) -> AnyReply | None:
        """The rule's own reply, or None if this tells more than the rule does."""
        return feedback.of_pair(*self.pair) if feedback.tells_blacks else self.reply
