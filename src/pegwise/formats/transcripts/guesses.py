"""What a guess looks like: run together, spaced out, or joined by dashes, brackets or quotes."""

import re
import string
from functools import lru_cache
from typing import NamedTuple

from pegwise.formats.transcripts.vocabulary import ALNUM

_WRAPS = r"""\] ?\[|\) ?\(|['"`],? ?['"`]|\*\* \*\*"""  # between two symbols, each wrapped
_JOINT = rf"\s?[-|/]\s?|\.|{_WRAPS}"
_FIRST_WORD = re.compile(r"[\[({\"'`*]*([^\s,;:|=>()\[\]{}\"'`*.+/→-]*)")


class GuessShape(NamedTuple):
    """What is known or supposed of the guesses in a text."""

    pegs: int  # the count that is being tried
    symbols: tuple[str, ...] | None  # None: letters or digits
    blank: str | None
    given_pegs: int | None = None
    numerals: int = 0  # so many letters may also be written as numbers
    named: tuple[str, ...] = ()  # the symbols in full, if short names are among them
    case: str = ""  # that of a guess in prose: "upper", or "even" for all upper or all lower

    @property
    def has_few_letters(self) -> bool:
        """Whether its letters are too few to spell many words."""
        letters = [symbol for symbol in self.symbols or () if len(symbol) == 1 and symbol.isalpha()]
        return self.symbols is not None and len(letters) <= 12

    @property
    def alphabet(self) -> tuple[str, ...]:
        """The symbols and the blank, as far as they are known."""
        return (*(self.symbols or ()), *filter(None, [self.blank]))


@lru_cache(maxsize=64)
def symbol_pattern(shape: GuessShape) -> str:
    """A regular expression for one symbol."""
    if shape.symbols is None:
        return rf"(?:[^\W_]|{re.escape(shape.blank)})" if shape.blank else r"[^\W_]"
    return f"(?:{'|'.join(map(re.escape, sorted(shape.alphabet, key=len, reverse=True)))})"


def letter_pattern(shape: GuessShape) -> str:
    """A regular expression for a symbol that may be run together with others."""
    if shape.symbols is None:
        return symbol_pattern(shape)
    letters = "".join(symbol for symbol in shape.alphabet if len(symbol) == 1)
    return f"[{re.escape(letters)}]" if letters else "(?!)"


@lru_cache(maxsize=64)
def guess_pattern(shape: GuessShape, *, is_whole_word: bool = False) -> re.Pattern[str]:
    """The pattern of a guess. Unless it is a whole word, a reply may touch it."""
    symbol, pegs, end = symbol_pattern(shape), shape.pegs, f"(?!{ALNUM})"
    has_words = any(len(one) > 1 for one in shape.alphabet)
    together = f"{letter_pattern(shape)}{{{pegs}}}{end if is_whole_word or has_words else ''}"
    spaced = rf"{symbol}(?:[\s,]++{symbol}){{{pegs - 1}}}{end}"
    joined = rf"{symbol}(?P<joint>{_JOINT}){symbol}(?:(?P=joint){symbol}){{{pegs - 2}}}{end}"
    # Neither "1. 2" nor "1) (2" starts one, and nor do the first three of "6-8-2-1".
    not_a_label = rf"(?:(?<=[\[(])|(?!{symbol}[\])]))"
    if pegs < 3:
        not_a_label += rf"(?!{symbol}(?:\.|[\])] ))"
    joined = rf"{not_a_label}{joined}(?![-./]{ALNUM}{{1,2}}{end}|(?=(?P=joint))(?:{_WRAPS}))"
    can_join = pegs > 1 and set(string.punctuation).isdisjoint("".join(shape.alphabet))
    forms = [
        # A bracket must close after a spaced guess, or part of that could pass for the reply.
        rf"[\"'`*]?(?P<open>[\[({{]\s*+)?(?P<spaced>{spaced})(?(open)\s*+[\])}}])",
        rf"[\[({{\"'`*]{{0,4}}?(?P<together>{together})(?:[\])}}\"'`*]+(?!\w))?",
        rf"[\[({{\"'`*]{{0,4}}?(?P<joined>{joined})[\])}}\"'`*]*"
        if can_join
        else "(?P<joined>(?!))",
    ]
    start = ""
    if is_whole_word:
        start = f"(?<!{ALNUM})" if "#" in shape.alphabet else f"(?<!{ALNUM})(?<!#)"
    return re.compile(f"{start}(?:{'|'.join(forms)})", re.IGNORECASE)


def code_in(guess: re.Match[str]) -> str:
    """The code in a match of `guess_pattern`."""
    return guess["spaced"] or guess["together"] or guess["joined"].replace(guess["joint"], " ")


@lru_cache(maxsize=64)
def run_pattern(shape: GuessShape) -> re.Pattern[str]:
    """The pattern of symbols that stand apart, however many."""
    one = f"{symbol_pattern(shape)}(?!{ALNUM})"
    joined = rf"({_JOINT}){one}(?:(?:\1{one}){{1,10000}}|(?=['\"]\]))"
    return re.compile(
        rf"(?<!{ALNUM})(?<!#){one}(?:(?:[\s,]++{one}){{1,10002}}|{joined})", re.IGNORECASE
    )


def run_length(run: re.Match[str]) -> int:
    """How many symbols a match of `run_pattern` has."""
    return len(run[0].split(run[1]) if run[1] else run[0].replace(",", " ").split())


def bare_code(code: str) -> str:
    """The code in a form that is the same for every way to set it out."""
    return "".join(code.replace(",", " ").casefold().split())


def first_word(line: str, at: int = 0) -> str:
    """The word that starts here, less its brackets and quotes."""
    match = _FIRST_WORD.match(line, at)
    return match[1] if match else ""
