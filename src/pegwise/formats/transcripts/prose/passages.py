"""The text between two guesses on a line: which of it could be a reply, and which is prose."""

import re
from functools import lru_cache
from typing import NamedTuple

from pegwise.formats.transcripts.prose.phrases import BREAKS, MODIFIER, sorted_out
from pegwise.formats.transcripts.replies.any_feedback import read_reply
from pegwise.formats.transcripts.replies.peg_marks import SQUARE_ROW
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.replies.tokens import (
    Token,
    joined,
    kinds_of,
    meaning_of,
    tokens_in,
)

_BULLET = r"[\s>*•●|(\[#-]{0,12}"
# "1. ", "#1 ", "A) " or a bullet, with more to come
_FIRST_LABEL = re.compile(
    rf"{_BULLET}(?:(\d{{1,3}})(?:[.):\]]|(?<=#\d)|(?<=#\d\d))|[A-Za-z][.)])[\s*]+(?=\S)"
    r"|\s*[•●]\s+(?=\w\w)"
)
# Before a guess, "S1:" and "| 1 |" are labels too; on a line of its own, only such as "B)" is.
_WHOLE_LABEL = re.compile(rf"{_BULLET}(?:[A-Za-z]?(\d{{1,3}})|[A-Za-z](?=[.):]))?[\s.):\]|*=>-]*")
_LONE_LABEL = re.compile(r"\s*(?:(\d{1,3})|[A-Za-z])\)\s*")
# That of the next turn in a paragraph
_LAST_LABEL = re.compile(r"(?<=[^\W\d][.,;!\s])\s?(?:•|\(?(\d{1,2})[.)]|[A-Z][.)])\s{0,3}$")

# Numbers that count no pegs. Each becomes one token of this kind.
_NUMBERED = [
    (re.compile(pattern), kind)
    for pattern, kind in [
        (r"[LP]?C{1,3}:n|n[LP]?C{1,3}+(?!:n)|Cn", "C"),  # tries left: 9; 3024 possibilities
        (r"(?<=Ln)/n|(?<=L#n)/n", ":"),  # attempt 2 of 10
        (r"L#?n(?!_?[kKwWbextzT])|L\(n\)", "L"),  # guess #3; guess [3]
        (r"P#?n(?!_?[kKwWbextzT])", "P"),  # sample 3
        (r"I#?n", "G"),  # game 2
        (r"(?<=[kKwW]Q)\(n_?n\)|\(n_?n\)(?=[:Q?])", ":"),  # How many blacks? (0 - 4)
    ]
]
# In the kinds of prose. A count near a name, a denial, or a place with no count is like a reply.
_LIKE_A_REPLY = re.compile("[n0*][Tu!&]{0,3}[kKwWextzl]|[kKwWexl]:?n|!T?[ktw]|^T?t?&?[ex]")
_STRAY_NUMBER = re.compile("n(?!_?T)")  # but not "a 4-digit number"
_COUNTS_SOMETHING = re.compile(r"[_>*(]?(?:[^n.]{1,6}[:>_]n|n[uT]{1,3})[.)]?")  # Grey pegs: 2
_A_CORRECTION = re.compile("F.{0,20}[n0]T?[kKwWbextz]|n[kK]T?,?&?n[wW]")  # Edit: it was 1 bull
_RUNS_ON = re.compile("[nkKwWbex]T?,u")
_TWO_SENTENCES = re.compile(r"[ex][._:]*n(?=T?t)")


class Passage(NamedTuple):
    kinds: str  # of all its tokens
    reply: tuple[Token, ...]  # or a part of one, or a question that asks for one
    label: int | None
    has_two_sentences: bool  # in its reply, each of which could be a whole one
    has_prose: bool
    is_wordy: bool  # the prose is more than labels
    is_like_a_reply: bool  # some of the prose is
    could_modify: bool  # the prose has a number, or a word such as "not"
    could_correct: bool  # the prose gives an earlier reply anew
    counts_something: bool  # it is only a few unknown words and a number of pegs
    runs_on: bool  # a comma joins unknown words to the reply

    @property
    def is_a_win(self) -> bool:
        return "V" in self.kinds or self.kinds.strip(":>_") == "t."  # Correct!


