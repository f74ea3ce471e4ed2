"""The last step: the guesses, replies and secret that were found, as those of the rules.

What reads one way, but was perhaps meant another, gets a note.
"""

from collections.abc import Iterator, Sequence

from pegwise.core.codes import Code
from pegwise.core.cures import Cure
from pegwise.core.errors import Caution, CodeError, TranscriptError
from pegwise.core.feedback import AnyReply
from pegwise.core.other_words import read_secret
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Rules, feedback_of, spelling
from pegwise.formats.transcripts.color_names import shared_initials, spelled_out
from pegwise.formats.transcripts.found import FoundTurn, Note, Refusal
from pegwise.formats.transcripts.guesses import GuessShape, bare_code
from pegwise.formats.transcripts.replies.named_feedback import IF_A_ROW, IF_OUT_OF_ALL
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.replies.written import Lookalike

_INITIALS = "rgbyopwkRGBYOPWK ,"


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


def cautions_on(
    turns: Sequence[FoundTurn], given: Rules | RuleChoices, style: Style
) -> Iterator[Note]:
    """A note on each other way in which the turns could be read."""
    looks = {turn.reply.looks_like for turn in turns}
    if any(looks) and style.allows_whites:
        yield from _cautions_on_replies(turns, looks, style)
    lacks_symbols = isinstance(given, RuleChoices) and not (given.game or given.symbols)
    if lacks_symbols and turns and not any(turn.code.strip(_INITIALS) for turn in turns):
        cure = Cure("If they are the initials of colours, list those with {}.", "symbols")
        yield Caution("The codes are read as letters.", cure)


def _cautions_on_replies(
    turns: Sequence[FoundTurn], looks: set[Lookalike], style: Style
) -> Iterator[Note]:
    """Those on blacks and whites, given what else they look like."""
    code = bare_code(turns[0].code)
    if looks == {"blacks"} and not style.is_blacks_only and turns[0].reply.pair[1] is not None:
        yield Caution(f"A reply such as 1/{len(code)} is read as blacks and whites.", IF_OUT_OF_ALL)
    if "row" in looks and (style.marks or (len(looks) == 1 and code.isalpha())):
        yield Caution("The marks are counted as blacks and whites, wherever they stand.", IF_A_ROW)
    if "gap" in looks and any(turn.reply.notation == "sentence" for turn in turns):
        line = next(turn.place.number for turn in turns if turn.reply.looks_like == "gap")
        yield f"Line {line}: a lone dash is read as no marks."
