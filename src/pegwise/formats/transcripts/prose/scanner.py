"""Cuts lines into guesses and the passages between them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pegwise.formats.transcripts.entries import Place
from pegwise.formats.transcripts.guesses import Shape, code_in, guess_pattern
from pegwise.formats.transcripts.plain import Guess, PlainReader, starts_with_date
from pegwise.formats.transcripts.prose.passages import Passage, passage_in
from pegwise.formats.transcripts.prose.sightings import Sighting, is_a_list
from pegwise.formats.transcripts.prose.symbol_lists import without_symbol_lists
from pegwise.formats.transcripts.replies.any_feedback import read_reply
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
        return kinds_of(self.passage.reply)

    @property
    def is_a_dash(self) -> bool:
        """It could mean no marks, but may be a bullet, a separator or a rule."""
        is_a_row = len(self.text.strip()) > 2 and not self.starts_line
        return self.reply_kinds == "_" and not self.passage.kinds.strip("_.") and not is_a_row

    def tells(self, kinds: str) -> bool:
        """Whether its reply has a token of one of these kinds."""
        return any(token.kind in kinds for token in self.passage.reply)


class Scan(NamedTuple):
    guesses: list[Guess]
    gaps: list[list[Aside]]  # before each guess, and after the last


def scanned(lines: Sequence[Place], shape: Shape, style: Style) -> Scan:
    scanner = _Scanner(shape, style)
    for place in lines:
        scanner.scan(place)
    return scanner.found


class _Scanner:
    def __init__(self, shape: Shape, style: Style) -> None:
        self.found = Scan([], [[]])
        self._shape, self._style, self._plain = shape, style, PlainReader(shape, style)
        self._code = guess_pattern(shape, is_whole_word=True)
        self._is_open = False  # the last guess did not bring its reply along
        self._is_reply_due = False  # and nothing like one has come yet

    def scan(self, place: Place) -> None:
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

    def _is_a_reply(self, line: str, turn: Guess) -> bool:
        """Among guesses of five letters, "Score: 1 2" and "1 black, 2 white" pass for turns."""
        if self._is_open and turn.code.istitle() and meaning_of(turn.code):
            return True
        could_be = self._is_reply_due or (line.lstrip()[0].isdigit() and turn.code.isalpha())
        return could_be and bool(read_reply(line, self._style, self._shape.pegs))

    def _scan_prose(self, place: Place, start: int, end: int) -> None:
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
                self._add(Guess(place, code_in(match)))
            else:  # its digits must not pass for a reply
                self._add_aside(place, before + "…", starts_line=at == start, leads=False)
            at = match.end()
        self._add_aside(place, line[at:], starts_line=at == start, leads=False)

    def _add(self, guess: Guess) -> None:
        if len(self.found.guesses) == MAX_TURNS:
            raise too_many_turns()
        self.found.guesses.append(guess)
        self.found.gaps.append([])
        self._is_open = self._is_reply_due = guess.said is None

    def _add_aside(self, place: Place, text: str, *, starts_line: bool, leads: bool) -> None:
        if text.strip():
            passage = passage_in(text, self._style, self._shape.pegs, starts_line, leads)
            self.found.gaps[-1].append(aside := Aside(place, text, passage, starts_line, leads))
            self._is_reply_due = self._is_reply_due and not aside.tells("n0KWbm_")
