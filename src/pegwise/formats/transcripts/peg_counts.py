"""The peg counts that a text suggests."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import filterfalse, islice

from pegwise.formats.transcripts.found import Place
from pegwise.formats.transcripts.guesses import (
    GuessShape,
    first_word,
    letter_pattern,
    run_length,
    run_pattern,
)
from pegwise.formats.transcripts.plain import NUMBERED, label_pattern
from pegwise.formats.transcripts.prose.symbol_lists import without_symbol_lists
from pegwise.formats.transcripts.replies.any_feedback import read_reply
from pegwise.formats.transcripts.replies.shapes import reply_shape
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.replies.tokens import meaning_of
from pegwise.formats.transcripts.vocabulary import ALNUM
from pegwise.records.turns import MAX_TURNS

MAX_PEGS_IN_PROSE = 64

_KEY_PEGS = "⚫⚪⬛⬜"


def of_first_turn(line: str, shape: GuessShape) -> list[int]:
    """The counts for a line that starts with a plain turn, the likeliest first."""
    if shape.given_pegs:
        return [shape.given_pegs]
    line = line.strip()
    if numbered := NUMBERED.match(line):
        line = line[numbered.end() :]
    starts = [0]
    if label := label_pattern().match(line):
        is_likely_a_code = len(label[2] or label[3] or "") > 2
        starts = [0, label.end()] if is_likely_a_code else [label.end(), 0]
    counts = []
    for start in starts:
        opened = len(line) - len(line[start:].lstrip("[('\" "))
        if run := run_pattern(shape).match(line, opened):
            length = run_length(run)
            counts += [length - 2, length, length - 1, *range(2, min(length, 33))]
        word = first_word(line, start)
        compact = re.fullmatch(r"(\D+)\d.*", word)
        counts += [len(compact[1]), len(word)] if compact else [len(word)]
        if shape.symbols:
            counts += [len(word) - 2, 1]
            if word == line[start:]:
                counts.append(len(word.rstrip(_KEY_PEGS)))
    return sorted((count for count in dict.fromkeys(counts) if count > 0), key=lambda c: c == 1)


def of_marked_word(lines: Sequence[Place], style: Style) -> int | None:
    """The length of the first word that leads a line with its row of marks: codes are words."""
    for place in lines:
        word, row, *_ = *filterfalse(meaning_of, re.findall(r"[\w-]{3,64}", place.text)), "", ""
        if word.isalpha() and read_reply(row, style, len(word)):
            return len(word)
    return None


def votes(
    lines: Sequence[Place], shape: GuessShape, style: Style, pegs: int | None
) -> Counter[int]:
    """How many different codes of each length stand out. A word counts less, but for capitals."""
    longest = shape._replace(pegs=MAX_PEGS_IN_PROSE)  # so only a list that is announced is left out
    texts = (without_symbol_lists(text, longest) for text in dict.fromkeys(p.text for p in lines))
    codes = dict.fromkeys(code for text in texts for code in _codes(text, shape))
    tally: Counter[int] = Counter()
    for length, code in islice(codes, 4 * MAX_TURNS):
        could_be_marks = code.isalpha() or reply_shape(style).is_a_row
        # Two numbers are more often a reply than a code, unless they are quoted.
        lengths = [pegs] if pegs else range(2 if set(code) & {*"'\""} else 3, MAX_PEGS_IN_PROSE + 1)
        if length not in lengths or (could_be_marks and read_reply(code, style, length)):
            continue
        if code.isupper() or not code.isalpha():
            tally[length] += 3
        else:
            tally[length] += 2 if code.islower() else 1
    return tally


def _codes(line: str, shape: GuessShape) -> Iterator[tuple[int, str]]:
    """Whatever in the line could be a code, with each length that it could have."""
    for run in run_pattern(shape).finditer(line):
        # Its last one or two may be the reply.
        length = run_length(run)
        is_closed = re.match(r"\s?[:=)\]]|\s?->", line[run.end() : run.end() + 3])
        is_numeric = run[0][-1].isdigit() and run[1] in (None, "|", " | ") and not is_closed
        yield from ((length - less, run[0]) for less in range(3 if is_numeric else 1))
    together = rf"(?<!{ALNUM}){letter_pattern(shape)}{{2,}}+(?!{ALNUM})"
    for match in re.finditer(together, line, re.IGNORECASE):
        word = match[0]
        if word.isalpha():
            could_be_a_code = _stands_out(match, shape) and not meaning_of(word)
        else:
            could_be_a_code = bool(shape.symbols and word.strip(_KEY_PEGS))
        if could_be_a_code:
            yield len(word), word


def _stands_out(match: re.Match[str], shape: GuessShape) -> bool:
    """Whether a word is more likely a guess than prose."""
    word, line, (start, end) = match[0], match.string, match.span()
    if shape.has_few_letters or word.isupper():
        return True
    before, after = line[max(0, start - 4) : start], line[end : end + 4]
    return not re.search(r"[^\W\d]\s*$", before) and not re.match(r"\s[^\W\d]{2}|[!',]", after)
