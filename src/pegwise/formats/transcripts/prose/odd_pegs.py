"""A guess of colour names, and a word at its end that may be one more of its pegs."""

import re

from pegwise.formats.transcripts.guesses import GuessShape
from pegwise.formats.transcripts.plain import FoundGuess
from pegwise.formats.transcripts.prose.scanner import Aside
from pegwise.formats.transcripts.replies.tokens import meaning_of

# Alone between the guess and a sign, a number or the line's end
_BEFORE = re.compile(r"(?:^|[^\w\s]|\d)\s*(?P<word>[^\W\d_]+)(?P<comma>,?)\s+$")
_AFTER = re.compile(r"(?P<comma>,?)\s+(?P<word>[^\W\d_]+)\s*(?:[^\w\s]|(?P<count>\d)|$)")


def word_like_a_peg(
    aside: Aside, before: FoundGuess | None, after: FoundGuess | None, shape: GuessShape
) -> str | None:
    """The word of the passage that may be a peg of the guess `before` or `after` it."""
    if not any(len(symbol) > 1 and symbol.isalpha() for symbol in shape.alphabet):
        return None
    if before and not aside.starts_line and (found := _AFTER.match(aside.text)):
        # Before a count it may be a verb, unless that leaves the guess short.
        is_a_verb = found["count"] and shape.pegs > 3 and not found["comma"]
        is_set_alike = bool(found["comma"]) == ("," in before.code)
        if is_set_alike and not is_a_verb and _is_like_a_peg(found["word"], before):
            return found["word"]
    found = _BEFORE.search(aside.text[-60:]) if aside.leads else None
    if not (found and after) or (found["comma"] and "," not in after.code):
        return None
    return found["word"] if _is_like_a_peg(found["word"], after) else None


def _is_like_a_peg(word: str, guess: FoundGuess) -> bool:
    return word.islower() == guess.code.islower() and not meaning_of(word)
