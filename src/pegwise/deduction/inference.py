"""A rule of inference, and what it finds."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pegwise.deduction.knowledge import Claims, Grid, Known
from pegwise.deduction.voice import Voice


class Inference(NamedTuple):
    """New facts, or with none, a contradiction. It is put into words only if it is shown."""

    rule: str
    turns: tuple[int, ...]
    tell: Callable[[Voice], str]
    yes: Claims = 0
    no: Claims = 0
    # Facts that may go unsaid if nothing needs them. Its `tell` must then take them from the voice.
    extras: Sequence[Claims] = ()
    case: Sequence["Move"] = ()  # from the opposite of its fact to a contradiction

    @property
    def is_contradiction(self) -> bool:
        """Whether it shows that no secret fits."""
        return not self.yes | self.no


InferenceRule = Callable[[Known], Inference | None]
"""It finds something new from what is known, or else returns None."""


class Move(NamedTuple):
    """A rule, applied. After a contradiction nothing is known."""

    rule: InferenceRule
    before: Known
    inference: Inference
    after: Known | None


def move_by(grid: Grid, rule: InferenceRule, known: Known, inference: Inference) -> Move:
    """The move that adds the rule's inference to what is known."""
    after = grid.learn(known, inference.yes, inference.no)
    is_end = after.yes & after.no or inference.is_contradiction
    return Move(rule, known, inference, None if is_end else after)
