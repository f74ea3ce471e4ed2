"""Which rules a transcript is played under, from the options and its own codes."""

import string
from collections.abc import Sequence
from functools import lru_cache

from pegwise.core.codes import split_code
from pegwise.core.errors import Cure, TranscriptError, quoted
from pegwise.core.presets import PRESETS
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Rules
from pegwise.core.symbols import numbered_symbols, read_symbols
from pegwise.formats.transcripts.entries import Entry
from pegwise.formats.transcripts.lines import Shape

ASSUMED_RULES = "The rules are assumed from the codes. If yours differ, name a game or give them."

_DIGITS, _LETTERS = frozenset(string.digits), frozenset(string.ascii_letters)
_EIGHT_COLORS = frozenset("ABCDEFGHabcdefgh")


@lru_cache(maxsize=64)
def known_in(given: Rules | RuleChoices) -> tuple[int | None, Shape]:
    """The peg count and the look of a guess, as far as they are given."""
    if isinstance(given, Rules):
        return given.pegs, Shape(given.pegs, given.symbols, given.blank)
    pegs, symbols = given.pegs, given.chosen_symbols()
    if given.game:
        preset = PRESETS[given.game]
        pegs = preset["pegs"] if pegs is None else pegs
        symbols = symbols or read_symbols(preset["symbols"])
    elif given.lists:
        pegs, own = given.shape_of_lists
        # A guess may hold a letter or a digit that a short list lacks.
        symbols = symbols or (None if all(map(str.isalnum, own)) else own)
    # Bad options are better reported before bad lines.
    Rules(1 if pegs is None else pegs, symbols or ["unknown"], blank=given.blank)
    if given.symbols is None and given.colors is not None and given.colors <= 26:
        symbols = None  # they may turn out to be letters
    return pegs, Shape(pegs or 1, symbols, given.blank)


def rules_for(given: Rules | RuleChoices, entries: Sequence[Entry]) -> tuple[Rules, list[str]]:
    """The rules, and notes on how they came about."""
    if isinstance(given, Rules):
        return given, []
    if given.game and given.colors is None:  # only a count of colours depends on the codes
        return given.applied_to(given.game)
    seen = set("".join([entry.code for entry in entries])) - {" ", ","}
    seen -= set((given.blank or "").lower() + (given.blank or "").upper())
    letters = bool(seen) and seen <= _LETTERS
    if given.game:
        return given.applied_to(given.game, letters=letters)
    if given.lists:
        return given.from_lists(() if known_in(given)[1].symbols else filter(str.isalnum, seen))
    if not entries:
        if not (given.pegs and given.chosen_symbols()):
            raise TranscriptError(
                "There are no turns, and so no rules.", Cure("Give turns, or {}.", "game")
            )
        return given.applied_to("mastermind")
    first = entries[0]
    symbols = given.chosen_symbols(letters=letters)
    is_one_word = symbols and first.code.casefold() in map(str.casefold, symbols)
    pegs = given.pegs or (1 if is_one_word else len(split_code(first.code)))
    if not pegs:
        raise first.place.error("Its guess is empty.")
    if symbols is None:
        for entry in entries if any(" " in e.code or "," in e.code for e in entries) else ():
            if any(len(symbol) > 1 for symbol in split_code(entry.code)):
                raise entry.place.error(
                    "Its symbols are words.", Cure("List them with {}.", "symbols")
                )
        if not letters and not seen <= _DIGITS:
            kind = _DIGITS if first.code[0] in _DIGITS else _LETTERS
            odd = next(entry for entry in entries if set(entry.code) & seen - kind)
            raise odd.place.error(
                f"The codes are neither all digits nor all letters, as {quoted(odd.code)} shows.",
                Cure("List the symbols with {}.", "symbols"),
            )
    if pegs == 4 and letters and seen <= _EIGHT_COLORS and given.symbols is None:
        rules, _ = given.applied_to("eight-colors", letters=letters)
    else:
        rules, _ = given.from_shape(pegs, numbered_symbols(26 if letters else 10), letters=letters)
    return rules, [] if given.pegs and symbols else [ASSUMED_RULES]
