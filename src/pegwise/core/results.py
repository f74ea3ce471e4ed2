"""Results as JSON."""

import dataclasses
import functools
import json
from typing import Any

from pegwise.core.rules import Rules

OPTIONAL = {"optional": True}
"""The metadata of a field that is no key when it is empty."""


class Result:
    """What a command answers, as a value."""

    def to_json(self) -> str:
        """The text that the matching command prints with --json."""
        return to_json(self)


@functools.cache
def _json_keys(kind: type) -> tuple[list[str], list[str]]:
    """All, and the optional ones. Fields that a result's repr leaves out are for the library."""
    shown = [field for field in dataclasses.fields(kind) if field.repr]
    return [f.name for f in shown], [f.name for f in shown if f.metadata == OPTIONAL]


def json_fields(result: object) -> dict[str, Any]:
    if isinstance(result, Rules):
        return _reported(result)
    kind: type = type(result)
    keys, optional = _json_keys(kind)
    fields = {key: getattr(result, key) for key in keys}
    for key in optional:
        if not fields[key]:
            del fields[key]
    return fields


def basic_rules(rules: Rules) -> dict[str, object]:
    """The keys that every answer and every stored file has."""
    return {
        "pegs": rules.pegs,
        "symbols": list(rules.symbols),
        "repeats": rules.repeats,
        "leading_zero": rules.leading_zero,
        "blank": rules.blank,
    }


def _reported(rules: Rules) -> dict[str, object]:
    """A list is given by its size."""
    return basic_rules(rules) | {
        "feedback": rules.feedback,
        "secrets": rules.secrets and len(rules.secrets),
        "guesses": rules.guesses and len(rules.guesses),
    }


to_json = json.JSONEncoder(default=json_fields, check_circular=False).encode
