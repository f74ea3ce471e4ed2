"""Notes on replies and codes that read one way, but were perhaps meant another."""

from collections.abc import Iterator, Sequence

from pegwise.core.cures import Cure
from pegwise.core.errors import Caution
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Rules
from pegwise.formats.transcripts.found import FoundTurn, Note
from pegwise.formats.transcripts.guesses import bare_code
from pegwise.formats.transcripts.replies.named_feedback import IF_A_ROW, IF_OUT_OF_ALL
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.replies.written import Lookalike

_INITIALS = "rgbyopwkRGBYOPWK ,"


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
