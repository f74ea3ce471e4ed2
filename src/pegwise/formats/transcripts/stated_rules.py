"""Rules that a post states in words: whether symbols may repeat, and which symbols there are."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pegwise.core.codes import split_code
from pegwise.core.cures import Cure
from pegwise.core.errors import Caution
from pegwise.core.presets import PRESETS
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Rules
from pegwise.formats.transcripts.color_names import palette_in
from pegwise.formats.transcripts.found import FoundTurn, Note
from pegwise.formats.transcripts.guesses import GuessShape
from pegwise.formats.transcripts.prose.symbol_lists import symbols_offered
from pegwise.formats.transcripts.replies.kinds import Kind
from pegwise.formats.transcripts.replies.tokens import tokens_in
from pegwise.formats.transcripts.vocabulary import any_phrase, folded

_SENTENCE = re.compile(r"[^.!?。;]+(?:\?\s*no\b|\?)?", re.IGNORECASE)  # with its answer, if "No"
_STATEMENTS = {Kind.REPEATS: "any", Kind.NO_REPEATS: "none"}


def with_stated_rules(
    given: Rules | RuleChoices, text: str, turns: Sequence[FoundTurn], notes: list[Note]
) -> Rules | RuleChoices:
    """The rules, with what the text says wherever the user has said nothing."""
    lines = [(n, line) for n, line in enumerate(text.splitlines(), 1) if line.strip()[:1] != "#"]
    codes = [split_code(turn.code.casefold()) for turn in turns]
    pegs = len(codes[0])
    line_of = {one: n for n, line in lines[::-1] for one in _statements_on_repeats(line, pegs)}
    if isinstance(given, RuleChoices) and not (given.game or given.lists):
        if not given.repeats and "none" in line_of and "any" not in line_of:
            guesses_repeat = any(len(set(code)) < len(code) for code in codes)
            given = replace(given, repeats="guess" if guesses_repeat else "none")
            notes.append(f"Line {line_of['none']} says that no symbol repeats in the secret.")
        elif not given.repeats and "any" in line_of:
            given = replace(given, repeats="any")
        above = [(number, line) for number, line in lines if number <= turns[0].place.number]
        given = given if given.symbols else _with_symbols(given, above, codes, notes)
    preset = PRESETS.get(given.game or "", {}) if isinstance(given, RuleChoices) else {}
    line = line_of.get("none") or line_of.get("unclear")
    if line and (given.repeats or preset.get("repeats", "any")) == "any":
        cure = Cure("If the secret has none, use {}.", "repeats", "guess")
        notes.append(Caution(f"Line {line} speaks of repeats, but they stay allowed.", cure))
    return given


def _statements_on_repeats(line: str, pegs: int) -> Iterator[str]:
    """For each statement on repeats: "any", "none", or "unclear" for a doubt or a question."""
    for sentence in _SENTENCE.findall(line):
        for at, token in enumerate(tokens_in(sentence)):
            # "6 different colours" counts the colours on offer, and not the pegs.
            if token.kind in _STATEMENTS and token.number in (None, 0, pegs):
                is_asked = sentence.endswith("?") and at < 3  # but not "Can you find a code with"
                is_unclear = is_asked or any_phrase("repeats unless").search(folded(sentence))
                yield "unclear" if is_unclear else _STATEMENTS[token.kind]


def _with_symbols(
    given: RuleChoices, lines: list[tuple[int, str]], codes: list[list[str]], notes: list[Note]
) -> RuleChoices:
    """The choices, with the first list of symbols that has all those of the codes."""
    played = {symbol for code in codes for symbol in code} - {(given.blank or "").casefold()}
    shape = GuessShape(len(codes[0]), palette_in(" ".join(played)) or None, None)
    for number, line in lines:
        for symbols in symbols_offered(line, shape):
            if played <= set(symbols) and given.colors in (None, len(symbols)):
                notes.append(f"The symbols are those listed on line {number}.")
                listed = ",".join(symbols)
                return replace(given, symbols=listed if shape.symbols else listed.upper())
    return given
