"""The peg counts that a text suggests."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import filterfalse, islice

from pegwise.formats.transcripts.entries import Place
from pegwise.formats.transcripts.guesses import (
    Shape,
    first_word,
    letter_pattern,
    run_length,
    run_pattern,
)
from pegwise.formats.transcripts.plain import NUMBERED, label_pattern
from pegwise.formats.transcripts.prose.symbol_lists import without_symbol_lists
from pegwise.formats.transcripts.replies.any_feedback import read_reply
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.replies.tokens import meaning_of
from pegwise.formats.transcripts.vocabulary import ALNUM
from pegwise.records.turns import MAX_TURNS

MAX_PEGS_IN_PROSE = 64

_KEY_PEGS = "⚫⚪⬛⬜"


def of_first_turn(line: str, shape: Shape) -> list[int]:
    """For a line that starts with a plain turn, the likeliest first."""
    line = line.strip()
    line = line[numbered.end() :] if (numbered := NUMBERED.match(line)) else line
    starts = [0]
    if label := label_pattern().match(line):
        is_likely_a_code = len(label[2] or label[3] or "") > 2
        starts.insert(is_likely_a_code, label.end())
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
            counts += [len(word) - 2, 1, len(word.rstrip(_KEY_PEGS)) * (word == line[start:])]
    return sorted((count for count in dict.fromkeys(counts) if count > 0), key=lambda c: c == 1)


def of_marked_word(lines: Sequence[Place], style: Style) -> int | None:
    """The length of the first word that leads a line with its row of marks: codes are words."""
    for place in lines:
        word, row, *_ = *filterfalse(meaning_of, re.findall(r"[\w-]{3,64}", place.text)), "", ""
        if word.isalpha() and read_reply(row, style, len(word)):
            return len(word)
    return None


def votes(lines: Sequence[Place], shape: Shape, style: Style, pegs: int | None) -> Counter[int]:
    """How many different codes of each length stand out. A word counts less, but for capitals."""
    longest = shape._replace(pegs=MAX_PEGS_IN_PROSE)  # so only a list that is announced is left out
    texts = (without_symbol_lists(text, longest) for text in dict.fromkeys(p.text for p in lines))
    codes = dict.fromkeys(code for text in texts for code in _codes(text, shape))
    tally: Counter[int] = Counter()
    for length, code in islice(codes, 4 * MAX_TURNS):
        could_be_marks = code.isalpha() or style.feedback.tells_marks
        # Two numbers are more often a reply than a code, unless they are quoted.
        lengths = [pegs] if pegs else range(2 if set(code) & {*"'\""} else 3, MAX_PEGS_IN_PROSE + 1)
        if length not in lengths or (could_be_marks and read_reply(code, style, length)):
            continue
        tally[length] += 3 if code.isupper() or not code.isalpha() else 1 + code.islower()
    return tally


def _codes(line: str, shape: Shape) -> Iterator[tuple[int, str]]:
    for run in run_pattern(shape).finditer(line):
        # Its last one or two may be the reply.
        length = run_length(run)
        is_closed = re.match(r"\s?[:=)\]]|\s?->", line[run.end() : run.end() + 3])
        is_numeric = run[0][-1].isdigit() and run[1] in (None, "|", " | ") and not is_closed
        yield from ((length - less, run[0]) for less in range(3 if is_numeric else 1))
    together = rf"(?<!{ALNUM}){letter_pattern(shape)}{{2,}}+(?!{ALNUM})"
    for match in re.finditer(together, line, re.IGNORECASE):
        word = match[0]
        if not word.isalpha():
            yield from [(len(word), word)] * bool(shape.symbols and word.strip(_KEY_PEGS))
        elif _stands_out(match, shape) and not meaning_of(word):
            yield len(word), word


def _stands_out(match: re.Match[str], shape: Shape) -> bool:
    """Whether a word is more likely a guess than prose."""
    word, line, (start, end) = match[0], match.string, match.span()
    if shape.has_few_letters or word.isupper():
        return True
    before, after = line[max(0, start - 4) : start], line[end : end + 4]
    return not re.search(r"[^\W\d]\s*$", before) and not re.match(r"\s[^\W\d]{2}|[!',]", after)
