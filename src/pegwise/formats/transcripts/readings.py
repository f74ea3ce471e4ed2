"""Chooses the one reading of a free text.

Readings are tried in order of how little they assume: plain turns before turns among prose, and the
symbols as given before other spellings. The first group with any reading must have exactly one.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from string import digits

from pegwise.core.cures import Cure
from pegwise.core.errors import TranscriptError
from pegwise.core.symbols import full_names
from pegwise.formats.transcripts import lengths, refusals
from pegwise.formats.transcripts.color_names import palette_in, short_names
from pegwise.formats.transcripts.entries import Note, Place, Reading
from pegwise.formats.transcripts.guesses import Shape, bare
from pegwise.formats.transcripts.layouts import SHARE_HEADING, laid_out
from pegwise.formats.transcripts.plain import (
    PlainReader,
    could_be_a_label,
    has_comments,
    read_plain,
)
from pegwise.formats.transcripts.prose.accounts import read_among_prose
from pegwise.formats.transcripts.prose.symbol_lists import symbols_offered
from pegwise.formats.transcripts.replies.peg_marks import SQUARE_ROW
from pegwise.formats.transcripts.replies.said import LONE_ZERO
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.senses import settled

_Reader = Callable[[Sequence[Place], Shape, Style], Reading | None]


def read_free_text(lines: Sequence[Place], pegs: int | None, shape: Shape, style: Style) -> Reading:
    if has_comments(shape, style):
        lines = [p for p in lines if p.text.lstrip()[0] != "#" or could_be_a_label(p.text)]
    notes: list[Note] = []
    try:
        choice = _Choice(laid_out(lines, style, notes), pegs, style)
        reading = choice.reading(shape) if lines else Reading([], [])
    except TranscriptError as error:
        heading = next((place for place in lines if SHARE_HEADING.search(place.text)), None)
        if heading and not error.guesses and not any(SQUARE_ROW.search(p.text) for p in lines):
            raise refusals.only_a_heading(heading) from None
        raise
    return Reading(reading.entries, [*notes, *reading.notes])


def is_comment(place: Place, pegs: int | None, shape: Shape, style: Style) -> bool:
    """A line that starts with # is one, unless it is a turn with a label, sound or garbled."""
    if not (place.text.lstrip().startswith("#") and has_comments(shape, style)):
        return False
    counts = [pegs] if pegs else lengths.of_first_turn(place.text, shape) or [1]
    found = [PlainReader(shape._replace(pegs=n), style).turns_in(place, 0) for n in counts]
    return not any(one.turns for one in found) and any(one.is_all for one in found)


