"""The last step: the guesses, replies and secret that were found, as those of the rules."""

from collections.abc import Sequence

from pegwise.core.codes import Code
from pegwise.core.cures import Cure
from pegwise.core.errors import CodeError, TranscriptError
from pegwise.core.feedback import AnyReply
from pegwise.core.other_words import read_secret
from pegwise.core.rules import Rules, feedback_of, spelling
from pegwise.formats.transcripts.color_names import shared_initials, spelled_out
from pegwise.formats.transcripts.found import FoundTurn, Note, Refusal
from pegwise.formats.transcripts.guesses import GuessShape
from pegwise.formats.transcripts.replies.style import Style


def checked_turns(
    turns: Sequence[FoundTurn], rules: Rules, shape: GuessShape, style: Style, notes: list[Note]
) -> list[tuple[Code, AnyReply]] | Refusal:
    """Each guess and reply under the rules. What had to be mended is added to the notes."""
    read, feedback = spelling(rules).read, feedback_of(rules)
    checked: list[tuple[Code, AnyReply]] = []
    try:
        for turn in turns:
            if (reply := turn.reply.under(feedback)) is None:
                raise turn.place.error("It tells whites, and the rules have blacks only.")
            try:
                checked.append((read(turn.code), reply))
            except CodeError:
                checked.append((_mended_code(turn, rules, shape.given_pegs, notes), reply))
    except TranscriptError as error:
        return Refusal(error, [(turn.code, turn.reply) for turn in turns], len(checked), style)
    return checked


def checked_secret(secret: str, rules: Rules, notes: list[Note]) -> str | None:
    """The secret as the rules spell it, or None and a note if they cannot have it."""
    try:
        return spelling(rules).write(read_secret(rules, spelled_out(secret, rules)))
    except CodeError as error:
        notes.append(f"The replies are not compared with the log's secret. {error}")
        return None


def _mended_code(turn: FoundTurn, rules: Rules, pegs: int | None, notes: list[Note]) -> Code:
    """A code that lost its zeros in a spreadsheet, or has short names for its colours."""
    (place, code, _, may_lack_zeros), speller = turn, spelling(rules)
    is_number = may_lack_zeros and code.isdigit()
    if is_number and len(code) < (pegs or 0) and "0" in speller.places and not speller.separator:
        notes.append(f"Line {place.number}: read {code} as {code.zfill(rules.pegs)}.")
        code = code.zfill(rules.pegs)
    try:
        mended = speller.read(spelled_out(code, rules))
    except CodeError as error:
        cure = Cure("If a spreadsheet dropped zeros, give {}.", "pegs")
        cures = [cure] if is_number and not pegs else []
        raise place.error(str(error), *cures) from None
    on_initials = (f"In the guesses, {one}." for one in shared_initials(code, rules))
    notes += [note for note in on_initials if note not in notes]
    return mended
