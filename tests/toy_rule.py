"""A fifth feedback rule, which no code of the package knows. It is a model for adding one.

A reply such as `r1p3` says that one peg of the guess is right, and that three have a symbol that is
present in the secret, however often. The rule declares no shape, so front ends see only its text.

In a test, use `with toy_rule.registered():` and `Rules(..., feedback=toy_rule.NAME)`. The command
line lists its choices when it is imported, so run `toy_rule.COMMAND` in place of `pegwise`.
"""

import re
import sys
from unittest import mock

from pegwise.core.feedback import NO_SECRET_FITS, Count, Encoded, FeedbackRule
from pegwise.core.feedback_rules import FEEDBACKS

# The engine has this rule for the referee, so the tests need no build of their own.
NAME = "whites-per-guess-peg"
COMMAND = [sys.executable, __file__]


class RightAndPresent(FeedbackRule[str]):
    name = NAME
    summary = "right and present pegs"
    manual = "In r1p3, one peg is right, and three have a symbol that is present in the secret."

    def score(self, secret, guess):
        right = sum(own == played for own, played in zip(secret, guess, strict=True))
        return f"r{right}p{sum(played in secret for played in guess)}"

    def read(self, text, pegs):
        match = re.fullmatch(r"r(\d{1,2})p(\d{1,2})", text.strip().lower())
        return f"r{int(match[1])}p{int(match[2])}" if match else None

    def encode(self, reply):
        right, present = self.numbers(reply)
        return Encoded(right << 8 | present - right) if right <= present else NO_SECRET_FITS

    def decode(self, number, pegs):
        right, others = divmod(number, 256)
        return f"r{right}p{right + others}"

    def implies(self, guess, reply):
        right, present = self.numbers(reply)
        pegs = range(len(guess))
        return [Count("right", pegs, right), Count("present", pegs, present)]

    def numbers(self, reply):
        return [int(number) for number in reply[1:].split("p")]


RULE = RightAndPresent()


def registered():
    """A context in which users can choose the rule."""
    return mock.patch.dict(FEEDBACKS, {NAME: RULE})


if __name__ == "__main__":
    FEEDBACKS[NAME] = RULE
    from pegwise.__main__ import main

    main()
