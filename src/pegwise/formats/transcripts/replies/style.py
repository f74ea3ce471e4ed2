"""What the user and the rules say about the replies."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, get_args

from pegwise.core.arguments import require_choice
from pegwise.core.cures import Cure
from pegwise.core.errors import OptionError
from pegwise.core.feedback import Feedback
from pegwise.core.feedback_rules import FEEDBACKS, USUAL_FEEDBACK
from pegwise.core.quoting import quoted
from pegwise.formats.transcripts.replies.named_feedback import BLACKS_FEEDBACK

ReplyOrder = Literal["black-white", "white-black", "black-total", "total-black", "black"]
REPLY_ORDERS = get_args(ReplyOrder)
USUAL_ORDER: ReplyOrder = "black-white"


class Style(NamedTuple):
    """What to expect of the replies in a text."""

    order: ReplyOrder | None = USUAL_ORDER  # of two bare numbers; None if a reply is not two
    marks: tuple[str, str] | None = None  # the user's own, for exact and for near
    feedback: Feedback = USUAL_FEEDBACK  # the rule that they are read by
    allows_whites: bool = True  # the game's rule has them, even if only blacks are expected

    @classmethod
    def of(cls, reply: ReplyOrder | None, marks: str | Sequence[str] | None) -> "Style":
        """The style for the options `reply` and `marks`, before the rules are known."""
        require_choice("The reply order", reply or USUAL_ORDER, REPLY_ORDERS)
        own = None if marks is None else _two_marks(marks)
        if reply == BLACKS_FEEDBACK.name:
            return cls(None, own, BLACKS_FEEDBACK)
        return cls(reply or USUAL_ORDER, own)

    def under(self, feedback: str | None) -> "Style":
        """The style in a game with the feedback of this name."""
        rule = FEEDBACKS[feedback or USUAL_FEEDBACK.name]
        if rule.tells == USUAL_FEEDBACK.tells:
            is_unchanged = rule is self.feedback or self.is_blacks_only
            return self if is_unchanged else self._replace(feedback=rule)
        if self.option not in (USUAL_ORDER, rule.name):
            raise OptionError(
                f"Replies cannot be read as {self.option} where the rules have {rule.summary}.",
                Cure("Leave out {}.", "reply"),
            )
        return Style(None, self.marks, rule, allows_whites=False)

    @property
    def option(self) -> str:
        """The value of the option `reply` that it was made from."""
        return self.order or self.feedback.name

    @property
    def is_blacks_only(self) -> bool:
        """Whether a bare number is the blacks, and whites that go unsaid are unknown."""
        return self.feedback.tells == BLACKS_FEEDBACK.tells

    @property
    def has_blacks_last(self) -> bool:
        """Whether the second of two bare numbers is the blacks."""
        return self.order in ("white-black", "total-black")

    @property
    def has_a_total(self) -> bool:
        """Whether one of two bare numbers counts blacks and whites together."""
        return self.order in ("black-total", "total-black")


def _two_marks(marks: str | Sequence[str]) -> tuple[str, str]:
    words = marks.split(",") if isinstance(marks, str) else marks
    words = list(words) if isinstance(words, Iterable) else []
    folded = [str(word).strip().casefold().replace("\ufe0f", "") for word in words]
    if len(folded) != 2 or not all(folded) or folded[0] == folded[1]:
        raise OptionError(f"The marks must be two different ones, as in X,O, not {quoted(marks)}.")
    return folded[0], folded[1]
