"""Notes on replies and codes that read one way, but were perhaps meant another."""

from collections.abc import Iterator, Sequence

from pegwise.core.cures import Cure
from pegwise.core.errors import Caution
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Rules
from pegwise.formats.transcripts.entries import Entry, Note
from pegwise.formats.transcripts.guesses import bare
from pegwise.formats.transcripts.replies.style import Style

_INITIALS = "rgbyopwkRGBYOPWK ,"


def other_readings(
    entries: Sequence[Entry], given: Rules | RuleChoices, style: Style
) -> Iterator[Note]:
    looks = {entry.said.looks_like for entry in entries}
    if any(looks) and style.feedback.tells_whites:
        yield from _on_replies(entries, looks, style)
    lacks_symbols = isinstance(given, RuleChoices) and not (given.game or given.symbols)
    if lacks_symbols and entries and not any(entry.code.strip(_INITIALS) for entry in entries):
        cure = Cure("If they are the initials of colours, list those with {}.", "symbols")
        yield Caution("The codes are read as letters.", cure)


def _on_replies(entries: Sequence[Entry], looks: set[str], style: Style) -> Iterator[Note]:
    code = bare(entries[0].code)
    if looks == {"black"} and style.order != "black" and entries[0].said.pair[1] is not None:
        yield Caution(
            f"A reply such as 1/{len(code)} is read as blacks and whites.",
            Cure("If it counts the right pegs out of all, use {}.", "feedback", "black"),
        )
    if "positions" in looks and (style.marks or (len(looks) == 1 and code.isalpha())):
        yield Caution(
            "The marks are counted as blacks and whites, wherever they stand.",
            Cure("If each belongs to the peg in its place, use {}.", "feedback", "positions"),
        )
    if "gap" in looks and any(entry.said.notation == "sentence" for entry in entries):
        line = next(entry.place.number for entry in entries if entry.said.looks_like == "gap")
        yield f"Line {line}: a lone dash is read as no marks."
