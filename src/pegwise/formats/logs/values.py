"""The keys and values of a log, however a harness or a data frame spelled them."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

PlainFields = Mapping[str, Any]
"""The values of an object, by the keys that `plain_key` gives."""

_SECTION = re.compile(
    "game|llm|benchmark|metadata|env|(game_|env_|run_)?(config|settings|params|parameters)"
)
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|[ -]+")
_FLAGS = {
    **dict.fromkeys(["true", "yes", "1", "1.0"], True),
    **dict.fromkeys(["false", "no", "0", "0.0"], False),
}


@lru_cache(maxsize=1024)
def plain_key(key: object) -> str:
    """The key in lower case, with underscores between its words: `numColors` is `num_colors`."""
    section, dot, own = _WORD_BREAK.sub("_", str(key).strip()).casefold().rpartition(".")
    # A data frame flattens {"config": {"model": ...}} to "config.model".
    return own if _SECTION.fullmatch(section) else f"{section}{dot}{own}".replace(".", "_")


def plain_fields(record: object) -> PlainFields:
    """An object's values by their plain keys, and those of its sections, such as `config`."""
    return dict(_pairs(record, depth=2)) if isinstance(record, dict) else {}


def _pairs(record: PlainFields, depth: int) -> Iterator[tuple[str, Any]]:
    """The plain keys and values. The record's own come last, and so they hold."""
    own = {plain_key(key): value for key, value in record.items()}
    for key, value in own.items():
        if depth and isinstance(value, dict) and _SECTION.fullmatch(key):
            yield from _pairs(value, depth - 1)
    yield from own.items()


def first_of(fields: PlainFields, keys: Iterable[str]) -> Any:
    """The value of the first key that has one, or None."""
    for key in keys:
        if key in fields and (value := without_floats(fields[key], depth=0)) not in (None, ""):
            return value
    return None


def as_whole(value: Any) -> Any:
    """4 for 4.0 or "4". Any other value stays as it is."""
    match = isinstance(value, float | str) and re.fullmatch(r"(\d{1,9})(\.0*)?", str(value))
    return int(match[1]) if match else value


def as_flag(value: object) -> bool | None:
    """What true, 1, "yes" and their opposites say. None for any other value."""
    is_plain = isinstance(value, str | float) or value in (0, 1)
    return _FLAGS.get(str(value).strip().casefold()) if is_plain else None


def without_floats(value: Any, depth: int = 3) -> Any:
    """The value with 4 for 4.0 and None for NaN, which is how a data frame saves those."""
    if isinstance(value, (str, int)):  # most are, in logs of millions of values
        return value
    if isinstance(value, float):
        if math.isnan(value):
            return None
        return int(value) if value.is_integer() and abs(value) < 2**53 else value
    if depth and isinstance(value, list | tuple):
        return [without_floats(item, depth - 1) for item in value]
    if depth and isinstance(value, dict):
        return {key: without_floats(item, depth - 1) for key, item in value.items()}
    return value
