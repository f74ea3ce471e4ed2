"""What the user has said about the replies."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from pegwise.core.arguments import require_choice
from pegwise.core.cures import Cure
from pegwise.core.errors import OptionError
from pegwise.core.feedback import Feedback
from pegwise.core.feedback_rules import FEEDBACKS, USUAL_FEEDBACK
from pegwise.core.quoting import quoted

ReplyOrder = Literal["black-white", "white-black", "black-total", "total-black", "black"]
REPLY_ORDERS = ("black-white", "white-black", "black-total", "total-black", "black")


class Style(NamedTuple):
    order: ReplyOrder = "black-white"
    marks: tuple[str, str] | None = None
    feedback: Feedback = USUAL_FEEDBACK

    @classmethod
    def of(cls, order: ReplyOrder | None, marks: str | Sequence[str] | None) -> "Style":
        require_choice("The reply order", order or "black-white", REPLY_ORDERS)
        if marks is None:
            return cls(order or "black-white")
        words = marks.split(",") if isinstance(marks, str) else marks
        words = list(words) if isinstance(words, Iterable) else []
        folded = [str(word).strip().casefold().replace("\ufe0f", "") for word in words]
        if len(folded) != 2 or not all(folded) or folded[0] == folded[1]:
            raise OptionError(
                f"The marks must be two different ones, as in X,O, not {quoted(marks)}."
            )
        return cls(order or "black-white", (folded[0], folded[1]))

    def under(self, feedback: str | None) -> "Style":
        rule = FEEDBACKS[feedback or USUAL_FEEDBACK.name]
        if rule.tells_whites:
            return self._replace(feedback=rule)
        if self.order not in ("black-white", rule.name):
            raise OptionError(
                f"Replies cannot be read as {self.order} where the rules have {rule.summary}.",
                Cure("Leave out {}.", "reply"),
            )
        return self._replace(order="black" if rule.tells_blacks else self.order, feedback=rule)
