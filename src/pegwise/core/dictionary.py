"""The English words of the presets `wordle` and `words`. `scripts/make-dictionary` writes them."""

from functools import cache
from typing import NamedTuple


class Section(NamedTuple):
    """Some words, in lower case, and what they have in common.

    `weight` is how likely each is as the secret of `wordle`. `standing` is one of:

    - "familiar": known to an American spelling checker, so it may be suggested for what it tells;
    - "obscure": known to word games, so it is suggested only if it has a fair chance to win;
    - "doubtful": Wordle is likely to refuse it, so it is suggested only if no other word fits;
    - "coarse": suggested no sooner than that.

    `in_words` is what each is to the preset `words`: "secret", "guess" or "none".
    """

    weight: float
    standing: str
    in_words: str
    words: list[str]


@cache
def sections() -> tuple[Section, ...]:
    """The whole dictionary, the likeliest words first."""
    from pathlib import Path

    text = (Path(__file__).with_name("english") / "dictionary.txt").read_text(encoding="ascii")
    rows = map(str.split, text.split("#")[1:])
    return tuple(Section(float(row[0]), row[1], row[2], row[3:]) for row in rows)


@cache
def word_weights() -> dict[str, float]:
    """The weight of each word."""
    return {word: section.weight for section in sections() for word in section.words}


@cache
def words_of_standing(*standings: str) -> frozenset[str]:
    """The words that have one of these standings."""
    return frozenset().union(*(one.words for one in sections() if one.standing in standings))


def closed_game_words(*roles: str) -> list[str]:
    """The words that have one of these roles in the preset `words`."""
    return [word for section in sections() if section.in_words in roles for word in section.words]
