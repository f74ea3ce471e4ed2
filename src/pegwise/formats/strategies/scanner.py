"""A cursor in a text, for the formats that have brackets."""

import re
from typing import NoReturn

from pegwise.core.quoting import quoted
from pegwise.formats.strategies.plain_text import fault_at


class Scanner:
    """Takes pieces from the front of a text, and passes over the blanks after each.

    `token` matches as much of the rest as an error should show.
    """

    def __init__(self, text: str, token: re.Pattern[str]) -> None:
        self.text, self._token = text.rstrip(), token
        self._move_to(0)

    def take(self, pattern: re.Pattern[str]) -> str:
        """The next piece if the pattern matches it, and else nothing."""
        if not (match := pattern.match(self.text, self.at)):
            return ""
        self._move_to(match.end())
        return match[0]

    def skip(self, sign: str) -> bool:
        """Take this character if it is next, and say whether it was."""
        found = self.text.startswith(sign, self.at)
        if found:
            self._move_to(self.at + 1)
        return found

    def expect(self, sign: str) -> None:
        """Take this character, which must be next."""
        if not self.skip(sign):
            self.fail_for_lack_of(quoted(sign))

    def fail_for_lack_of(self, wanted: str, at: int | None = None) -> NoReturn:
        """Raise the error that says what should stand here, or at an earlier place."""
        at = self.at if at is None else at
        token = self._token.match(self.text, at)
        found = f"not {quoted(token[0])}" if token else "but the text is cut short"
        self.fail(f"Expected {wanted}, {found}.", at)

    def fail(self, cause: str, at: int) -> NoReturn:
        """Raise a StrategyError that names the line and the column."""
        raise fault_at(self.text, at, cause)

    def _move_to(self, at: int) -> None:
        """Go to this index, or to the end of the blanks there."""
        while self.text[at : at + 1].isspace():
            at += 1
        self.at = at
