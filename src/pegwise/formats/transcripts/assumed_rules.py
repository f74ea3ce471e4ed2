"""Which rules a transcript is played under, from the options and its own codes."""

import string
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from pegwise.core.codes import split_code
from pegwise.core.cures import Cure
from pegwise.core.errors import TranscriptError
from pegwise.core.grammar import counted
from pegwise.core.presets import preset_named
from pegwise.core.quoting import quoted
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Rules
from pegwise.core.symbols import PEG_COLORS, numbered_symbols, read_symbols
from pegwise.formats.transcripts.color_names import USUAL_COUNT, completed_palette, palette_in
from pegwise.formats.transcripts.found import FoundTurn
from pegwise.formats.transcripts.guesses import GuessShape

ASSUMED_RULES = "The rules are assumed from the codes. If yours differ, name a game or give them."
RULES_UNREAD = 'The "rules" in the JSON are not read.'

_DIGITS, _LETTERS = frozenset(string.digits), frozenset(string.ascii_letters)
_EIGHT_COLORS = frozenset("ABCDEFGHabcdefgh")


@lru_cache(maxsize=64)
def guess_shape(given: Rules | RuleChoices) -> GuessShape:
    """The peg count and the look of a guess, as far as they are given."""
    if isinstance(given, Rules):
        return GuessShape(given.pegs, given.symbols, given.blank, given.pegs)
    pegs, symbols = given.pegs, given.chosen_symbols()
    if given.game:
        preset = preset_named(given.game)
        pegs = preset["pegs"] if pegs is None else pegs
        symbols = symbols or read_symbols(preset["symbols"])
    elif given.lists:
        pegs, own = given.shape_of_lists
        # A guess may hold a letter or a digit that a short list lacks.
        symbols = symbols or (None if all(map(str.isalnum, own)) else own)
    # Bad options are better reported before bad lines.
    Rules(1 if pegs is None else pegs, symbols or ["unknown"], blank=given.blank)
    if _is_only_a_count(given) and given.colors is not None and given.colors <= 26:
        # They may turn out to be letters, numbers or colours.
        return GuessShape(
            pegs or 1, None, given.blank, pegs, given.colors if given.colors > 10 else 0
        )
    return GuessShape(pegs or 1, symbols, given.blank, pegs)


def _is_only_a_count(given: RuleChoices) -> bool:
    """Whether `colors` says how many symbols there are, and leaves their names to the codes."""
    is_counted = given.colors is not None and given.symbols is None
    return is_counted and given.chosen_symbols() != PEG_COLORS[: given.colors]


def rules_for(given: Rules | RuleChoices, turns: Sequence[FoundTurn]) -> tuple[Rules, list[str]]:
    """The rules, and notes on how they came about."""
    if isinstance(given, Rules):
        return given, []
    if given.game and not _is_only_a_count(given):
        return given.applied_to(given.game)
    played = "".join([turn.code for turn in turns])
    if not given.lists and (spelled := _spelled_otherwise(given, turns, played)):
        rules, notes = rules_for(replace(given, symbols=spelled[0], colors=None), turns)
        return rules, [*spelled[1], *notes]
    blank = given.blank or ""
    seen = set(played).difference(f" ,{blank.lower()}{blank.upper()}")
    letters = bool(seen) and seen <= _LETTERS
    if given.game:
        return given.applied_to(given.game, letters=letters)
    if given.lists:
        return given.from_lists(() if guess_shape(given).symbols else filter(str.isalnum, seen))
    if not turns:
        if not (given.pegs and given.chosen_symbols()):
            raise TranscriptError(
                "There are no turns, and so no rules.", Cure("Give turns, or {}.", "game")
            )
        return given.applied_to("mastermind")
    first = turns[0]
    symbols = given.chosen_symbols(letters=letters)
    is_one_word = symbols and first.code.casefold() in map(str.casefold, symbols)
    pegs = given.pegs or (1 if is_one_word else len(split_code(first.code)))
    if not pegs:
        raise first.place.error("Its guess is empty.")
    if symbols is None:
        if " " in played or "," in played:
            _refuse_words(turns)
        if not letters and not seen <= _DIGITS:
            are_digits = Counter(turn.code[:1] in _DIGITS for turn in turns).most_common(1)
            kind = _DIGITS if are_digits[0][0] else _LETTERS
            odd = next(turn for turn in turns if set(turn.code) & seen - kind)
            raise odd.place.error(
                f"The codes are neither all digits nor all letters, as {quoted(odd.code)} shows.",
                Cure("List the symbols with {}.", "symbols"),
            )
    rules = _assumed_rules(given, pegs, letters, seen <= _EIGHT_COLORS)
    return rules, [] if given.pegs and symbols else [ASSUMED_RULES]


def _refuse_words(turns: Sequence[FoundTurn]) -> None:
    """Raise an error if the codes' symbols are words."""
    found = [(turn, word) for turn in turns for word in split_code(turn.code) if len(word) > 1]
    if not found:
        return
    colors = palette_in(" ".join(word for _, word in found))
    turn, word = next((one for one in found if one[1].lower() not in colors), found[0])
    is_odd = colors and word.lower() not in colors
    odd = f", and {quoted(word)} is no known colour" if is_odd else ""
    raise turn.place.error(f"Its symbols are words{odd}.", Cure("List them with {}.", "symbols"))


@lru_cache(maxsize=64)
def _assumed_rules(given: RuleChoices, pegs: int, letters: bool, are_within_eight: bool) -> Rules:
    """The rules for codes of digits or of letters, where nothing names the symbols."""
    if pegs == 4 and letters and are_within_eight and given.symbols is None:
        return given.applied_to("eight-colors", letters=letters)[0]
    return given.from_shape(pegs, numbered_symbols(26 if letters else 10), letters=letters)[0]


def _spelled_otherwise(
    given: RuleChoices, turns: Sequence[FoundTurn], played: str
) -> tuple[str, list[str]] | None:
    """The symbols, with notes, if the codes have colours, or numbers in place of letters."""
    is_usual = played.isascii() and (played.isalpha() or played.isdigit())
    if given.symbols is not None or (is_usual and (given.colors or 0) <= 10):
        return None
    seen = {symbol.lower() for turn in turns for symbol in split_code(turn.code)}
    seen.discard((given.blank or "").lower())
    if not seen or all(map(str.isdigit, seen)):
        return (f"1-{given.colors}", []) if seen and (given.colors or 0) > 10 else None
    count = given.colors or USUAL_COUNT
    if not (colors := completed_palette(seen, count)) or (given.colors and len(colors) != count):
        return None
    # Most of such a set would be invented. Emoji come in one set only.
    if 2 * len(seen) < count and min(map(len, seen)) > 1:
        raise turns[0].place.error(
            f"The guesses show only {counted(len(seen), 'colour')}, which cannot tell the set.",
            Cure("List them all with {}.", "symbols"),
        )
    more = [color for color in colors if color not in seen]
    made = f", made up to {count} with {', '.join(more)}" if more else ""
    return ",".join(colors) + ",", [f"The colours are those in the guesses{made}."]
