"""What the formats that people type have in common."""

import re

from pegwise.core.rules import Rules, spelling

_COMMENT = re.compile(r"#.*")


def without_comments(text: str) -> str:
    """The rest keeps its lines and columns."""
    return _COMMENT.sub("", text)


def place_in(text: str, at: int) -> str:
    line, column = text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
    return f"Line {line}, column {column}"


def as_one_word(guess: str, rules: Rules) -> str:
    """Symbols that are words are joined by commas."""
    speller = spelling(rules)
    return speller.write(speller.read(guess)).replace(" ", ",")
