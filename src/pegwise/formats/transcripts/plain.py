"""Plain turns: a label, a guess and its reply, with nothing else around them."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

from pegwise.formats.transcripts.found import FoundTurn, Place, Reading
from pegwise.formats.transcripts.guesses import GuessShape, code_in, first_word, guess_pattern
from pegwise.formats.transcripts.replies.any_feedback import longest_reply, read_reply
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.replies.tokens import meaning_of
from pegwise.formats.transcripts.replies.written import WrittenReply
from pegwise.formats.transcripts.vocabulary import ALNUM, phrases_of
from pegwise.records.turns import MAX_TURNS, too_many_turns

_GAP = re.compile(r"[\s;,]*")
_BREAK, _BREAK_OR_COMMENT = re.compile("[;,]|$"), re.compile("[;,#]|$")
_OPEN_BRACKET = re.compile(r"[\[({][^\[({\])}]*$")
NUMBERED = re.compile(r"#(\d{1,3})(?:\s*[:.)]|\s+-(?=\s)|(?=[\s,;]))[\s,;]*")
_LIKE_A_TURN = re.compile(r"\W*(\d\d+\W+\S|[A-Z]{3,}\W*\d)")
_DATE = re.compile(r"\W*\d{4}[-/.]\d\d[-/.]\d\d\b")
_COUNT_THEN_PEGS = re.compile(r"\d+,\s*\w+(?: \w+)+")  # the "2, 4 5" of "1 2 3,0,2, 4 5 6,1,1"
_MAX_BREAKS = 12  # commas inside one reply
# Words that go on with a reply after a comma, even where they could start a turn.
_GO_ON = (
    *("and", "link", "article", "both", "nothing", "thing", "reply"),
    *("right", "wrong", "elsewhere", "exact", "near", "b"),
)


class FoundGuess(NamedTuple):
    """A guess in free text, with the number of its label."""

    place: Place
    code: str
    label: int | None = None
    reply: WrittenReply | None = None  # if the turn is plain
    start: int = 0  # on its line, with its label
    end: int = 0  # likewise, with its reply


class PlainTurns(NamedTuple):
    """The plain turns that a line starts with, and whether they are all that it has."""

    turns: list[FoundGuess]
    end: int  # of the turns: a comment or something else may follow
    is_all: bool


def has_comments(shape: GuessShape, style: Style) -> bool:
    """Whether # starts a comment: it may be a symbol or a mark."""
    return "#" not in "".join((*shape.alphabet, *(style.marks or ())))


def could_be_a_label(text: str) -> bool:
    """Whether a line that starts with # may still hold a turn."""
    return bool(_hash_label(text.lstrip(), 0))


def _hash_label(line: str, at: int) -> re.Match[str] | None:
    """The label here, such as #1, unless a date follows it."""
    label = NUMBERED.match(line, at)
    return None if label and _DATE.match(line, label.end()) else label


def starts_with_date(text: str) -> bool:
    """Whether it starts as 2026-05-01, which would also read as a guess and two counts."""
    return bool(_DATE.match(text))


@cache
def label_pattern() -> re.Pattern[str]:
    """The pattern of a label, such as "Guess 2:", "2." or "2".

    Its groups are the number after a word, one with punctuation, and a bare one.
    """
    return re.compile(
        rf"(?:(?:{'|'.join(phrases_of('en')['turn'])})\b[ #]*"
        r"(?:(\d{1,4})(?:\s*[:.)=]|\s+-|(?=\s+\S+\s+\S))|[:=])?"
        r"|(?!\[\d\](?:\[\w\]| \[\w\] \[))[(\[]?(\d{1,4})\s*[.):\]]"  # but [1][2][3] is a guess
        r"|(?!0\d\d)(\d{1,4})[\s,;]+(?=\w\w)|[-*•>](?=\s))\s*",
        re.IGNORECASE,
    )


def read_plain(lines: Sequence[Place], shape: GuessShape, style: Style) -> Reading | None:
    """The turns, or None unless every line is made of plain ones, with their labels in order."""
    reader, turns, last = PlainReader(shape, style), list[FoundTurn](), -1
    for place in lines:
        guesses, _, is_all = reader.turns_in(place, len(turns))
        if not is_all or (not guesses and could_be_a_label(place.text)):
            return None
        for guess in guesses:
            if not guess.reply or (guess.label is not None and guess.label <= last):
                return None
            last = last if guess.label is None else guess.label
            turns.append(FoundTurn(place, guess.code, guess.reply))
    return Reading(turns, [])


