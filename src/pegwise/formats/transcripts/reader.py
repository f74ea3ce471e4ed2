"""Reading a game as people write it down."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from pegwise.core.clues import Clue, clues_in_order
from pegwise.core.codes import Code, has_jamo, in_jamo, split_code, tidy
from pegwise.core.cures import Cure, Naming, in_the_library
from pegwise.core.errors import CodeError, LimitError, TranscriptError, cause_of, turns_found
from pegwise.core.feedback import AnyReply
from pegwise.core.feedback_rules import BLACK, FEEDBACKS, POSITIONS
from pegwise.core.other_words import read_secret
from pegwise.core.quoting import quoted
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Rules, feedback_of, require_rules, spelling
from pegwise.formats.transcripts.assumed_rules import (
    ASSUMED_RULES,
    RULES_UNREAD,
    known_in,
    rules_for,
)
from pegwise.formats.transcripts.color_names import color_key, shared_initials, spelled_out
from pegwise.formats.transcripts.entries import MANY_GAMES, Entry, Note, refusal
from pegwise.formats.transcripts.forms import json_in, read_any_form, squares_in
from pegwise.formats.transcripts.guesses import Shape
from pegwise.formats.transcripts.other_readings import other_readings
from pegwise.formats.transcripts.refusals import MARK_FOR_EACH_PEG, progress
from pegwise.formats.transcripts.replies.any_feedback import winning, write_said
from pegwise.formats.transcripts.replies.peg_marks import with_squares
from pegwise.formats.transcripts.replies.style import ReplyOrder, Style
from pegwise.formats.transcripts.stated_rules import with_stated_rules
from pegwise.records.transcript import Transcript, clues_of, transcript_of

MAX_MEGABYTES = 1

_TERMINAL_STYLE = re.compile(r"\x1b\[[\d;]*[mK]")  # in the saved output of a program
_WORD_AND_DIGITS = re.compile(r"[^\W\d]{3}\W+[012](\W+[012]\b){3}")  # crane 0 1 2 0 0 is no 012 0 0
_LONGEST_RETRY = 20_000  # characters, of a text that is read again to find a cure

# What word processors and East Asian keyboards put in place of plain characters.
_LOOKALIKES = {
    **{0xFEE0 + plain: chr(plain) for plain in range(0x21, 0x7F)},
    **dict.fromkeys([0xA0, 0x3000, 0x202F, *range(0x2000, 0x200B)], " "),
    **dict.fromkeys([*range(0x200B, 0x2010), 0x2060, 0xFEFF, 0xAD, 0x20E3], ""),
    **dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-"),
    **dict.fromkeys([0x2018, 0x2019], "'"),
    **dict.fromkeys([0x201C, 0x201D], '"'),
    0x3001: ",",
}


def parse_transcript(
    text: str,
    rules: Rules | None = None,
    *,
    reply: ReplyOrder = "black-white",
    marks: str | Sequence[str] | None = None,
) -> Transcript:
    """Read a game from a post, a log, CSV, a Markdown table or JSON, in any common notation.

    Without rules, they are assumed from the codes. `reply` says what two bare numbers mean, and
    `marks` gives the marks for exact and near, such as ("X", "O"). With reply="black" and no whites
    in the text, the game's feedback is "black".
    """
    if rules is not None:
        require_rules(rules)
    return read_transcript(text, RuleChoices() if rules is None else rules, Style.of(reply, marks))


def read_transcript(
    text: str, given: Rules | RuleChoices, style: Style, naming: Naming = in_the_library
) -> Transcript:
    """`naming` words the options in the notes."""
    if not isinstance(text, str):
        raise TranscriptError(f"A transcript is text, not {quoted(text)}.")
    if len(text) > MAX_MEGABYTES * 2**20:
        raise LimitError(f"A transcript may be {MAX_MEGABYTES} MB at most.", MANY_GAMES)
    pegs, shape = known_in(given)
    text = with_squares(_TERMINAL_STYLE.sub("", text))
    if not text.isascii():
        text = tidy(text).translate(_lookalikes(shape))
        listed = given.shape_of_lists[1] if isinstance(given, RuleChoices) and given.lists else ()
        if has_jamo("".join(shape.symbols or listed)):
            text = in_jamo(text)
        if _is_open(given) and style == Style() and (squares := squares_in(text, shape)):
            with suppress(*[TranscriptError] * (squares == "black and white")):
                return _read(text, _with(given, POSITIONS.name), pegs, shape, style, naming)
    return _read(text, given, pegs, shape, style, naming)


def _read(
    text: str,
    given: Rules | RuleChoices,
    pegs: int | None,
    shape: Shape,
    style: Style,
    naming: Naming,
) -> Transcript:
    style = style.under(_feedback_in(given))
    try:
        (entries, notes), secret = read_any_form(text, pegs, shape, style)
    except TranscriptError as error:
        if not progress(error).understood:
            _refuse_marks(text, pegs, shape, style)
        raise
    if notes and entries and _WORD_AND_DIGITS.search(str(entries[0].place.text)[:200]):
        _refuse_marks(text, pegs, shape, style)
    if notes and entries and not json_in(text):  # prose that is passed over always leaves a note
        given = with_stated_rules(given, text, entries, notes)
    may_imply = style.order == "black" and (isinstance(given, Rules) or not given.feedback)
    may_imply = style.feedback.tells_whites and (may_imply or _tell_only_blacks(entries, given))
    if may_imply and all(entry.said.pair[1] is None for entry in entries):
        given, style = _with(given, BLACK.name), style._replace(feedback=FEEDBACKS[BLACK.name])
    try:
        rules, on_rules = rules_for(given, entries)
    except TranscriptError as error:
        raise refusal(error, [(entry.code, entry.said) for entry in entries], style, 0) from None
    if RULES_UNREAD in notes and ASSUMED_RULES not in on_rules:
        notes.remove(RULES_UNREAD)
    notes = [*notes, *on_rules, *other_readings(entries, given, style)]
    clues = _clues_in(entries, rules, pegs, style, notes)
    notes += color_key(rules, [entry.code for entry in entries])
    secret = secret and _checked_secret(secret, rules, notes)
    worded = [n if isinstance(n, str) else cause_of(n, naming).replace("\n", " ") for n in notes]
    return transcript_of(rules, clues, secret=secret, notes=worded)


def _refuse_marks(text: str, pegs: int | None, shape: Shape, style: Style) -> None:
    """Raise an error if blacks and whites are expected, and the text has a mark for each peg."""
    entries = []
    if style == Style() and len(text) <= _LONGEST_RETRY:
        with suppress(TranscriptError):
            entries = read_any_form(text, pegs, shape, Style().under(POSITIONS.name))[0].entries
    # Among codes of digits, 1200 is more likely a guess that lacks its reply.
    if entries and not entries[0].code.isdigit() and len(str(entries[0].said.reply)) > 2:
        problem = f"The reply to {entries[0].code} is not blacks and whites."
        error = entries[0].place.error(problem, MARK_FOR_EACH_PEG)
        raise refusal(error, [(entry.code, None) for entry in entries], style, 0) from None


def half_read(
    error: TranscriptError, given: RuleChoices, style: Style
) -> tuple[Rules, list[tuple[Code, AnyReply | None]]] | None:
    """The rules and the turns of a text that was refused for lack of a reply, where it was."""
    turns = turns_found(error)
    replies = [reply for _, reply in turns]
    if None not in replies or replies.index(None) != error._understood:
        return None
    under_rules = style.under(given.known_feedback)
    stand_in = write_said(winning(under_rules, len(split_code(turns[0][0]))), under_rules)
    try:
        text = "\n".join(f"{guess}: {reply or stand_in}" for guess, reply in turns)
        game = read_transcript(text, given, style._replace(marks=None))
    except TranscriptError:
        return None
    clues = zip(clues_of(game), replies, strict=False)
    return game.rules, [(guess, reply if told else None) for (guess, reply, _), told in clues]


def _feedback_in(given: Rules | RuleChoices) -> str | None:
    return given.feedback if isinstance(given, Rules) else given.known_feedback


def _is_open(given: Rules | RuleChoices) -> bool:
    """Whether the text may say what the feedback is."""
    return isinstance(given, RuleChoices) and not given.known_feedback


def _tell_only_blacks(entries: Sequence[Entry], given: Rules | RuleChoices) -> bool:
    return bool(entries) and entries[0].said.looks_like == "black" and _is_open(given)


@lru_cache(maxsize=16)
def _with(given: Rules | RuleChoices, feedback: str) -> Rules | RuleChoices:
    return replace(given, feedback=feedback)


@lru_cache(maxsize=16)
def _lookalikes(shape: Shape) -> dict[int, str]:
    own = "".join(shape.alphabet)
    return {odd: plain for odd, plain in _LOOKALIKES.items() if chr(odd) not in own}


def _checked_secret(secret: str, rules: Rules, notes: list[Note]) -> str | None:
    try:
        return spelling(rules).write(read_secret(rules, spelled_out(secret, rules)))
    except CodeError as error:
        notes.append(f"The replies are not compared with the log's secret. {error}")
        return None


def _clues_in(
    entries: Sequence[Entry], rules: Rules, pegs: int | None, style: Style, notes: list[Note]
) -> tuple[Clue, ...]:
    read, feedback = spelling(rules).read, feedback_of(rules)
    clues: list[tuple[Code, AnyReply]] = []
    try:
        for entry in entries:
            if (reply := entry.said.under(feedback)) is None:
                raise entry.place.error("It tells whites, and the rules have blacks only.")
            try:
                clues.append((read(entry.code), reply))
            except CodeError:
                clues.append((_mended(entry, rules, pegs, notes), reply))
    except TranscriptError as error:
        turns = [(entry.code, entry.said) for entry in entries]
        raise refusal(error, turns, style, len(clues)) from None
    return clues_in_order(feedback, clues)


def _mended(entry: Entry, rules: Rules, pegs: int | None, notes: list[Note]) -> bytes:
    """A code that lost its zeros in a spreadsheet, or has short names for its colours."""
    (place, code, _, may_lack_zeros), speller = entry, spelling(rules)
    is_number = may_lack_zeros and code.isdigit()
    if is_number and len(code) < (pegs or 0) and "0" in speller.places and not speller.separator:
        notes.append(f"Line {place.number}: read {code} as {code.zfill(rules.pegs)}.")
        code = code.zfill(rules.pegs)
    try:
        mended = speller.read(spelled_out(code, rules))
    except CodeError as error:
        cure = Cure("If a spreadsheet dropped zeros, give {}.", "pegs")
        raise place.error(str(error), *[cure] * (is_number and not pegs)) from None
    on_initials = (f"In the guesses, {one}." for one in shared_initials(code, rules))
    notes += [note for note in on_initials if note not in notes]
    return mended
