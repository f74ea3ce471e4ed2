"""The words of each language, from the text files beside this one. en.txt explains them."""

import itertools
import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

# These scripts leave no spaces, so each of their characters counts as a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3"
# Such a class takes a millisecond to compile, and five if it ignores case.
ALNUM = rf"(?-i:[^\W_{_UNSPACED}])"
WORD = rf"(?-i:[^\W\d_{_UNSPACED}]+|[^\W\d_])"

_WORD = re.compile(WORD)
_FOLDER = Path(__file__).parent
_CHOICE = re.compile(r"\((.*?)\)")
_ACCENT = re.compile("[\u0300-\u036f]")

Phrase = tuple[str, ...]


class Vocabulary(NamedTuple):
    """The phrases of some languages, each with its heading."""

    meanings: dict[Phrase, str]
    longest: dict[str, int]  # how many words a phrase may have, by its first
    words: frozenset[str]


def folded(text: str) -> str:
    """The text in lower case and without accents, which people leave out."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize(
        "NFC", _ACCENT.sub("", unicodedata.normalize("NFD", text))
    ).casefold()


@cache
def languages() -> list[str]:
    """The names of the languages, English first."""
    return sorted((path.stem for path in _FOLDER.glob("*.txt")), key=lambda n: (n != "en", n))


@cache
def phrases_of(language: str) -> dict[str, list[str]]:
    """The phrases under each heading, as they are written."""
    found: dict[str, list[str]] = {}
    for line in (_FOLDER / f"{language}.txt").read_text(encoding="utf-8").splitlines():
        heading, _, phrases = line.partition("#")[0].partition(":")
        for phrase in filter(str.strip, phrases.split(",")):
            found.setdefault(heading.strip(), []).extend(_spelled_out(phrase))
    return found


def _spelled_out(phrase: str) -> Iterator[str]:
    """Each phrase that one with choices, such as "bull(|s)", stands for."""
    choices = [piece.split("|") for piece in _CHOICE.split(phrase)]
    return ("".join(pieces).strip() for pieces in itertools.product(*choices))


@cache
def any_phrase(heading: str, *, ends_text: bool = False) -> re.Pattern[str]:
    """A pattern that finds the heading's phrases, of every language, in folded text."""
    phrases = (one for name in languages() for one in phrases_of(name).get(heading, ()))
    choices = "|".join(re.escape(" ".join(folded(phrase).split())) for phrase in phrases)
    return re.compile(f"(?<![a-z])(?:{choices})" + ("$" if ends_text else "(?![a-z])"))


@cache
def vocabulary(*names: str) -> Vocabulary:
    """The vocabulary of these languages. Where they disagree, the first is right."""
    meanings = {
        tuple(_WORD.findall(folded(phrase))): heading
        for name in reversed(names)
        for heading, phrases in phrases_of(name).items()
        if " " not in heading
        for phrase in phrases
    }
    longest = {phrase[0]: len(phrase) for phrase in sorted(meanings, key=len)}
    return Vocabulary(meanings, longest, frozenset(itertools.chain(*meanings)))


def vocabulary_for(words: Sequence[str]) -> Vocabulary:
    """English, with the other language that knows most of these folded words."""
    english = vocabulary("en")
    # A stray letter or two is no sign of another language.
    foreign = {w for w in words if w not in english.words and (len(w) > 2 or not w.isascii())}
    if not foreign:
        return english
    known = {name: sum(map(vocabulary(name).words.__contains__, words)) for name in languages()}
    others = [name for name in languages() if not foreign.isdisjoint(vocabulary(name).words)]
    if not others:
        return english
    other = max(others, key=known.__getitem__)
    return vocabulary(other, "en") if known[other] > known["en"] else vocabulary("en", other)
