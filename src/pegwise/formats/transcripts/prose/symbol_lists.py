"""A list of the symbols on offer, which looks like a guess: "Options: R, G, B, Y, O and P"."""

import re
from collections.abc import Iterator
from functools import lru_cache

from pegwise.formats.transcripts.guesses import GuessShape, letter_pattern, symbol_pattern
from pegwise.formats.transcripts.replies.kinds import KindPattern
from pegwise.formats.transcripts.replies.tokens import kinds_in
from pegwise.formats.transcripts.vocabulary import ALNUM, any_phrase, folded

_NEARBY = 60  # characters on each side that may say what it is
_BEFORE_THE_LIST = " \t:=([{'\"`*"
_ENDS_A_SENTENCE = re.compile(r"""['"`*\])}\s]*(?:[.;!(]|$)""")
# In the kinds of the tokens on either side
_LEADS_UP = KindPattern(  # Colours; a sentence; at most a bullet
    "THING [^TURN PROMPT STOP]* $ | .. [UNKNOWN COUNTER OF] $ | ^ [DASH ARROW OPEN]* $"
)
_BEFORE_A_REPLY = KindPattern("[^STOP UNKNOWN]* [AMOUNT HALF]")


def without_symbol_lists(line: str, shape: GuessShape) -> str:
    """The line at its own length, with an ellipsis in place of each list."""
    for match, _ in _lists_in(line, shape):
        line = line[: match.start()] + "…".ljust(len(match[0])) + line[match.end() :]
    return line


def symbols_offered(line: str, shape: GuessShape) -> Iterator[list[str]]:
    """In lower case, the symbols of each list that has no unknown word at either end."""
    for match, symbols in _lists_in(line, shape):
        is_whole = _ENDS_A_SENTENCE.match(line, match.end())
        if is_whole and not line[: match.start()].rstrip(_BEFORE_THE_LIST).endswith(","):
            yield symbols


def _lists_in(line: str, shape: GuessShape) -> Iterator[tuple[re.Match[str], list[str]]]:
    """Each list with its symbols: it is announced, or too long for a guess, and has no reply."""
    pattern, symbol = _patterns(shape)
    for match in pattern.finditer(line):
        symbols = list(match[0].lower()) if match["together"] else symbol.findall(match[0].lower())
        before = line[max(0, match.start() - _NEARBY) : match.start()].rstrip(_BEFORE_THE_LIST)
        is_announced = any_phrase("symbols offered", ends_text=True).search(folded(before))
        # The digits of 3 4 5 6 1 2 are a guess and its reply.
        could_be_a_turn = symbols[-1].isdigit() and symbols != sorted(symbols)
        is_too_long = len(symbols) > shape.pegs and not (match["together"] or could_be_a_turn)
        is_a_list = is_announced or (is_too_long and _LEADS_UP.search(kinds_in(before)))
        is_answered = is_a_list and _BEFORE_A_REPLY.match(kinds_in(line[match.end() :][:_NEARBY]))
        if is_a_list and not is_answered and len(set(symbols)) == len(symbols):
            yield match, symbols


@lru_cache(maxsize=64)
def _patterns(shape: GuessShape) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """The patterns of a list, and of one symbol in it."""
    one = f"(?<!{ALNUM}){symbol_pattern(shape)}(?!{ALNUM})"
    apart = rf"""{one}(?:[\s,/|'"`]*+(?:(?:and|or) ['"`]?)?{one}){{2,}}"""
    together = f"(?<!{ALNUM})(?P<together>(?:(?-i:(?![a-z])){letter_pattern(shape)}){{3,}}+)"
    return re.compile(f"{apart}|{together}(?!{ALNUM})", re.I), re.compile(one, re.I)
