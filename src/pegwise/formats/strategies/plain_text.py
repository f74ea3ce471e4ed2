"""What the formats that people type have in common."""

import re

from pegwise.core.rules import Rules, has_lists, spelling
from pegwise.formats.markdown import BARE_FENCE

_COMMENT = re.compile(r"#.*")

_WRAPPING = re.compile(
    rf'^[ \t]*{BARE_FENCE}[ \t]*$|\A// .*|\A"?sep=[,;\t]"?[,;\t]*$', re.MULTILINE
)


def unwrapped(text: str) -> str:
    """The text less a Markdown fence, and a first line such as `// exported` or `sep=;`."""
    return _WRAPPING.sub("", text)


def without_signs(text: str, signs: str, rules: Rules) -> str:
    """The text with blanks for those of the signs that are in no symbol."""
    for sign in signs:
        if not has_symbol_with(sign, rules):
            text = text.replace(sign, " ")
    return text


def has_symbol_with(signs: str, rules: Rules) -> bool:
    return not set(signs).isdisjoint("".join(spelling(rules).symbols))


def is_word_game(rules: Rules) -> bool:
    """Whether its codes are listed words, which are published in lower case."""
    symbols = spelling(rules).symbols
    return has_lists(rules) and all(len(s.lower()) == 1 and s.isalpha() for s in symbols)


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
