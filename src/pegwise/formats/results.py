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
def _json_keys(kind: type) -> tuple[tuple[str, bool], ...]:
    """Fields that a result's repr leaves out are for the library only."""
    return tuple((f.name, f.metadata != OPTIONAL) for f in dataclasses.fields(kind) if f.repr)


def json_fields(result: object) -> dict[str, Any]:
    if isinstance(result, Rules):
        return reported_rules(result)
    kind: type = type(result)
    return {
        key: value
        for key, is_required in _json_keys(kind)
        if (value := getattr(result, key)) or is_required
    }


def page_fields(result: object) -> dict[str, Any]:
    """The page's rules also say how to paint each symbol."""
    if isinstance(result, Rules):
        from pegwise.formats.colors import peg_colors

        colors = peg_colors(result)
        return reported_rules(result) | {
            "colors": [color.css for color in colors],
            "dark": [color.is_dark for color in colors],
        }
    return json_fields(result)


to_json = json.JSONEncoder(default=json_fields, check_circular=False).encode
to_page_json = json.JSONEncoder(default=page_fields, check_circular=False).encode
