"""Results as JSON and as text."""

import dataclasses
import functools
import json
from collections.abc import Callable, Iterable
from typing import Any

from pegwise.core.rules import LONG_RULES, Rules, rules_as_dict

OPTIONAL = {"optional": True}
"""The metadata of a field that is no key when it is empty."""

Emphasis = Callable[[str, str | None], str]
"""Makes some words of a result stand out, in a colour if it is given one."""


class Result:
    """What a command answers, as a value."""

    def to_json(self) -> str:
        """The text that the matching command prints with --json."""
        return to_json(self)


def no_emphasis(text: str, color: str | None) -> str:
    """The text as it is: the Emphasis of plain text."""
    return text


def as_message(lines: Iterable[str], notes: Iterable[str]) -> str:
    """A result's `str`: its lines and then its notes, with no columns or wrapping."""
    return "\n".join([*filter(None, lines), *(f"Note: {note}" for note in notes)])


@functools.cache
def _json_keys(kind: type) -> tuple[list[str], list[str]]:
    """The keys of a kind of result, and those of them that are optional.

    Fields that its repr leaves out are only for the library.
    """
    shown = [field for field in dataclasses.fields(kind) if field.repr]
    return [f.name for f in shown], [f.name for f in shown if f.metadata == OPTIONAL]


def json_fields(result: object) -> dict[str, Any]:
    """A result, or some rules, as the keys and values that JSON has."""
    if isinstance(result, Rules):
        return _reported(result)
    kind: type = type(result)
    keys, optional = _json_keys(kind)
    fields = {key: getattr(result, key) for key in keys}
    for key in optional:
        if not fields[key]:
            del fields[key]
    return fields


@functools.lru_cache(maxsize=16)  # each answer to a log of games has them
def _reported(rules: Rules) -> dict[str, Any]:
    """The rules as an answer reports them, with each list given by its size."""
    reported = rules_as_dict(rules)
    return reported | {name: reported[name] and len(reported[name]) for name in LONG_RULES}


to_json = json.JSONEncoder(default=json_fields, check_circular=False).encode
