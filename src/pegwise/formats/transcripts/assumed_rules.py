"""Which rules a transcript is played under, from the options and its own codes."""

import string
from collections.abc import Sequence
from functools import lru_cache

from pegwise.core.codes import split_code
from pegwise.core.errors import quoted
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Rules
from pegwise.core.symbols import numbered_symbols
from pegwise.formats.transcripts.entries import Entry
from pegwise.formats.transcripts.lines import Shape

_DIGITS, _LETTERS = frozenset(string.digits), frozenset(string.ascii_letters)
_EIGHT_COLORS = frozenset("ABCDEFGHabcdefgh")


@lru_cache(maxsize=64)
def known_in(given: Rules | RuleChoices) -> tuple[int | None, Shape]:
    """The peg count and the look of a guess, as far as they are given."""
    if isinstance(given, Rules):
        return given.pegs, Shape(given.pegs, given.symbols, given.blank)
    preset = Rules.preset(given.game) if given.game else None
    pegs = given.pegs if given.pegs is not None else preset.pegs if preset else None
    symbols = given.chosen_symbols() or (preset.symbols if preset else None)
    # Bad options are better reported before bad lines.
    RuleChoices(pegs=pegs, blank=given.blank).applied_to(Rules(1, symbols or ["unknown"]))
    if given.symbols is None and given.colors is not None and given.colors <= 26:
        symbols = None  # they may turn out to be letters
    return pegs, Shape(pegs or 1, symbols, given.blank)


def rules_for(given: Rules | RuleChoices, entries: Sequence[Entry]) -> tuple[Rules, bool]:
    """The rules, and whether the codes had a say in them."""
    if isinstance(given, Rules):
        return given, False
    seen = set("".join([entry.code for entry in entries])) - {" ", ","}
    seen -= set((given.blank or "").lower() + (given.blank or "").upper())
    letters = bool(seen) and seen <= _LETTERS
    if given.game:
        return _applied(given, given.game, letters), False
    first = entries[0]
    symbols = given.chosen_symbols(letters=letters)
    is_one_word = symbols and first.code.casefold() in map(str.casefold, symbols)
    pegs = given.pegs or (1 if is_one_word else len(split_code(first.code)))
    if not pegs:
        raise first.place.error("Its guess is empty.")
    if symbols is None:
        for entry in entries if any(" " in e.code or "," in e.code for e in entries) else ():
            if any(len(symbol) > 1 for symbol in split_code(entry.code)):
                raise entry.place.error("Its symbols are words. List them with --symbols.")
        if not letters and not seen <= _DIGITS:
            kind = _DIGITS if first.code[0] in _DIGITS else _LETTERS
            odd = next(entry for entry in entries if set(entry.code) & seen - kind)
            raise odd.place.error(
                f"The codes are neither all digits nor all letters, as {quoted(odd.code)} shows. "
                "List the symbols with --symbols."
            )
    if pegs == 4 and letters and seen <= _EIGHT_COLORS and given.symbols is None:
        return _applied(given, "eight-colors", letters), True
    return _applied(given, (pegs, 26 if letters else 10), letters), True


@lru_cache(maxsize=64)
def _applied(given: RuleChoices, start: str | tuple[int, int], letters: bool) -> Rules:
    base = start if isinstance(start, str) else Rules(start[0], numbered_symbols(start[1]))
    return given.applied_to(base, letters=letters)
