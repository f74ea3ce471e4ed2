"""What the formats that people type have in common."""

import re

from pegwise.core.cures import Cure
from pegwise.core.errors import StrategyError
from pegwise.core.rules import Rules, has_lists, spelling
from pegwise.formats.markdown import BARE_FENCE

GIVE_EARLIER_TURNS = Cure(
    "If the strategy starts mid-game, give the turns before it with {}.", "after"
)

_COMMENT = re.compile(r"#.*")
_FLOAT = re.compile(r"[0-9]{1,15}[.,]00?|[0-9]([.,][0-9]+)?E\+0[0-9]", re.IGNORECASE)
_THOUSANDS = re.compile(r"[0-9]{1,3}([.,][0-9]{3})+")
_WRAPPING = re.compile(
    rf'^[ \t]*{BARE_FENCE}[ \t]*$|\A// .*|\A"?sep=[,;\t]"?[,;\t]*$', re.MULTILINE
)


def without_wrapping(text: str) -> str:
    """The text less a Markdown fence, and a first line such as `// exported` or `sep=;`."""
    return _WRAPPING.sub("", text)


def without_signs(text: str, signs: str, rules: Rules) -> str:
    """The text with blanks for those of the signs that are in no symbol."""
    for sign in signs:
        if not has_symbol_with(sign, rules):
            text = text.replace(sign, " ")
    return text


def has_symbol_with(signs: str, rules: Rules) -> bool:
    """Whether some symbol of the rules contains one of these characters."""
    return not set(signs).isdisjoint("".join(spelling(rules).symbols))


def is_word_game(rules: Rules) -> bool:
    """Whether its codes are listed words, which are published in lower case."""
    symbols = spelling(rules).symbols
    return has_lists(rules) and all(len(s.lower()) == 1 and s.isalpha() for s in symbols)


def without_comments(text: str) -> str:
    """The text less whatever follows a #. The rest keeps its lines and columns."""
    return _COMMENT.sub("", text)


def bare_text(text: str, rules: Rules) -> str:
    """The text less its comments, and the quotes that a spreadsheet puts around some cells."""
    return without_comments(without_signs(text, '"', rules))


def place_in(text: str, at: int) -> str:
    """The line and the column of an index in the text, to start a message."""
    line, column = text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
    return f"Line {line}, column {column}"


def as_one_word(guess: str, rules: Rules) -> str:
    """The guess with no spaces: symbols that are words are joined by commas."""
    speller = spelling(rules)
    return speller.write(speller.read(guess)).replace(" ", ",")


def restored_number(cell: str, width: int) -> str:
    """A number as it was before a spreadsheet or a data frame had it: 0123 for 123.0."""
    if _THOUSANDS.fullmatch(cell):
        cell = cell.replace(",", "").replace(".", "")
    elif _FLOAT.fullmatch(cell) and (number := float(cell.replace(",", "."))).is_integer():
        cell = f"{number:.0f}"
    return cell.zfill(width) if cell.isdigit() else cell


def fault_at(text: str, at: int, cause: str, *cures: Cure) -> StrategyError:
    """The error for a fault at this index of the text."""
    return StrategyError(f"{place_in(text, at)}: {cause}", *cures)


def cannot_hold(format: str, limit: str) -> StrategyError:
    """The error for a strategy past a format's limit, such as "holds 9 pegs at most"."""
    return StrategyError(f"The {format} format {limit}. Use json or outline.")
