"""Cuts lines into guesses and the passages between them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pegwise.formats.transcripts.found import Place
from pegwise.formats.transcripts.guesses import GuessShape, code_in, guess_pattern
from pegwise.formats.transcripts.plain import FoundGuess, PlainReader, starts_with_date
from pegwise.formats.transcripts.prose.passages import Passage, passage_in
from pegwise.formats.transcripts.prose.sightings import Sighting, is_a_list
from pegwise.formats.transcripts.prose.symbol_lists import without_symbol_lists
from pegwise.formats.transcripts.replies.any_feedback import read_reply
from pegwise.formats.transcripts.replies.kinds import Kind
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.replies.tokens import kinds_of, meaning_of
from pegwise.records.turns import MAX_TURNS, too_many_turns

_COMMENT = re.compile(r"#(?!\s{0,3}\d{1,3}\b)")


class Aside(NamedTuple):
    """A passage, and where it stands."""

    place: Place
    text: str
    passage: Passage
    starts_line: bool
    leads: bool  # a guess follows on its line

    @property
    def reply_kinds(self) -> str:
        """The kinds of the tokens that could be a reply."""
        return kinds_of(self.passage.reply_tokens)

    @property
    def is_a_dash(self) -> bool:
        """Whether it is a lone dash: that could mean no marks, or be a bullet or a rule."""
        is_a_row = len(self.text.strip()) > 2 and not self.starts_line
        is_alone = not self.passage.kinds.strip(Kind.DASH + Kind.STOP)
        return self.reply_kinds == Kind.DASH and is_alone and not is_a_row

    def tells(self, kinds: str) -> bool:
        """Whether its reply has a token of one of these kinds."""
        return any(token.kind in kinds for token in self.passage.reply_tokens)


class Scan(NamedTuple):
    """The guesses of a text, and the passages around them."""

    guesses: list[FoundGuess]
    gaps: list[list[Aside]]  # before each guess, and after the last


def scan_lines(lines: Sequence[Place], shape: GuessShape, style: Style) -> Scan:
    """The guesses of this shape in the lines, and all that stands between them."""
    scanner = _Scanner(shape, style)
    for place in lines:
        scanner.scan(place)
    return scanner.found


class _Scanner:
    """Builds a Scan, line by line."""

    def __init__(self, shape: GuessShape, style: Style) -> None:
        self.found = Scan([], [[]])
        self._shape, self._style, self._plain = shape, style, PlainReader(shape, style)
        self._code = guess_pattern(shape, is_whole_word=True)
        self._is_open = False  # the last guess did not bring its reply along
        self._is_reply_due = False  # and nothing like one has come yet

    def scan(self, place: Place) -> None:
        """Add the plain turns that the line starts with, and then the rest of it."""
        line = place.text
        turns, at, is_all = self._plain.turns_in(place, len(self.found.guesses))
        if turns and (starts_with_date(line) or self._is_a_reply(line, turns[0])):
            turns, at, is_all = [], 0, False
        elif turns and not is_all and ";" not in line[turns[-1].start : at]:
            at = turns.pop().start  # its reply may go on
        for turn in turns:
            self._add(turn)
        if not (is_all and turns):
            comment = self._plain.has_comments and _COMMENT.search(line, at)
            self._scan_prose(place, at if turns else 0, comment.start() if comment else len(line))

    def _is_a_reply(self, line: str, turn: FoundGuess) -> bool:
        """Whether a plain turn is really a reply, as "Score: 1 2" is among five-letter words."""
        if self._is_open and turn.code.istitle() and meaning_of(turn.code):
            return True
        could_be = self._is_reply_due or (line.lstrip()[0].isdigit() and turn.code.isalpha())
        return could_be and bool(read_reply(line, self._style, self._shape.pegs))

    def _scan_prose(self, place: Place, start: int, end: int) -> None:
        """Add the guesses and the passages in this part of the line."""
        line, at = without_symbol_lists(place.text[:end], self._shape), start
        is_listed = is_a_list(line, self._shape.pegs)
        for match in self._code.finditer(line, start):
            sighting = Sighting(match, at, self._shape, self._style)
            role = sighting.role(is_reply_due=self._is_reply_due, is_listed=is_listed)
            if role == "text":
                continue
            before = line[at : match.start()]
            if role == "guess":
                self._add_aside(place, before, starts_line=at == start, leads=True)
                self._add(FoundGuess(place, code_in(match)))
            else:  # its digits must not pass for a reply
                self._add_aside(place, before + "…", starts_line=at == start, leads=False)
            at = match.end()
        self._add_aside(place, line[at:], starts_line=at == start, leads=False)

    def _add(self, guess: FoundGuess) -> None:
        if len(self.found.guesses) == MAX_TURNS:
            raise too_many_turns()
        self.found.guesses.append(guess)
        self.found.gaps.append([])
        self._is_open = self._is_reply_due = guess.reply is None

    def _add_aside(self, place: Place, text: str, *, starts_line: bool, leads: bool) -> None:
        if text.strip():
            passage = passage_in(text, self._style, self._shape.pegs, starts_line, leads)
            self.found.gaps[-1].append(aside := Aside(place, text, passage, starts_line, leads))
            if self._is_reply_due and aside.tells(Kind.AMOUNT + Kind.MARK + Kind.ROW + Kind.DASH):
                self._is_reply_due = False
