"""When a game with no rules is taken for Wordle: it looks like one, and its words are English."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from pegwise.core.cures import Cure
from pegwise.core.dictionary import word_weights
from pegwise.core.errors import Caution
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Rules
from pegwise.formats.transcripts.found import Note
from pegwise.formats.transcripts.guesses import bare_code
from pegwise.formats.transcripts.replies.named_feedback import ROW_FEEDBACK

WORDLE = "wordle"
ASSUMED_WORDLE = Caution(
    "This is taken for Wordle, whose secret is an English word.",
    Cure("If it may be any five letters, give {}.", "feedback", ROW_FEEDBACK.name),
)

_FIVE_LETTERS = re.compile("[a-z]{5}")
# Stars on both sides of the heading are Markdown.
_HARD_HEADING = re.compile(
    r"^[^*\n]{0,200}?\bwordle [#\d,. ]{1,9}\W{1,4}[1-6x]/6\*(?!\*)", re.I | re.M
)


@lru_cache(maxsize=16)  # a log asks for each of its lines
def may_be_wordle(given: Rules | RuleChoices) -> bool:
    """Whether no rule is given but those that only add to a game."""
    return isinstance(given, RuleChoices) and given.has_only_limits


def is_in_dictionary(code: str) -> bool:
    """Whether the code, as it is typed, is a word of the preset."""
    word = bare_code(code)
    return bool(_FIVE_LETTERS.fullmatch(word)) and word in word_weights()


def as_wordle(given: RuleChoices, codes: Sequence[str], notes: list[Note]) -> RuleChoices:
    """The choices with the preset, if the codes are all its words. A note says so, or why not."""
    if not (codes and all(_FIVE_LETTERS.fullmatch(bare_code(code)) for code in codes)):
        return given
    if stranger := next((code for code in codes if not is_in_dictionary(code)), None):
        word = bare_code(stranger).upper()
        cause = f"{word} is not in the dictionary, so this is not taken for Wordle."
        notes.append(
            Caution(cause, Cure("If it is, check the spelling, or give {}.", "game", WORDLE))
        )
        return given
    notes.append(ASSUMED_WORDLE)
    return replace(given, game=WORDLE)


def with_starred_mode(given: RuleChoices, text: str, notes: list[Note]) -> RuleChoices:
    """The choices in hard mode, with a note, if they are Wordle and its heading has the star."""
    if given.game != WORDLE or given.hard is not None or given.feedback:
        return given
    if not _HARD_HEADING.search(text):
        return given
    notes.append("The star in the heading stands for hard mode.")
    return replace(given, hard=True)
