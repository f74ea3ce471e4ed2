"""Finds the guesses in a logged game that are no code."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from pegwise.core.codes import split_code
from pegwise.core.errors import CodeError
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Rules, spelling
from pegwise.formats.transcripts.assumed_rules import known_in, rules_for
from pegwise.formats.transcripts.color_names import spelled_out
from pegwise.formats.transcripts.entries import Entry, Place
from pegwise.formats.transcripts.fields import roles_of
from pegwise.formats.transcripts.replies.said import Said
from pegwise.formats.transcripts.replies.style import Style

NO_TURN = object()
"""In place of a guess, where the log is at fault and not the player."""


def guess_in(turn: object, style: Style) -> Any:
    if isinstance(turn, list | tuple) and len(turn) in (2, 3):
        return turn[0]
    if not isinstance(turn, dict):
        return NO_TURN
    names = [str(key).strip().casefold() for key in turn]
    roles = names if "guess" in names else roles_of(names, style) or ()
    return dict(zip(roles, turn.values(), strict=False)).get("guess", NO_TURN)


def likely_rules(
    guesses: Sequence[Any], secret: Any, choices: RuleChoices
) -> tuple[Rules, list[str]] | None:
    """With their notes. Where the choices leave them open, the secret or most guesses decide."""
    pegs, shape = known_in(choices)
    if pegs and shape.symbols and choices.colors is None:
        return rules_for(choices, [])
    texts = [text for code in (*guesses, secret) if (text := _as_text(code))]
    looks = [look for look in map(_look, texts) if pegs in (None, look[0])]
    # Alone, a text of neither digits nor letters shows no rules. Of equals, the last may have won.
    counts = Counter(reversed(looks))
    usual = max(
        (look for look in counts if any(look[1:]) or counts[look] > 1),
        key=counts.__getitem__,
        default=None,
    )
    if _as_text(secret) and _look(texts[-1]) in counts:
        usual = _look(texts[-1])
    if not usual:
        return rules_for(choices, []) if pegs and (shape.symbols or choices.lists) else None
    said = Said((0, 0), "fields")
    entries = [Entry(Place("Turn", 1, text), text, said) for text in texts if _look(text) == usual]
    return rules_for(choices, entries)


def is_code(guess: Any, rules: Rules, *, may_abbreviate: bool) -> bool:
    if not (text := _as_text(guess)):
        return False
    with suppress(CodeError):
        return bool(spelling(rules).read(guess if isinstance(guess, list | tuple) else text))
    with suppress(CodeError):
        return may_abbreviate and bool(spelling(rules).read(spelled_out(text, rules)))
    return False


def _as_text(code: Any) -> str:
    if isinstance(code, list | tuple):
        is_flat = all(type(symbol) in (str, int) for symbol in code)
        return "".join(f"{symbol}," for symbol in code) * is_flat
    return str(code).strip() if type(code) in (str, int) else ""


def _look(text: str) -> tuple[int, bool, bool]:
    symbols = split_code(text)
    return len(symbols), all(map(str.isdigit, symbols)), all(map(str.isalpha, symbols))