class _Choice:
    def __init__(self, lines: Sequence[Place], pegs: int | None, style: Style) -> None:
        self._lines, self._pegs, self._style = lines, pegs, style
        self._spellings: list[Shape] = []
        self._refusals: list[TranscriptError] = []

    def reading(self, given: Shape) -> Reading:
        plain, comments = self._plain(given)
        # "0 black" is a turn of one peg too, and "#1 5678" a comment, but hardly ever meant so.
        is_weak = not plain or self._has_one_peg(plain)
        loose = self._among_prose() if is_weak or comments else None
        if loose and (is_weak or any(entry.place in comments for entry in loose.entries)):
            return loose
        if plain or len(comments) == len(self._lines):
            entries, notes = plain or Reading([], [])
            return Reading(entries, [*(one.as_a_comment for one in sorted(comments)), *notes])
        # The later spellings know more symbols, so their refusals are the more exact.
        refusal = max(self._refusals[::-1], key=refusals.progress, default=None)
        raise refusal or refusals.nothing_like_a_turn(self._lines[0])

    def _has_one_peg(self, reading: Reading) -> bool:
        return not self._pegs and all(len(bare(entry.code)) == 1 for entry in reading.entries)

    def _plain(self, given: Shape) -> tuple[Reading | None, set[Place]]:
        """With the lines that it takes for comments."""
        first: tuple[Reading | None, set[Place]] = None, set()
        for shape in self._spelled(given):
            self._spellings.append(shape)
            comments = {p for p in self._lines if is_comment(p, self._pegs, shape, self._style)}
            lines = [place for place in self._lines if place not in comments]
            reading = lines and self._only(read_plain, lines, shape, self._counts(lines[0], shape))
            if reading and not self._has_one_peg(reading):
                return reading, comments
            first = first if first[0] else (reading or None, comments)
        return first

    def _counts(self, first: Place, shape: Shape) -> list[int]:
        return [self._pegs] if self._pegs else lengths.of_first_turn(first.text, shape)

    def _spelled(self, shape: Shape) -> Iterator[Shape]:
        if shape.numerals:
            yield shape._replace(symbols=tuple(map(str, range(1, shape.numerals + 1))))
        yield shape
        if shape.symbols is None:
            text = "\n".join(place.text for place in self._lines)
            text = SQUARE_ROW.sub("", text) if self._style.feedback.tells_marks else text
            if palette := palette_in(text):
                yield shape._replace(symbols=palette)
        elif short := short_names(full := full_names(shape.symbols)):
            yield shape._replace(symbols=(*full, *short), named=full)

    def _among_prose(self) -> Reading | None:
        for shape, counts in self._commonest_codes():
            # A word in prose is a guess only if it is written as the guesses are.
            for case in [""] if shape.has_few_letters else ["upper", "even", ""]:
                cased = shape._replace(case=case)
                reading = self._only(read_among_prose, self._lines, cased, counts)
                if reading and _fits_case(reading, cased):
                    return reading
        return None

    def _commonest_codes(self) -> Iterator[tuple[Shape, list[int]]]:
        """No other length is tried, since a wrong one could pass over most of the text."""
        lines, pegs, style = self._lines, self._pegs, self._style
        if style.feedback.tells_marks:
            if count := lengths.of_marked_word(lines, style):
                yield self._spellings[0], [pegs or count]
            rows = (row for place in lines for row in SQUARE_ROW.findall(place.text))
            pegs = pegs or len(next(rows, "").replace(" ", "")) or None
        if (pegs or 0) > lengths.MAX_PEGS_IN_PROSE:
            return
        shapes, most = [shape for shape in self._spellings if shape.symbols], 0
        if is_open := len(shapes) < len(self._spellings):
            shapes += [self._spellings[0]._replace(symbols=one) for one in (tuple(digits), None)]
        for shape in shapes:
            is_known = pegs and not is_open
            votes = Counter([pegs or 0]) if is_known else lengths.votes(lines, shape, style, pegs)
            top = max(votes.values(), default=0)
            # Any word is a code of letters, so words must outnumber the other codes.
            if top > (0 if shape.symbols else most):
                yield shape, [count for count in votes if votes[count] == top][:4]
            most = max(most, top)
        if not most:  # the first word will have to do
            counts = [pegs] if pegs else [n for n in self._counts(lines[0], shapes[-1]) if n > 2]
            yield shapes[-1], [count for count in counts[:1] if count <= lengths.MAX_PEGS_IN_PROSE]

    def _only(
        self, read: _Reader, lines: Sequence[Place], shape: Shape, counts: Sequence[int]
    ) -> Reading | None:
        """The reading under the one peg count that has any."""
        readings: dict[int, Reading] = {}
        for count in counts:
            if count == 1 and readings:
                break  # "1,2,3,4 1 2" is also two turns of a one-peg game, which nobody means
            try:
                if reading := read(lines, shape._replace(pegs=count), self._style):
                    reading = _without_a_list(reading, shape._replace(pegs=count))
                    readings[count] = settled(reading, self._style)
            except TranscriptError as error:
                self._refusals.append(error)
        # A lone 0 is the last resort: in "1 2 3 0" it is more likely a peg.
        sure = [count for count in readings if not _has_a_lone_zero(readings[count])]
        if len(sure) > 1:  # the longer "guess" may be the list of the symbols
            shortest = shape._replace(pegs=min(sure))
            sure = [n for n in sure if not _starts_with_a_list(readings[n], shortest)] or sure
        if len(counts := sorted(sure or readings)) > 1:
            problem = f"The codes could have {' or '.join(map(str, counts))} pegs."
            first = next((entry.place for entry in readings[counts[0]].entries), lines[0])
            raise first.error(problem, Cure("Say which with {}.", "pegs"))
        return readings[counts[0]] if counts else None


def _has_a_lone_zero(reading: Reading) -> bool:
    return any(entry.said.doubt is LONE_ZERO for entry in reading.entries)


def _starts_with_a_list(reading: Reading, shape: Shape) -> bool:
    return any(any(symbols_offered(entry.place.text, shape)) for entry in reading.entries[:1])


def _without_a_list(reading: Reading, shape: Shape) -> Reading:
    """A list that ends in "black, white" reads as a turn, but not where no other has such marks."""
    notations = [entry.said.notation for entry in reading.entries]
    is_odd = notations[:1] == ["marks"] and notations[1:] and "marks" not in notations[1:]
    if not (is_odd and _starts_with_a_list(reading, shape)):
        return reading
    note = f"Line {reading.entries[0].place.number} is taken for a list of the symbols."
    return Reading(reading.entries[1:], [note, *reading.notes])


def _fits_case(reading: Reading, shape: Shape) -> bool:
    codes = [entry.code for entry in reading.entries]
    if shape.case == "upper":
        return not all(map(str.islower, codes))
    # Among guesses in capitals, the Type of "Type your guess" is prose.
    words = [code for code in codes if code.isalpha() and not shape.has_few_letters]
    return not (any(map(str.istitle, words)) and any(map(str.isupper, codes)))
