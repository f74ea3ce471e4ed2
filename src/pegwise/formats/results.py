"""Results as JSON."""

import dataclasses
import functools
import json
from typing import Any

from pegwise.core.rules import Rules
from pegwise.formats.rules_json import reported_rules

OPTIONAL = {"optional": True}
"""The metadata of a field that is no key when it is empty."""


@functools.cache
def _json_keys(kind: type) -> tuple[list[str], list[str]]:
    """All, and the optional ones. Fields that a result's repr leaves out are for the library."""
    shown = [field for field in dataclasses.fields(kind) if field.repr]
    return [f.name for f in shown], [f.name for f in shown if f.metadata == OPTIONAL]


def json_fields(result: object) -> dict[str, Any]:
    if isinstance(result, Rules):
        return reported_rules(result)
    kind: type = type(result)
    keys, optional = _json_keys(kind)
    fields = {key: getattr(result, key) for key in keys}
    for key in optional:
        if not fields[key]:
            del fields[key]
    return fields


to_json = json.JSONEncoder(default=json_fields, check_circular=False).encode
