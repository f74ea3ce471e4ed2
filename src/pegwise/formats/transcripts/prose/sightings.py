"""Whether something that is spelled like a code is a guess, where it stands."""

import re
from typing import Literal

from pegwise.formats.transcripts.guesses import GuessShape, guess_pattern
from pegwise.formats.transcripts.prose.passages import Passage, passage_in
from pegwise.formats.transcripts.replies.any_feedback import read_reply
from pegwise.formats.transcripts.replies.kinds import Kind, KindPattern, kinds_named
from pegwise.formats.transcripts.replies.peg_marks import SQUARE_ROW, SQUARES, read_peg_marks
from pegwise.formats.transcripts.replies.shapes import reply_shape
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.replies.tokens import kinds_in, kinds_of, meaning_of

_NEARBY = 60  # characters on each side that may say what it is

# In the text next to it
_AFTER_A_LABEL = re.compile(r"[\W_]*(?:\d+[\W_]+|\w[.)]\s+)?")
_AFTER_A_PROMPT = re.compile(rf"[:>?=|;{SQUARES}][\s\"'`*]*$")
_AFTER_A_NUMBER = re.compile(r"\d[.,/:-]$|[$€£]$")
_BEFORE_A_UNIT = re.compile(r"%|[-/.:]\d\d[-/.:]\d|-[a-z]{3}")  # 100%, 2026-05-01, 100-digit
_MENU = re.compile(r"\(.*\)[?:]")  # Your colour (r, g, b)?
_BEFORE_CAPITALS = re.compile(r"(\s[A-Z]{2,}){2}")

# In the kinds of the tokens before it
_PLAYED = KindPattern("[TURN PROMPT] HASH? NUMBER? $")  # I tried; guess 2 is
_LABELLED = KindPattern("TURN (NUMBER? COLON | NUMBER [DASH STOP CLOSE]) $")  # Guess 2:
_COUNTED = KindPattern("[COUNTER TITLE] [HASH COLON]* $")  # tries left: 100; puzzle #212
_REVEALED = KindPattern(  # the code is; Answer:
    "(SECRET | (^ | [STOP QUERY]) REPLY) [COLON ARROW DASH OPEN COMMA]* $"
)
_PUNCTUATION = kinds_named("UNTOLD QUERY STOP COMMA COLON CLOSE ARROW DASH")


