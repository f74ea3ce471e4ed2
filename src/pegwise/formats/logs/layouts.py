"""Where harnesses keep a game's player, rules, secret and turns."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from pegwise.core.errors import TranscriptError, is_whole, quoted
from pegwise.core.presets import PRESETS
from pegwise.core.transcript import MAX_TURNS
from pegwise.formats.transcripts.json_turns import decode_json

_GAMES = "games", "results"
_TURNS = "turns", "history", "guess_history"
_NAME = "model", "model_name", "model_id", "player", "agent", "llm"
_SECRET = "secret", "target", "secret_code"
_SOLVED = "solved", "success"
_ALL_TURNS = "total_turns", "num_guesses"
_SECTIONS = "game", "config", "llm", "benchmark", "metadata"
_OWN_RULES = "pegs", "symbols", "repeats", "leading_zero", "blank", "feedback", "secrets", "guesses"
_NAMING = re.compile(
    rf"""["']({"|".join(_NAME)})["']\s*:\s*("(?:[^"\\]|\\.){{1,999}}"|'[^'\\]{{1,999}}')""", re.I
)
_LISTING = re.compile(rf"""["'](?:{"|".join(_TURNS)})["']\s*:\s*\[""")

Fields = Mapping[str, Any]


class Record(NamedTuple):
    """One game as a log has it. `rules` has the keys of an answer's, or `game` for a preset."""

    name: str | None
    rules: dict[str, Any]
    secret: Any
    turns: list[Any]
    failures: int = 0  # malformed guesses that are only counted
    length: int | None = None
    solved: bool | None = None


def games_in(value: object) -> tuple[list[Any], Fields] | None:
    """The games of a whole file, with what it says of them all. None if it is one game."""
    if isinstance(value, dict):
        fields = _fields(value)
        games = _first(fields, _GAMES)
        return (games, fields) if isinstance(games, list) and not _has_turns(fields) else None
    if isinstance(value, list) and any(map(_is_a_game, value)):
        return value, {}
    return None


def record_of(game: object, around: Fields, *, with_own_rules: bool = True) -> Record:
    """What the game does not say, the file `around` it may."""
    if isinstance(game, list | tuple):
        game = {"turns": game}
    own = _fields(game) if isinstance(game, dict) else {}
    if is_one_turn(game):
        own = {**own, "turns": [game]}
    if not _has_turns(own):
        raise TranscriptError(
            'A JSON game is a list of turns, or has one as "turns", "history" or "guess_history"; '
            f"not {quoted(game)}."
        )
    failures = _as_whole(own.get("format_failures")) or 0
    if not is_whole(failures) or failures > MAX_TURNS:
        raise TranscriptError(
            f"format_failures must be a count up to {MAX_TURNS:,}, not {quoted(failures)}."
        )
    turns = next((own[key] for key in _TURNS if isinstance(own.get(key), list | tuple)), ())
    length, solved = _as_whole(_first(own, _ALL_TURNS)), _first(own, _SOLVED)
    return Record(
        name_in(own) or name_in(around),
        rules_in(around, with_own_rules) | rules_in(own, with_own_rules),
        _first(own, _SECRET),
        list(turns),
        failures,
        length if is_whole(length) else None,
        solved if isinstance(solved, bool) else None,
    )


def is_one_turn(value: object) -> bool:
    if isinstance(value, dict):
        return "guess" in (fields := _fields(value)) and not _has_turns(fields)
    return isinstance(value, list | tuple) and len(value) in (2, 3) and isinstance(value[0], str)


def whose_game(value: object, around: Fields) -> tuple[bool, str | None]:
    """Of what cannot be read: whether it is plainly a game, and its player."""
    own = _fields(value) if isinstance(value, dict) else {}
    is_a_game = isinstance(value, list | str) or bool({*_TURNS, *_SECRET, "error"} & own.keys())
    return is_a_game, name_in(own) or name_in(around)


def name_in_broken(text: str) -> str | None:
    """The player, if that much of a line's JSON is left."""
    fields: dict[str, Any] = {}
    for key, name in _NAMING.findall(text):
        with suppress(TranscriptError):
            fields.setdefault(key.casefold(), decode_json(name))
    return name_in(fields)


def is_a_scrap(line: str) -> bool:
    """Whether a line that does not start as JSON has the rest of a game's."""
    end = line.rstrip()[-1:]
    opener = {"}": "{", "]": "["}.get(end)
    return bool(opener and line.count(end) > line.count(opener)) or bool(_LISTING.search(line))


def name_in(fields: Fields) -> str | None:
    name = _first(fields, _NAME)
    if isinstance(name, dict):
        name = _first(_fields(name), ("name", *_NAME, "id"))
    return str(name) if isinstance(name, str | int | float) and str(name).strip() else None


def rules_in(fields: Fields, with_own_rules: bool = True) -> dict[str, Any]:
    stated: dict[str, Any] = {}
    for key in ("game", "rules") * with_own_rules:
        if isinstance(name := fields.get(key), str) and name.casefold() in PRESETS:
            stated["game"] = name.casefold()
        elif isinstance(name, str) and name.casefold() == "wordle":
            stated["feedback"] = "positions"  # its lists are many
    if with_own_rules and isinstance(own := fields.get("rules"), dict):
        stated |= {key: own.get(key) for key in _OWN_RULES}
    if "target_length" in fields and "allow_repeating_digits" in fields:
        stated["symbols"] = "0-9"
    repeats = _first(fields, ("allow_repeating_digits", "duplicates_allowed"))
    of_harnesses = {
        "pegs": _as_whole(_first(fields, ("code_length", "target_length"))),
        "symbols": fields.get("possible_colors"),
        "repeats": ("any" if repeats else "none") if isinstance(repeats, bool) else repeats,
    }
    return {
        key: value for key, value in (*stated.items(), *of_harnesses.items()) if value is not None
    }


def _fields(record: Fields) -> Fields:
    """Its keys in lower case, and under them those of its sections."""
    return dict(_pairs(record, depth=2))


def _pairs(record: Fields, depth: int) -> Iterator[tuple[str, Any]]:
    own = {str(key).strip().casefold(): value for key, value in record.items()}
    for section in _SECTIONS:
        if depth and isinstance(own.get(section), dict):
            yield from _pairs(own[section], depth - 1)
    yield from own.items()


def _first(fields: Fields, keys: tuple[str, ...]) -> Any:
    return next((fields[key] for key in keys if fields.get(key) not in (None, "")), None)


def _as_whole(value: Any) -> Any:
    """A data frame may save 4 as 4.0 or "4"."""
    match = isinstance(value, float | str) and re.fullmatch(r"(\d{1,9})(\.0*)?", str(value))
    return int(match[1]) if match else value


def _has_turns(fields: Fields) -> bool:
    """A game that ended before its first guess may have null for them."""
    return any(isinstance(fields.get(key, 0), list | tuple | None) for key in _TURNS)


def _is_a_game(item: object) -> bool:
    """As against a turn, whose reply holds no list."""
    if isinstance(item, dict):
        return _has_turns(_fields(item))
    if not (isinstance(item, list) and item and isinstance(turn := item[0], list | dict)):
        return False
    if isinstance(turn, dict):
        return True
    return any(isinstance(one, list | dict) for one in turn) or (
        len(turn) in (2, 3) and [type(one) for one in turn[:2]] == [str, int]
    )
