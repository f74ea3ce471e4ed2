"""Games as programs log them: JSON, or the like as Python prints it."""

import json
import re
from functools import lru_cache, partial
from typing import Any

from pegwise.core.codes import split_code
from pegwise.core.errors import TranscriptError
from pegwise.core.quoting import quoted
from pegwise.formats.transcripts.assumed_rules import RULES_UNREAD
from pegwise.formats.transcripts.entries import (
    MANY_GAMES,
    WHOLE_LOG,
    Entry,
    Note,
    Place,
    Reading,
    Unanswered,
    gathered,
)
from pegwise.formats.transcripts.fields import roles_of, said_in
from pegwise.formats.transcripts.layouts import in_order_of_play
from pegwise.formats.transcripts.refusals import ONLY_BLACKS
from pegwise.formats.transcripts.replies.said import Said
from pegwise.formats.transcripts.replies.style import Style
from pegwise.records.turns import MAX_TURNS, too_many_turns


class _Twins(dict[str, Any]):
    """An object, with the keys that it had twice."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.twins = set()
        if len(self) < len(pairs):
            self.twins = {key for key, value in pairs if _differ(value, self[key])}


def _differ(one: object, other: object) -> bool:
    return one is not other and one != other  # NaN does not equal itself


_REMEMBERED = 4096
_SPACE = re.compile(r"\s*")
_DECODER = json.JSONDecoder(object_pairs_hook=_Twins)


def read_json_turns(text: str, style: Style, pegs: int | None) -> tuple[Reading, str | None]:
    """The turns, and the secret if the log names it."""
    game = decode_json(text)
    turns = _turns_in(game)
    if len(turns) > MAX_TURNS:
        raise too_many_turns()
    notes: list[Note] = [RULES_UNREAD] if isinstance(game, dict) and "rules" in game else []
    keys = list(map(str, turns[0])) if turns and isinstance(turns[0], dict) else []
    if key := dict(zip(roles_of(keys, style) or [], keys, strict=False)).get("turn"):
        labels = [turn.get(key) if isinstance(turn, dict) else None for turn in turns]
        turns = in_order_of_play(turns, labels, notes)
    found = (_turn(turn, number, style, pegs) for number, turn in enumerate(turns, 1))
    entries = _seen_before(turns, style, pegs) or gathered(found, style)
    return Reading(entries, notes), _secret_in(game)


def _seen_before(turns: list[Any], style: Style, pegs: int | None) -> list[Entry] | None:
    """A quick way through a long log, which gives the same few replies over and over."""
    entries, replies = [], _replies_seen(style, pegs)
    for number, turn in enumerate(turns, 1):
        if type(turn) is list and turn:
            code, rest = turn[0], repr(turn[1:])
        elif type(turn) is _Twins and not turn.twins:
            code, rest = turn.get("guess"), repr({**turn, "guess": 0})
        else:
            return None
        if type(code) is not str or not code.isalnum() or len(rest) > 100:
            return None
        if not (said := replies.get(key := (len(code), rest))):
            try:
                _, found, read = _turn(turn, number, style, pegs)
                said = read()
            except TranscriptError:
                return None
            if found != code or rest.lower().count("guess") > (type(turn) is not list):
                return None  # another key names the guess too
            replies.update({key: said} if len(replies) < _REMEMBERED else {})
        entries.append(Entry(Place("Turn", number, turn), code, said))
    return entries


@lru_cache(maxsize=4)
def _replies_seen(style: Style, pegs: int | None) -> dict[tuple[int, str], Said]:
    return {}


def decode_json(text: str) -> Any:
    """One value; or several in a row, as in JSON Lines, as a list."""
    values, at, text = [], 0, text.rstrip()  # so that a cut is on the last line, not after it
    try:
        while (at := _SPACE.match(text, at).end()) < len(text):  # type: ignore[union-attr]
            value, at = _DECODER.raw_decode(text, at)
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


def _turns_in(game: Any) -> list[Any]:
    if isinstance(game, dict):
        keys = {str(key).strip().casefold(): key for key in game}
        for name in ("turns", "history"):
            if isinstance(turns := game.get(keys.get(name)), list | tuple):
                if keys[name] in getattr(game, "twins", ()):
                    raise TranscriptError(f'The JSON has the key "{name}" twice.')
                return list(turns)
        if "guess" in keys:
            return [game]
        raise TranscriptError(
            'A JSON game is a list of turns, or has one as "turns" or "history".',
            *[WHOLE_LOG] * bool({"games", "results", "guess_history"} & {*keys}),
        )
    if not isinstance(game, list | tuple):
        raise TranscriptError(f"A JSON game is a list of turns, not {quoted(game)}.")
    is_one_turn = len(game) in (2, 3) and isinstance(game[0], str)
    return [game] if is_one_turn else list(game)


def _secret_in(game: Any) -> str | None:
    if isinstance(game, dict):
        values = {str(key).strip().casefold(): value for key, value in game.items()}
        for name in ("secret", "target"):
            if values.get(name) not in (None, ""):
                return ",".join(map(str, _listed(values[name])))
    return None


def _turn(turn: Any, number: int, style: Style, pegs: int | None) -> Unanswered:
    place = Place("Turn", number, turn)
    fields: dict[str, Any] = {}
    if (
        isinstance(turn, dict)
        and isinstance(turn.get("turns", turn.get("history")), list)
        and "guess" not in turn
    ):
        raise TranscriptError(
            "The JSON holds several games. Give one at a time.", MANY_GAMES, WHOLE_LOG
        )
    if isinstance(turn, dict):
        fields = _named(turn, place, style)
    elif isinstance(turn, list | tuple) and len(turn) in (2, 3):
        fields = {"guess": turn[0], "reply": turn[1] if len(turn) == 2 else turn[1:]}
        if isinstance(turn[1], dict):
            fields = _named({"guess": turn[0], **turn[1]}, place, style)
    if "guess" not in fields:
        raise place.error(
            'A turn is ["1234", 1, 2] or {"guess": "1234", "black": 1, "white": 2}, or the like.',
            MANY_GAMES,
        )
    guess = fields.pop("guess")
    if not all(type(symbol) in (str, int) for symbol in _listed(guess)):
        raise place.error(f"The guess must be a string or a list of symbols, not {quoted(guess)}.")
    code = ",".join(map(str, _listed(guess))) + "," * isinstance(guess, list | tuple)
    return place, code, partial(_said, fields, place, style, pegs or len(split_code(code)))


def _said(fields: dict[str, Any], place: Place, style: Style, pegs: int) -> Said:
    if type(fields.get("reply")) is int and style.feedback.tells_blacks and style.order != "black":
        raise place.error("The reply is one number.", ONLY_BLACKS)
    texts = {
        role: " ".join(_text(one, place) for one in _listed(value))
        for role, value in fields.items()
    }
    return said_in(texts, place, style, pegs)


def _named(turn: dict[Any, Any], place: Place, style: Style) -> dict[str, Any]:
    """The values by their roles. A reply that is an object counts as part of the turn."""
    pairs: list[tuple[Any, Any]] = []
    for key, value in turn.items():
        pairs += value.items() if isinstance(value, dict) else [(key, value)]
    roles = roles_of([str(key) for key, _ in pairs], style) or []
    fields: dict[str, Any] = {}
    for role, (key, value) in zip(roles, pairs, strict=False):
        is_twin = key in getattr(turn, "twins", ()) or _differ(fields.get(role, value), value)
        if is_twin and role in ("guess", "black", "white", "total"):
            raise place.error(f"It gives the {role} twice.")
        is_a_verdict = isinstance(value, bool) and role != "guess"  # as in "correct": true
        if role not in ("", "turn", "peg") and not is_a_verdict:
            fields.setdefault(role, value)
    return fields


def _listed(value: Any) -> list[Any] | tuple[Any, ...]:
    return value if isinstance(value, list | tuple) else [value]


def _text(value: Any, place: Place) -> str:
    if not isinstance(value, float):
        return "?" if value is None else str(value).strip()
    # As text, 1.2 would be a whole reply.
    if not value.is_integer():
        raise place.error(f"Its reply holds {value}. Write a whole number, or null if unknown.")
    return str(int(value))
