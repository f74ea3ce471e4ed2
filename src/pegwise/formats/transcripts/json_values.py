"""Text to JSON values, with Python's spelling of them allowed."""

import json
import re
from typing import Any

from pegwise.core.errors import TranscriptError
from pegwise.formats.transcripts.found import Place


class JsonObject(dict[str, Any]):
    """An object, and in `twins` the keys that it had twice with different values."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.twins = set()
        if len(self) < len(pairs):
            self.twins = {key for key, value in pairs if values_differ(value, self[key])}


def values_differ(one: object, other: object) -> bool:
    """Whether two JSON values differ."""
    return one is not other and one != other  # NaN does not equal itself


def as_list(value: Any) -> list[Any] | tuple[Any, ...]:
    """The value itself if it is a list, and else a list of it."""
    return value if isinstance(value, list | tuple) else [value]


_FILLED = re.compile(r"\S")
_DECODER = json.JSONDecoder(object_pairs_hook=JsonObject)


def decode_json(text: str) -> Any:
    """The value in the text; or several in a row, as in JSON Lines, as a list."""
    values, at, text = [], 0, text.rstrip()  # so that a cut is on the last line, not after it
    try:
        while start := _FILLED.search(text, at):
            value, at = _DECODER.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        import ast

        try:
            game = ast.literal_eval(text.strip())
        except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            place = Place("Line", error.lineno, text.split("\n")[error.lineno - 1])
            raise place.error(f"The JSON is broken or cut short at column {error.colno}.") from None
        try:
            repr(game)  # a number in hexadecimal may be too long to write in a message
        except ValueError:
            raise TranscriptError("The JSON has a huge number.") from None
        return game
    except (RecursionError, ValueError):
        raise TranscriptError("The JSON is nested too deeply, or has a huge number.") from None
    return values[0] if len(values) == 1 else values
