"""The text between two guesses on a line: which of it could be a reply, and which is prose."""

import re
from functools import lru_cache
from typing import NamedTuple

from pegwise.formats.transcripts.prose.phrases import MODIFIER, split_reply_from_prose
from pegwise.formats.transcripts.replies.any_feedback import read_reply
from pegwise.formats.transcripts.replies.kinds import Kind, KindPattern, kinds_named
from pegwise.formats.transcripts.replies.peg_marks import SQUARE_ROW
from pegwise.formats.transcripts.replies.shapes import reply_shape
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.replies.tokens import (
    Token,
    kinds_of,
    meaning_of,
    tokens_in,
    with_compounds,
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
_COUNTS_NO_PEGS = "(?! DASH? [HALF PLACING RIGHT WRONG THING])"
_NUMBERED = [
    (kind, KindPattern(pattern))
    for kind, pattern in [
        (
            Kind.COUNTER,  # tries left: 9; 3024 possibilities
            "[TURN PROMPT]? COUNTER{1,3} COLON NUMBER"
            " | NUMBER [TURN PROMPT]? COUNTER{1,3}+ (?!COLON NUMBER) | COUNTER NUMBER",
        ),
        (Kind.COLON, "((?<=TURN NUMBER) | (?<=TURN HASH NUMBER)) OF NUMBER"),  # attempt 2 of 10
        (Kind.TURN, f"TURN HASH? NUMBER {_COUNTS_NO_PEGS} | TURN OPEN NUMBER CLOSE"),  # guess [3]
        (Kind.PROMPT, f"PROMPT HASH? NUMBER {_COUNTS_NO_PEGS}"),  # sample 3
        (Kind.NEW_GAME, "TITLE HASH? NUMBER"),  # game 2
        (
            Kind.COLON,  # How many blacks? (0 - 4)
            "(?<=[ANY_EXACT ANY_NEAR] QUERY) OPEN NUMBER DASH? NUMBER CLOSE"
            " | OPEN NUMBER DASH? NUMBER CLOSE (?=[COLON QUERY UNTOLD])",
        ),
    ]
]
_LIKE_A_REPLY = KindPattern(  # a count near a name, a denial, or a place with no count
    "[AMOUNT ALL] [THING UNKNOWN NOT AND]{0,3} [ANY_EXACT ANY_NEAR PLACING RIGHT WRONG LIKENESS]"
    " | [ANY_EXACT ANY_NEAR PLACING LIKENESS] COLON? NUMBER"
    " | NOT THING? [EXACT RIGHT NEAR]"
    " | ^ THING? RIGHT? AND? PLACING"
)
_STRAY_NUMBER = KindPattern("NUMBER (?! DASH? THING)")  # but not "a 4-digit number"
_COUNTS_SOMETHING = KindPattern(  # Grey pegs: 2
    "[DASH ARROW ALL OPEN]?"
    " ([^NUMBER STOP]{1,6} [COLON ARROW DASH] NUMBER | NUMBER [UNKNOWN THING]{1,3}) [STOP CLOSE]?"
)
_A_CORRECTION = KindPattern(  # Edit: it was 1 bull
    "CORRECTION .{0,20} AMOUNT THING? [HALF PLACING RIGHT WRONG]"
    " | NUMBER ANY_EXACT THING? COMMA? AND? NUMBER ANY_NEAR"
)
_RUNS_ON = KindPattern("[NUMBER HALF PLACING] THING? COMMA UNKNOWN")
_TWO_SENTENCES = KindPattern("PLACING [STOP DASH COLON]* NUMBER (?=THING? RIGHT)")
_IN_A_LABEL = kinds_named("TURN PROMPT REPLY QUESTION THING ORDINAL BREAK")
_CORRECT = KindPattern("[COLON ARROW DASH]* RIGHT STOP [COLON ARROW DASH]*")  # Correct!
_DASHES = KindPattern("REPLY? COLON? ARROW? (DASH+)")
_ASKS_FOR_A_COUNT = KindPattern("[QUESTION QUERY] | [EXACT NEAR] COLON")


class Passage(NamedTuple):
    """What is known of the text between two guesses on a line."""

    kinds: str  # of all its tokens
    reply_tokens: tuple[Token, ...]  # those of a reply, a part of one, or a question for one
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
        """Whether it says that the game is won."""
        return Kind.WIN in self.kinds or bool(_CORRECT.fullmatch(self.kinds))


def passage_in(text: str, style: Style, pegs: int, starts_line: bool, leads: bool) -> Passage:
    """The passage that the text is. It `leads` if a guess follows on its line."""
    read = _short_passage if len(text) < 500 else _long_passage
    return read(text, style, pegs, starts_line, leads)


def _passage_in(text: str, style: Style, pegs: int, starts_line: bool, leads: bool) -> Passage:
    label, text = _without_label(text, starts_line, leads)
    has_rows = reply_shape(style).is_a_row
    reply, text = _rows_of_marks(text, style, pegs) if has_rows else ([], text)
    tokens = with_compounds(tokens_in(text, style.marks), _NUMBERED)
    kinds = kinds_of(tokens)
    labels = [label, *(t.number for t in tokens if t.kind == Kind.TURN and t.number is not None)]
    if has_rows:
        prose = [kinds] if kinds.strip(Kind.BREAK) else []
    else:
        reply, phrases = split_reply_from_prose(tokens, style, pegs)
        reply, prose = _as_marks(reply, tokens, pegs, leads), list(map(kinds_of, phrases))
    seconds = [tokens[match.end() - 1].text.casefold() for match in _TWO_SENTENCES.finditer(kinds)]
    return Passage(
        kinds=kinds,
        reply_tokens=tuple(reply),
        label=labels[-1],
        has_two_sentences=any(word != "another" for word in seconds),
        has_prose=bool(prose),
        is_wordy=any(phrase.strip(_IN_A_LABEL) for phrase in prose),
        is_like_a_reply=not has_rows and any(map(_LIKE_A_REPLY.search, prose)),
        could_modify=any(MODIFIER.search(one) or _STRAY_NUMBER.search(one) for one in prose)
        # "1 is different" states no rule on repeats.
        or any(t.kind == Kind.NO_REPEATS and t.number not in (None, 0, pegs) for t in tokens),
        could_correct=bool(prose and not leads and _A_CORRECTION.search(kinds)),
        counts_something=bool(not reply and _COUNTS_SOMETHING.fullmatch(kinds))
        and all((token.number or 0) <= pegs for token in tokens),
        runs_on=bool(reply and _RUNS_ON.search(kinds)),
    )


# A program repeats itself, and each attempt at a reading meets the same passages.
_short_passage, _long_passage = lru_cache(1024)(_passage_in), lru_cache(2)(_passage_in)


def _without_label(text: str, starts_line: bool, leads: bool) -> tuple[int | None, str]:
    """The number of the text's label, if any, and the rest of it."""
    if starts_line:
        whole = (_WHOLE_LABEL if leads else _LONE_LABEL).fullmatch(text)
        label = whole or _FIRST_LABEL.match(text)
    else:
        label = _LAST_LABEL.search(text) if leads else None
    if not label:
        return None, text
    return int(label[1]) if label[1] else None, text[: label.start()] + text[label.end() :]


def _as_marks(reply: list[Token], tokens: list[Token], pegs: int, leads: bool) -> list[Token]:
    """The tokens of the reply, with a bare BULL COW taken for marks, and a dash for none."""
    kinds = kinds_of(tokens)
    if not reply:
        dashes = _DASHES.fullmatch(kinds)
        return tokens[-1:] if dashes and len(dashes[1]) in (1, pegs) and not leads else []
    are_names = all((meaning_of(token.text) or "").endswith("-once") for token in reply)
    if are_names and not _ASKS_FOR_A_COUNT.search(kinds):
        marks = {Kind.EXACT: Kind.EXACT_MARK, Kind.NEAR: Kind.NEAR_MARK}
        return [token._replace(kind=marks.get(token.kind, token.kind)) for token in reply]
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
    if len(rows) == 1 and (written := read_reply(rows[0], style, pegs)):
        kind = Kind.ROW if rows[0].strip("-_. ") else Kind.DASH
        return [Token(kind, style.feedback.marks(written.value))], rest
    return [Token(Kind.ROW, "")] if rows else [], rest