def passage_in(text: str, style: Style, pegs: int, starts_line: bool, leads: bool) -> Passage:
    """It `leads` if a guess follows on its line."""
    read = _short_passage if len(text) < 500 else _long_passage
    return read(text, style, pegs, starts_line, leads)


def _passage_in(text: str, style: Style, pegs: int, starts_line: bool, leads: bool) -> Passage:
    label, text = _without_label(text, starts_line, leads)
    has_rows = style.feedback.tells_marks
    reply, text = _rows_of_marks(text, style, pegs) if has_rows else ([], text)
    tokens = tokens_in(text, style.marks)
    for pattern, kind in _NUMBERED:
        tokens = joined(tokens, pattern, kind)
    kinds = kinds_of(tokens)
    labels = [label, *(t.number for t in tokens if t.kind == "L" and t.number is not None)]
    if has_rows:
        prose = [kinds] if kinds.strip(BREAKS) else []
    else:
        reply, phrases = sorted_out(tokens, style, pegs)
        reply, prose = _as_marks(reply, tokens, pegs, leads), list(map(kinds_of, phrases))
    seconds = [tokens[match.end() - 1].text.casefold() for match in _TWO_SENTENCES.finditer(kinds)]
    return Passage(
        kinds=kinds,
        reply=tuple(reply),
        label=labels[-1],
        has_two_sentences=any(word != "another" for word in seconds),
        has_prose=bool(prose),
        is_wordy=any(phrase.strip(f"LPRHTO{BREAKS}") for phrase in prose),
        is_like_a_reply=not has_rows and any(map(_LIKE_A_REPLY.search, prose)),
        could_modify=any(MODIFIER.search(one) or _STRAY_NUMBER.search(one) for one in prose)
        or any(t.kind == "Z" and t.number not in (None, 0, pegs) for t in tokens),  # 1 is different
        could_correct=bool(prose and not leads and _A_CORRECTION.search(kinds)),
        counts_something=bool(not reply and _COUNTS_SOMETHING.fullmatch(kinds))
        and all((token.number or 0) <= pegs for token in tokens),
        runs_on=bool(reply and _RUNS_ON.search(kinds)),
    )


# A program repeats itself, and each attempt at a reading meets the same passages.
_short_passage, _long_passage = lru_cache(1024)(_passage_in), lru_cache(2)(_passage_in)


def _without_label(text: str, starts_line: bool, leads: bool) -> tuple[int | None, str]:
    if starts_line:
        whole = (_WHOLE_LABEL if leads else _LONE_LABEL).fullmatch(text)
        label = whole or _FIRST_LABEL.match(text)
    else:
        label = _LAST_LABEL.search(text) if leads else None
    if not label:
        return None, text
    return int(label[1]) if label[1] else None, text[: label.start()] + text[label.end() :]


def _as_marks(reply: list[Token], tokens: list[Token], pegs: int, leads: bool) -> list[Token]:
    """With no count, BULL COW is a row of marks, and a dash may be an empty row."""
    kinds = kinds_of(tokens)
    if not reply:
        return tokens[-1:] if not leads and re.fullmatch(f"R?:?>?(_|_{{{pegs}}})", kinds) else []
    are_names = all((meaning_of(token.text) or "").endswith("-once") for token in reply)
    if are_names and not re.search("[HQ]|[kw]:", kinds):
        return [token._replace(kind=token.kind.upper()) for token in reply]
    return reply


def _rows_of_marks(text: str, style: Style, pegs: int) -> tuple[list[Token], str]:
    """The rows, and the text without them. Two rows, or one of another length, make no reply."""
    if rows := SQUARE_ROW.findall(text):
        rest = SQUARE_ROW.sub(".", text)
    else:
        tail = re.split("[:=>?]", text)[-1]
        spaced = rf"\b(?:\w ){{{pegs - 1}}}\w(?!\S| \w\b)|\[[^][]*\]|[^\s,;:]+"
        words = [tail] if read_reply(tail, style, pegs) else re.findall(spaced, text)
        rows = [word for word in words if len(word) >= pegs and read_reply(word, style, pegs)]
        rest = text.replace(rows[0], ".") if rows else text
    marks = [read_reply(row, style, pegs) for row in rows[:2]]
    if len(rows) == 1 and marks[0]:
        return [
            Token("m" if rows[0].strip("-_. ") else "_", style.feedback.marks(marks[0].reply))
        ], rest
    return [Token("m", "")] * bool(rows), rest
