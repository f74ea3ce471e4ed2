"""The kinds of token, and patterns over them.

A grammar here holds no words, only kinds, so it serves every language. A pattern is a regular
expression with a name from `Kind` wherever a character would stand, and spaces are ignored:

    KindPattern("NUMBER THING? [EXACT NEAR]")    # finds "2 bulls" and "1 peg misplaced"

To let `re` do the matching, each kind is one character, and the kinds of some tokens are a string
with a character for each. Which character is nobody's concern: they are handed out below.
"""

import re
from collections.abc import Iterator
from functools import cached_property

_CHARACTERS = map(chr, range(0xA1, 0x100))  # none of these means anything to `re`


def _new() -> str:
    """The character for one more kind."""
    return next(_CHARACTERS)


class Kind:
    """Every kind of token, and then the groups of them.

    A sum of kinds is a string. After `in` it is a group, as in `token.kind in Kind.AMOUNT`, and
    beside the kinds of some tokens it is a sequence, as in `kinds == Kind.NUMBER + Kind.RIGHT`.
    """

    # How many
    NUMBER = _new()  # 3; three
    NOTHING = _new()  # none; no
    ALL = _new()
    REST = _new()  # the others
    UNTOLD = _new()  # the ? of "1 ?"
    OF = _new()  # out of; a slash

    # Of what
    EXACT = _new()  # bulls; blacks
    NEAR = _new()  # cows; whites
    EXACT_MARK = _new()  # black; ●. A mark may also stand once for each peg.
    NEAR_MARK = _new()  # white; ○
    LETTER_B = _new()  # exact in 1B2W, and near in 1A2B
    LIKENESS = _new()  # blacks, with no whites told
    SHARED = _new()  # in common
    ROW = _new()  # a mark for each peg, such as GY-Y, as one token

    # In sentences
    RIGHT = _new()
    WRONG = _new()
    PLACE = _new()
    IN_PLACE = _new()  # well placed
    ELSEWHERE = _new()  # in the wrong spot
    NOT = _new()
    THING = _new()  # digit; colours
    AND = _new()  # and; but; &
    HEDGE = _new()  # maybe; or
    UNKNOWN = _new()  # any other word or sign

    # Around the turns
    TURN = _new()  # guess; round
    PROMPT = _new()  # enter; I tried
    ORDINAL = _new()  # the nd of 2nd
    REPLY = _new()  # result; gives
    QUESTION = _new()  # how many
    COUNTER = _new()  # tries left; possibilities
    SECRET = _new()  # the code is
    WIN = _new()  # you won
    NEW_GAME = _new()  # play again
    TITLE = _new()  # puzzle; level
    EXAMPLE = _new()  # for instance
    CORRECTION = _new()  # edit; oops
    REPEATS = _new()  # may repeat
    NO_REPEATS = _new()  # without duplicates

    # Signs
    QUERY = _new()  # a ? after a word: it ends a question, or else is UNTOLD
    ARROW = _new()
    PLUS = _new()  # before a digit
    MINUS = _new()  # before a digit
    DASH = _new()  # anywhere else; also _ and ·
    COLON = _new()  # also =
    HASH = _new()
    OPEN = _new()  # a bracket
    CLOSE = _new()
    COMMA = _new()  # also ; and |
    STOP = _new()  # also !

    # These are joined to their neighbours or decided by them, and never leave tokens.py.
    NOTHING_NOT = _new()  # a "none" that takes a "not", as in Spanish
    BOTH = _new()
    ARTICLE = _new()  # a: one, or the A of 1A2B, or nothing
    OTHER = _new()
    RED = _new()  # EXACT, if it is counted
    DISTINCT = _new()  # different
    REPEATED = _new()  # duplicates
    HYPHEN = _new()  # MINUS in +1-2, and nothing in 1-2

    # Groups. A half is the blacks or the whites of a reply.
    AMOUNT = NUMBER + NOTHING
    COUNT = AMOUNT + ALL + REST
    MARK = EXACT_MARK + NEAR_MARK + LETTER_B
    ANY_EXACT = EXACT + EXACT_MARK
    ANY_NEAR = NEAR + NEAR_MARK
    HALF = ANY_EXACT + ANY_NEAR + LETTER_B
    PLACING = IN_PLACE + ELSEWHERE
    QUALITY = HALF + PLACING + RIGHT + WRONG + LIKENESS + SHARED  # whatever a reply may count
    SILENT = THING + AND + OF + COLON + OPEN + CLOSE + COMMA + STOP  # left out of a reply
    BREAK = STOP + COMMA + COLON + OPEN + CLOSE + QUERY + UNTOLD + ARROW + DASH + HASH


def kinds_named(names: str) -> str:
    """The sum of the kinds with these names, such as "NUMBER RIGHT"."""
    return "".join([getattr(Kind, name) for name in names.split()])


class KindPattern:
    """A regular expression over kinds. A wrong name fails at once, and compiling waits for use."""

    def __init__(self, pattern: str) -> None:
        self._source = re.sub(r"(\[\^?)(.*?)\]|[A-Za-z_]+|\s+", _in_characters, pattern)

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self._source)

    def search(self, kinds: str) -> re.Match[str] | None:
        """The first stretch that fits."""
        return self._compiled.search(kinds)

    def match(self, kinds: str, at: int = 0) -> re.Match[str] | None:
        """The stretch that fits from this place on."""
        return self._compiled.match(kinds, at)

    def fullmatch(self, kinds: str) -> re.Match[str] | None:
        """A match of all the kinds."""
        return self._compiled.fullmatch(kinds)

    def finditer(self, kinds: str) -> Iterator[re.Match[str]]:
        """Each stretch that fits."""
        return self._compiled.finditer(kinds)

    def remove_from(self, kinds: str) -> str:
        """The kinds, less each stretch that fits."""
        return self._compiled.sub("", kinds)


def _in_characters(piece: re.Match[str]) -> str:
    """The regular expression for a name, a space, or some names in brackets."""
    if piece[1]:
        return f"{piece[1]}{kinds_named(piece[2])}]"
    kinds = kinds_named(piece[0])
    return f"[{kinds}]" if len(kinds) > 1 else kinds
