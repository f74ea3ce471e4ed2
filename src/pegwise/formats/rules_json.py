"""Rules as JSON, in the files that users store."""

from typing import Any

from pegwise.core.errors import StrategyError
from pegwise.core.quoting import quoted
from pegwise.core.rules import LISTS, RULE_NAMES, Rules, is_standard, rules_as_dict
from pegwise.position import Position
from pegwise.records.transcript import Transcript

# Of strategy files and checkpoints. Version 2 added other feedback and lists.
WITHOUT_MISSES = LATEST_VERSION = 3  # a guess after which the game went on is no secret
_ADDED_IN_VERSION_2 = "feedback", *LISTS


def stored_version(game: Transcript, counts_misses: bool = False) -> int:
    """The least version that can hold the position, so that older releases read all they can."""
    if Position.of(game).going_on().misses and not counts_misses:
        return WITHOUT_MISSES
    return 1 if is_standard(game.rules) else 2


def stored_rules(rules: Rules, version: int) -> dict[str, object]:
    """The rules as a file of that version holds them."""
    left_out = (*(_ADDED_IN_VERSION_2 if version == 1 else ()), "weights", "hard", "max_guesses")
    return {name: value for name, value in rules_as_dict(rules).items() if name not in left_out}


def field_of(owner: dict[str, Any], key: str, kind: type, place: str, default: Any = None) -> Any:
    """The value of a key. Raises StrategyError, which names `place`, unless it is of that kind."""
    value = default if owner.get(key) is None else owner[key]
    if not isinstance(value, kind):
        noun = {dict: "an object", list: "a list", str: "a string", int: "a whole number"}[kind]
        raise StrategyError(f'{place} needs {noun} as "{key}", not {quoted(value)}.')
    return value


def rules_from_json(fields: dict[str, Any], version: int) -> Rules:
    """The rules that a file holds. A key that it lacks has the default of Rules."""
    left_out = _ADDED_IN_VERSION_2 if version == 1 else ()
    given = {
        "pegs": field_of(fields, "pegs", int, '"rules"'),
        "symbols": _strings(fields, "symbols"),
    }
    for name in RULE_NAMES:
        if name in given or name in left_out or fields.get(name) is None:
            continue
        if name in LISTS:
            given[name] = _strings(fields, name)
        elif name == "blank":
            given[name] = fields[name]  # Rules says what is wrong with it
        else:
            given[name] = field_of(fields, name, str, '"rules"')
    return Rules(**given)


def _strings(fields: dict[str, Any], key: str) -> list[str]:
    items = field_of(fields, key, list, '"rules"')
    if not all(isinstance(item, str | int) for item in items):
        raise StrategyError(f'"{key}" must be a list of strings, not {quoted(items)}.')
    return list(map(str, items))
