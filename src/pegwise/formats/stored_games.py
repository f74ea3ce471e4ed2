"""A game with its secret, as a line of JSON. docs/formats.md describes it."""

import json
import zlib
from functools import lru_cache
from typing import Any, NamedTuple

from pegwise.core.codes import Code
from pegwise.core.errors import PegwiseError, TranscriptError, located
from pegwise.core.other_words import read_secret
from pegwise.core.presets import PRESETS
from pegwise.core.quoting import quoted
from pegwise.core.rules import Rules, spelling, with_limits
from pegwise.formats.rules_json import (
    WITH_HARD_AND_WEIGHTS,
    field_of,
    rules_from_json,
    stored_rules,
)
from pegwise.records.turns import MAX_TURNS

FORMAT, VERSION = "pegwise-game", 1


class StoredGame(NamedTuple):
    """All that a game is: its replies follow from these."""

    rules: Rules
    secret: Code
    guesses: list[Code]


def write_stored_game(game: StoredGame) -> str:
    """The game's JSON."""
    write = spelling(game.rules).write
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "rules": _rules_in_brief(game.rules),
        "secret": write(game.secret),
        "guesses": list(map(write, game.guesses)),
    }
    return json.dumps(fields | {"crc": _crc(fields)}, separators=(",", ":"))


def read_stored_game(text: str | bytes) -> StoredGame:
    """The game in the JSON. Raises TranscriptError if that is damaged, or is anything else."""
    if not isinstance(text, str | bytes):
        # It is not quoted, since it may be the same game as a dict, with its secret.
        raise TranscriptError("Give the text that Game.to_json wrote: this is no text.")
    try:
        fields = json.loads(text)
        is_game = isinstance(fields, dict) and fields.get("format") == FORMAT
        is_whole = is_game and fields.pop("crc", None) == _crc(fields)
    except (ValueError, RecursionError):
        raise TranscriptError("This is no JSON, or not all of it, so it holds no game.") from None
    if not is_game:
        raise TranscriptError("This JSON is no game that Game.to_json wrote.")
    if isinstance(version := fields.get("version"), int) and version > VERSION:
        raise TranscriptError(
            f"This game has format version {quoted(version)}, and this Pegwise reads versions up "
            f"to {VERSION}."
        )
    if not is_whole:
        raise TranscriptError("This game is damaged: it has changed since Game.to_json wrote it.")
    try:
        return _game_in(fields)
    except PegwiseError as error:
        raise located(error, "This game is damaged", TranscriptError) from None


def _game_in(fields: dict[str, Any]) -> StoredGame:
    """The game in the fields. Its words need not be listed: a preset's lists may have changed."""
    given = field_of(fields, "rules", dict, "it")
    if "preset" in given:
        rules = _preset(
            field_of(given, "preset", str, '"rules"'),
            field_of(given, "hard", bool, '"rules"'),
            field_of(given, "max_guesses", int, '"rules"', 0) or None,
        )
    else:
        rules = rules_from_json(given, WITH_HARD_AND_WEIGHTS)
    secret = read_secret(rules, field_of(fields, "secret", str, "it"))
    guesses = list(map(spelling(rules).read, field_of(fields, "guesses", list, "it")))
    if secret in guesses[:-1] or len(guesses) > min(rules.max_guesses or MAX_TURNS, MAX_TURNS):
        raise TranscriptError("it goes on after its end.")
    return StoredGame(rules, secret, guesses)


def _rules_in_brief(rules: Rules) -> dict[str, object]:
    """A preset's name with the limits on guessing, or for any other rules, all of them."""
    for name, own in PRESETS.items():
        # Tested first, since a preset of other feedback may refuse hard mode, or be slow to load.
        is_alike = (own["pegs"], own.get("feedback", Rules.feedback)) == (
            rules.pegs,
            rules.feedback,
        )
        if is_alike and _preset(name, rules.hard, rules.max_guesses) == rules:
            return {"preset": name, "hard": rules.hard, "max_guesses": rules.max_guesses}
    return stored_rules(rules, WITH_HARD_AND_WEIGHTS)


@lru_cache(maxsize=64)
def _preset(name: str, hard: bool, max_guesses: int | None) -> Rules:
    """The preset's rules, with these limits on guessing in place of its own."""
    rules = Rules.preset(name)
    is_same = (rules.hard, rules.max_guesses) == (hard, max_guesses)
    return rules if is_same else with_limits(rules, hard, max_guesses)


def _crc(fields: dict[str, Any]) -> int:
    """A checksum that stays the same if a database sorts the keys, or writes 2.0 as 2."""
    alike = json.loads(json.dumps(fields), parse_int=float)
    return zlib.crc32(json.dumps(alike, sort_keys=True).encode())