class Sighting:
    """Something that is spelled like a code. `since` is the end of the guess before it."""

    def __init__(self, match: re.Match[str], since: int, shape: GuessShape, style: Style) -> None:
        self._match, self._shape, self._style = match, shape, style
        self._word: str = match["together"] or ""
        self._before = match.string[max(since, match.start() - _NEARBY) : match.start()]
        self._after = match.string[match.end() : match.end() + _NEARBY]

    def role(self, *, is_reply_due: bool, is_listed: bool) -> Literal["guess", "secret", "text"]:
        """What it is. It `is_listed` if its line is a list of such words."""
        is_in_doubt = self._word.isalpha() and not is_listed
        if reply_shape(self._style).is_a_row and not self._shape.has_few_letters:
            is_in_doubt = is_in_doubt and not self._has_its_row()
            is_a_count = self._word.isdigit() and Kind.TURN not in self._behind()[-3:]
            if (is_a_count and not self._shape.symbols) or self._reads_as_a_reply():
                return "text"  # among words, it is a count or a row of marks
        if self._is_a_fragment() or (is_in_doubt and not self._could_be_played()):
            return "text"
        ahead, behind = self._ahead(), self._behind()
        if behind.endswith(Kind.OPEN + Kind.COUNTER) or ahead.kinds.startswith(Kind.COUNTER):
            return "text"  # (from 3024), 3024 possibilities
        is_revealed = _REVEALED.search(behind)
        if is_revealed and Kind.SECRET in is_revealed[0]:
            ahead = self._ahead(guess_pattern(self._shape, is_whole_word=True))
        if any(token.kind in Kind.AMOUNT + Kind.ROW for token in ahead.reply_tokens[:3]):
            return "guess"
        if is_reply_due and self._reads_as_a_reply():
            return "text"
        is_a_menu = behind and _MENU.fullmatch(self._match[0] + self._after.lstrip()[:1])
        if is_a_menu or (self._word and _COUNTED.search(behind)):
            return "text"
        return "secret" if is_revealed else "guess"

    def _ahead(self, code: re.Pattern[str] | None = None) -> Passage:
        """The passage after it, up to the next such code, which owns any reply after that."""
        end = code and self._word.isdigit() and code.search(self._after)
        text = self._after[: end.start()] if end else self._after
        return passage_in(text, self._style, self._shape.pegs, False, False)

    def _behind(self) -> str:
        """The kinds of the tokens before it."""
        return kinds_in(self._before)

    def _reads_as_a_reply(self) -> bool:
        return bool(read_reply(" " + self._match[0], self._style, self._shape.pegs))

    def _has_its_row(self) -> bool:
        """Whether a row of marks follows at once, which sets any word apart."""
        row = re.match(rf"(?:[\s:=,|(\[]|-?>)+(\S{{{self._shape.pegs}}})", self._after)
        is_a_label = meaning_of(self._word) and (self._before.strip() or self._after[:1] != " ")
        return bool(row and read_peg_marks(row[1], None) and not is_a_label)

    def _is_a_fragment(self) -> bool:
        """Whether it is part of a longer code, or of a number that is none."""
        match, before = self._match, self._before
        if match["spaced"]:
            return not match["open"] and before.rstrip().endswith(("(", "["))
        if match["joined"]:
            return before.endswith(match["joint"]) and before[: -len(match["joint"])][-1:].isalnum()
        is_attached = _AFTER_A_NUMBER.search(before[-2:]) or _BEFORE_A_UNIT.match(self._after)
        return self._word.isdigit() and bool(is_attached)

    def _could_be_played(self) -> bool:
        """Whether a word's case and place make it a guess: any of this length is a code."""
        word, before, after, shape = self._word, self._before, self._after, self._shape
        is_typed = word.islower() and before.rstrip().endswith("?") and not after.strip()
        has_case = {"upper": word.isupper(), "even": not word.istitle()}.get(shape.case, True)
        if not (has_case or is_typed):
            return False
        meaning = meaning_of(word)
        stands_out = word.isupper() and not f"{before}{after}A".isupper()
        if not meaning and (shape.has_few_letters or stands_out):
            return True
        is_first = self._match.start() == len(before) and _AFTER_A_LABEL.fullmatch(before)
        if not (is_first or _AFTER_A_PROMPT.search(before[-12:]) or self._is_announced()):
            return False
        if is_first and SQUARE_ROW.match(before):
            return True
        ahead = self._ahead()
        if meaning:  # such as PLACE or SCORE
            is_alone = not after.strip(" \t|*") and not self._reads_as_a_reply()
            is_shouted = word.isupper() and ahead.reply_tokens and meaning not in ("turn", "reply")
            is_marked = kinds_of(ahead.reply_tokens) == Kind.ROW and not ahead.is_wordy
            return bool(is_alone or is_shouted or is_marked)
        if ahead.reply_tokens or not ahead.kinds.strip(_PUNCTUATION):
            return True
        is_a_sentence = word.istitle() or (word.isupper() and _BEFORE_CAPITALS.match(after))
        return bool(is_first or _LABELLED.search(self._behind())) and not is_a_sentence

    def _is_announced(self) -> bool:
        """Whether the last few words lead up to a guess, as "guess the word" does not."""
        last = "".join(self._before.split()[-1:])
        is_linked = meaning_of(last) in ("link", "filler") and last not in ("is", "was")
        return not is_linked and bool(_PLAYED.search(kinds_in(self._before[-24:])))


def is_a_list(line: str, pegs: int) -> bool:
    """Whether the line is only words of this length, all in one case."""
    words = line.replace(",", " ").split()
    is_even = line.isupper() or line.islower()
    return len(words) > 2 and is_even and all(len(w) == pegs and w.isalpha() for w in words)