class PlainReader:
    """Reads plain turns of one peg count."""

    def __init__(self, shape: GuessShape, style: Style) -> None:
        self._pegs, self._style, self._guess = shape.pegs, style, guess_pattern(shape)
        self._label, self.has_comments = label_pattern(), has_comments(shape, style)
        self._break = _BREAK_OR_COMMENT if self.has_comments else _BREAK

    def turns_in(self, place: Place, turns_so_far: int) -> PlainTurns:
        """As many plain turns as the line starts with."""
        line, at, turns = place.text, 0, list[FoundGuess]()
        while (at := _after_gap(line, at)) < len(line):
            if line[at] == "#" and self.has_comments:
                found = self._numbered_turn(place, at)
                if not found:
                    return PlainTurns(turns, at, bool(turns) or not self._is_garbled(line, at))
            elif not (found := self._labelled_turn(place, at, turns_so_far + len(turns))):
                return PlainTurns(turns, at, False)
            turns.append(found)
            at = found.end
            if turns_so_far + len(turns) > MAX_TURNS:
                raise too_many_turns()
        return PlainTurns(turns, at, True)

    def _numbered_turn(self, place: Place, at: int) -> FoundGuess | None:
        """A turn such as "#1 1234 1A1B", whose # starts no comment."""
        if not (label := _hash_label(place.text, at)):
            return None
        return self._guess_at(place, at, label.end(), int(label[1]))

    def _is_garbled(self, line: str, at: int) -> bool:
        """Whether a faulty turn follows a label such as #1. "#123 1 0" is a turn struck out."""
        label = _hash_label(line, at)
        is_like_a_turn = label and _LIKE_A_TURN.match(line, label.end())
        return bool(is_like_a_turn) and not any(self._readings_at(line, at + 1))

    def _labelled_turn(self, place: Place, at: int, turns_so_far: int) -> FoundGuess | None:
        """The turn here, with or without a label."""
        line = place.text
        label = self._label.match(line, at)
        # A bare number is a label only if it is the turn's own.
        if not label or (label[3] and int(label[3]) - turns_so_far not in (0, 1)):
            return self._guess_at(place, at, at, None)
        number = label[1] or label[2] or label[3]
        labelled = partial(self._guess_at, place, at, label.end(), int(number) if number else None)
        if not label[0][0].isalpha():
            return self._guess_at(place, at, at, None) or labelled()  # "682: 1 0" has no label
        if turn := labelled():
            return turn
        # The word of "Guess 1: ..." is no guess, but that of "Guess: 1 2" is.
        is_label = (label[1] and label[0].endswith(": ")) or not _could_go_on(
            meaning_of(first_word(line, label.end()))
        )
        return None if is_label else self._guess_at(place, at, at, None)

    def _guess_at(self, place: Place, start: int, at: int, label: int | None) -> FoundGuess | None:
        """The guess with the longest reply that follows it."""
        line, found, following = place.text, None, None
        for code, reply, end in self._readings_at(line, at):
            # In "ABC BW; BWB BB" the second guess could pass for more marks.
            if reply.is_whole or not following:
                found = FoundGuess(place, code, label, reply, start, end)
                if reply.is_whole or self._is_labelled(line, after := _after_gap(line, end)):
                    break
                following = next(self._readings_at(line, after), None)
                if following and not _could_be_a_reply(following[0]):
                    break
        return found

    def _is_labelled(self, line: str, at: int) -> bool:
        """Whether a label and a guess start here."""
        label = self._label.match(line, at)
        return bool(label and (label[1] or label[2]) and self._guess.match(line, label.end()))

    def _readings_at(self, line: str, at: int) -> Iterator[tuple[str, WrittenReply, int]]:
        """The guess with each reply that could follow it, the shortest first."""
        if not (guess := self._guess.match(line, at)):
            return
        start, pegs = guess.end(), self._pegs
        # A reply that touches its guess is one word from a digit on, or the guess is just too long.
        is_glued = re.match(ALNUM, line[start : start + 1])
        breaks = self._break.finditer(line, start, start + longest_reply(pegs) + 1)
        for mark in islice(breaks, _MAX_BREAKS if pegs < _MAX_BREAKS else 32):
            if (end := mark.start()) - start > longest_reply(pegs):
                return
            text = line[start:end]
            if is_glued and not (text[0].isdigit() and text.rstrip().replace("?", "0").isalnum()):
                return
            if mark[0] in (",", ";") and _OPEN_BRACKET.search(text):
                continue  # in "0 cows; 2. [B, A, B]" the bracket opens the next guess
            if reply := read_reply(text, self._style, pegs):
                yield code_in(guess), reply, end
            if mark[0] == "#" or (mark[0] == ";" and text.strip() and self._starts_anew(line, end)):
                return

    def _starts_anew(self, line: str, at: int) -> bool:
        """Whether another turn starts here."""
        guess = self._guess.match(line, at := _after_gap(line, at))
        if guess and not line[guess.end() : guess.end() + 1].isalpha():  # not the Whit of White
            return not _could_be_a_reply(code_in(guess))
        return self._is_labelled(line, at)


def _could_go_on(meaning: str | None) -> bool:
    """Whether a word of this meaning could be more of a reply."""
    return not meaning or meaning.isdigit() or meaning.partition("-")[0] in _GO_ON


def _could_be_a_reply(code: str) -> bool:
    """Whether a guess could also be the rest of the reply before it, as in "1 bull, one white"."""
    if _COUNT_THEN_PEGS.fullmatch(code):
        return True
    meaning = meaning_of(code) if code.isalpha() else None
    return _could_go_on(meaning) and bool(meaning or len(code) <= 3)


def _after_gap(line: str, at: int) -> int:
    """The place after any spaces, commas and semicolons."""
    gap = _GAP.match(line, at)
    return gap.end() if gap else at
