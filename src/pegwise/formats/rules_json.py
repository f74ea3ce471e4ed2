"""Rules as JSON, in the files that users store."""

from typing import Any

from pegwise.core.errors import StrategyError
from pegwise.core.quoting import quoted
from pegwise.core.results import basic_rules
from pegwise.core.rules import Rules, is_standard
from pegwise.position import Position
from pegwise.records.transcript import Transcript

# Of strategy files and checkpoints. Version 2 added other feedback and lists.
WITHOUT_MISSES = LATEST_VERSION = 3  # a guess after which the game went on is no secret


def stored_version(game: Transcript, counts_misses: bool = False) -> int:
    """The least that can hold the position, so that older releases read all that they can."""
    if Position.of(game).going_on().misses and not counts_misses:
        return WITHOUT_MISSES
    return 1 if is_standard(game.rules) else 2


def stored_rules(rules: Rules, version: int) -> dict[str, object]:
    added = {"feedback": rules.feedback, "secrets": rules.secrets, "guesses": rules.guesses}
    return basic_rules(rules) | (added if version > 1 else {})


def field_of(owner: dict[str, Any], key: str, kind: type, place: str, default: Any = None) -> Any:
    value = default if owner.get(key) is None else owner[key]
    if not isinstance(value, kind):
        noun = {dict: "an object", list: "a list", str: "a string", int: "a whole number"}[kind]
        raise StrategyError(f'{place} needs {noun} as "{key}", not {quoted(value)}.')
    return value


def rules_from_json(fields: dict[str, Any], version: int) -> Rules:
    added: dict[str, Any] = {}
    if version > 1:
        added["feedback"] = field_of(fields, "feedback", str, '"rules"', "black-white")
        for key in ("secrets", "guesses"):
            added[key] = None if fields.get(key) is None else _strings(fields, key)
    return Rules(
        field_of(fields, "pegs", int, '"rules"'),
        _strings(fields, "symbols"),
        repeats=field_of(fields, "repeats", str, '"rules"', "any"),
        leading_zero=field_of(fields, "leading_zero", str, '"rules"', "any"),
        blank=fields.get("blank"),
        **added,
    )


def _strings(fields: dict[str, Any], key: str) -> list[str]:
    items = field_of(fields, key, list, '"rules"')
    if not all(isinstance(item, str | int) for item in items):
        raise StrategyError(f'"{key}" must be a list of strings, not {quoted(items)}.')
    return list(map(str, items))
