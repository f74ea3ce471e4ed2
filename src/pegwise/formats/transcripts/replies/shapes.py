"""All that differs by the shape of a reply: blacks and whites, one number, marks, or any text."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from pegwise.core.cures import Cure
from pegwise.core.feedback import Feedback, Told
from pegwise.core.quoting import quoted
from pegwise.formats.transcripts.replies.kinds import Kind, KindPattern
from pegwise.formats.transcripts.replies.named_feedback import (
    BLACKS_FEEDBACK,
    FOR_A_ROW,
    IF_ONLY_BLACKS,
)
from pegwise.formats.transcripts.replies.notations import read_any_notation
from pegwise.formats.transcripts.replies.peg_marks import read_peg_marks
from pegwise.formats.transcripts.replies.style import USUAL_ORDER, Style
from pegwise.formats.transcripts.replies.tokens import Token, kinds_of, spoken, tokens_in
from pegwise.formats.transcripts.replies.written import WrittenReply
from pegwise.formats.transcripts.writer import as_typed

Advice = tuple[str, *tuple[Cure, ...]]
"""What is wrong, and the cures."""

OWN_WORDS = Cure("Name the words for exact and for near with {}.", "marks")
_OWN_MARKS = Cure("If it has one mark per peg, name the exact and the near with {}.", "marks")
_OTHER_FEEDBACK = Cure("For other kinds of reply, see {}.", "feedback")
_REWRITE = Cure("Write blacks and whites, as in '1 2'.")

_OUT_OF = KindPattern("[^AMOUNT]*? (?<!HALF) (AMOUNT) THING? OF NUMBER")  # 1/4; 2 digits out of 4
_SHARED_COUNT = KindPattern("[SHARED RIGHT]* (AMOUNT) [SHARED RIGHT]*")
_ONE_NUMBER = KindPattern("NUMBER [RIGHT SHARED]?")
_IN_OTHER_WORDS = KindPattern(
    "(NUMBER UNKNOWN){1,2} | (UNKNOWN+ NUMBER){1,2} | UNKNOWN [ANY_EXACT ANY_NEAR] NUMBER"
)
_IN_OTHER_MARKS = KindPattern("[UNKNOWN DASH PLUS MARK EXACT]*")
_NOT_UNDERSTOOD = KindPattern("[UNKNOWN HEDGE NOT]")


class ReplyShape:
    """How replies of one shape are read, written and explained.

    This one is for a rule that declares no known shape: a reply is just the rule's own text.
    """

    is_a_row = False
    """It has a mark for each peg, so it may look like a code, and is no phrase."""
    has_halves = False
    """It is read as blacks and whites, of which one may be missing or stand apart."""
    is_one_number = False
    """A lone number is all of it."""

    def read(self, text: str, style: Style, pegs: int) -> WrittenReply | None:
        """The reply that all of the text is."""
        bare = text.strip(" \t,;:|=")
        for own in (bare, bare.replace(" ", ",")):  # a player types spaces for commas
            if (reply := style.feedback.read(own, pegs)) is not None:
                return WrittenReply(reply, "own")
        return None

    def read_tokens(self, tokens: Sequence[Token], style: Style, pegs: int) -> WrittenReply | None:
        """The reply that some tokens from among prose make."""
        return None

    def win(self, style: Style, pegs: int) -> WrittenReply:
        """The reply to a guess that is only said to have won."""
        return WrittenReply(style.feedback.full_reply(pegs), "win")

    def shows_win(self, reply: WrittenReply, style: Style, pegs: int) -> bool:
        """Whether the reply says that the guess is the secret."""
        return style.feedback.shows_win(reply.value, pegs)

    def write(self, reply: WrittenReply, style: Style) -> str:
        """Text that reads back as the reply in this style."""
        return as_typed(style.feedback.write(reply.value))

    def advice(self, text: str, style: Style, pegs: int) -> Advice:
        """Why the text is no reply, and what to do."""
        sample = quoted(self.write(self.win(style, pegs), style))
        return _unknown(text), Cure(f"With {style.feedback.summary}, write it as in {sample}.")


class _Row(ReplyShape):
    """A mark for each peg."""

    is_a_row = True

    def read(self, text: str, style: Style, pegs: int) -> WrittenReply | None:
        bare = text.strip().lstrip(" ,;:|=").rstrip(" ,;")
        rows = (read_peg_marks(one, style.marks) for one in (bare, bare.removesuffix(".")))
        tokens = [Token(Kind.ROW, row) for row in rows if row]
        return self.read_tokens(tokens or tokens_in(text, style.marks), style, pegs)

    def read_tokens(self, tokens: Sequence[Token], style: Style, pegs: int) -> WrittenReply | None:
        rows = (token.text for token in tokens if token.kind in (Kind.ROW, Kind.DASH))
        return next((WrittenReply(row, "marks") for row in rows if len(row) == pegs), None)

    def advice(self, text: str, style: Style, pegs: int) -> Advice:
        if read_peg_marks(text, style.marks):
            return (f"The reply {quoted(text)} needs a mark for each of the {pegs} pegs.",)
        return _unknown(text), Cure("Write G (right), Y (elsewhere) or - for each peg."), _OWN_MARKS


class _Counts(ReplyShape, ABC):
    """One count or two, which may be given out of all the pegs: 2 out of 4."""

    def read(self, text: str, style: Style, pegs: int) -> WrittenReply | None:
        return self.read_tokens(tokens_in(text, style.marks), style, pegs)

    def read_tokens(self, tokens: Sequence[Token], style: Style, pegs: int) -> WrittenReply | None:
        if any((token.number or 0) > max(99, pegs) for token in tokens):
            return None
        out_of = _OUT_OF.match(kinds_of(tokens))
        if not out_of or not tokens[out_of.end() - 1].number == pegs > 1:
            return self._read_counts(spoken(tokens), style, pegs)
        # 1/4 is blacks and whites, unless a word follows or only one number is expected.
        if reply := self._read_counts(spoken(tokens), style, pegs):
            return reply._replace(looks_like="blacks")
        rest = spoken([*tokens[: out_of.end(1)], *tokens[out_of.end() :]])
        is_fraction = tokens[out_of.end() - 2].text == "/" and style.allows_whites
        if is_fraction and kinds_of(rest) == Kind.NUMBER + Kind.RIGHT:
            return WrittenReply((rest[0].number or 0, None), "count", looks_like="blacks")
        return self._read_counts(rest, style, pegs)

    @abstractmethod
    def _read_counts(self, tokens: list[Token], style: Style, pegs: int) -> WrittenReply | None:
        """The reply in tokens that are all spoken."""


class _Total(_Counts):
    """One number, for blacks and whites together."""

    is_one_number = True

    def _read_counts(self, tokens: list[Token], style: Style, pegs: int) -> WrittenReply | None:
        if not (match := _SHARED_COUNT.fullmatch(kinds_of(tokens))):
            return None
        count = tokens[match.start(1)]
        # Two digits are more likely blacks and whites.
        is_a_pair = count.text.isdigit() and len(count.text) > len(str(pegs))
        return None if is_a_pair else WrittenReply(count.number or 0, "count")

    def advice(self, text: str, style: Style, pegs: int) -> Advice:
        return _write_one_number(text, style.feedback)


class _BlacksAndWhites(_Counts):
    """Two counts, in any of the notations."""

    has_halves = True

    def _read_counts(self, tokens: list[Token], style: Style, pegs: int) -> WrittenReply | None:
        return read_any_notation(tokens, style, pegs)

    def win(self, style: Style, pegs: int) -> WrittenReply:
        return WrittenReply((pegs, 0 if style.allows_whites else None), "win")

    def shows_win(self, reply: WrittenReply, style: Style, pegs: int) -> bool:
        return reply.pair[0] == pegs

    def write(self, reply: WrittenReply, style: Style) -> str:
        black, white = ("?" if count is None else count for count in reply.pair)
        return f"{black} {white}" if style.order == USUAL_ORDER else f"{black}A{white}B"

    def advice(self, text: str, style: Style, pegs: int) -> Advice:
        if not style.allows_whites:
            return _write_one_number(text, BLACKS_FEEDBACK)
        if not text:
            return _unknown(text), Cure("Add the blacks and whites, as in '1234 1 2'.")
        tokens = _without_silent(text, style)
        kinds = kinds_of(tokens)
        if _ONE_NUMBER.fullmatch(kinds):
            problem = f"The reply {quoted(text)} is one number. Give blacks and whites."
            return problem, IF_ONLY_BLACKS, _OTHER_FEEDBACK
        if len(read_peg_marks(text, None) or "") == pegs > 2:
            return _unknown(text), FOR_A_ROW
        if _IN_OTHER_WORDS.fullmatch(kinds):
            return _unknown(text), OWN_WORDS
        odd = _NOT_UNDERSTOOD.search(kinds)
        if odd and len(tokens) > 2 and len(word := tokens[odd.start()].text) > 1:
            return f"The reply {quoted(text)} is not understood at {quoted(word)}.", _REWRITE
        return _unknown(text), _OWN_MARKS if _IN_OTHER_MARKS.fullmatch(kinds) else _REWRITE


class _Blacks(_BlacksAndWhites):
    """Blacks alone. Whites that are named are still read, for the rules to take or refuse."""

    is_one_number = True

    def write(self, reply: WrittenReply, style: Style) -> str:
        black, white = reply.pair
        is_bare = white is None or reply.notation == "win"
        return str(black) if is_bare else super().write(reply, style)

    def advice(self, text: str, style: Style, pegs: int) -> Advice:
        if kinds_of(_without_silent(text, style)) == Kind.NUMBER + Kind.NUMBER:
            return (f"The reply {quoted(text)} has two numbers, and only blacks are expected.",)
        return super().advice(text, style, pegs)


_ANY_TEXT = ReplyShape()
_SHAPES: dict[tuple[Told, ...], ReplyShape] = {
    ("black", "white"): _BlacksAndWhites(),
    ("black",): _Blacks(),
    ("shared",): _Total(),
    ("marks",): _Row(),
}


def reply_shape(style: Style) -> ReplyShape:
    """The shape of the replies, by what their feedback tells."""
    return _SHAPES.get(style.feedback.tells, _ANY_TEXT)


def _without_silent(text: str, style: Style) -> list[Token]:
    return [token for token in tokens_in(text, style.marks) if token.kind not in Kind.SILENT]


def _unknown(text: str) -> str:
    """The words for a reply that is missing or not understood."""
    return f"The reply {quoted(text)} is in no known notation." if text else "It has no reply."


def _write_one_number(text: str, feedback: Feedback) -> Advice:
    return _unknown(text), Cure(f"With {feedback.summary}, write one number.")
