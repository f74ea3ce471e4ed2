"""A reply as it is written, before the other turns and the rules have had their say."""

from typing import Literal, NamedTuple

from pegwise.core.feedback import AnyReply, BlacksAndWhites, Feedback

Lookalike = Literal["blacks", "row", "gap"] | None
"""What else a reply could be: blacks alone, a mark for each peg, or a gap where one is missing."""


class Doubt(NamedTuple):
    """A word with several senses, and the reply under each that this turn allows."""

    word: str
    senses: tuple[tuple[str, BlacksAndWhites], ...]
    usual: str = ""  # the sense to take if no turn shows which
    text: str = ""  # the word as it is written
    names: str = ""  # the two marks that would make it a half


LONE_ZERO = Doubt("0", ())  # it may have lost its second number


class WrittenReply(NamedTuple):
    """A reply, and how it was written."""

    value: AnyReply  # blacks and whites if blacks are told, and else the rule's own reply
    notation: str
    is_whole: bool = True  # nothing more could belong to it
    doubt: Doubt | None = None
    looks_like: Lookalike = None

    @property
    def pair(self) -> BlacksAndWhites:
        """Its blacks and whites, where those are what is read."""
        assert isinstance(self.value, tuple)
        return self.value

    @property
    def is_sure(self) -> bool:
        """Whether it can mean only one thing."""
        return not self.doubt or len(self.doubt.senses) == 1

    def under(self, feedback: Feedback) -> AnyReply | None:
        """The rule's own reply, or None if this tells more than the rule does."""
        if isinstance(self.value, tuple) and feedback.tells_blacks:
            return feedback.of_pair(*self.value)
        return self.value
