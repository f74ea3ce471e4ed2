"""Games as programs log them: JSON, or the like as Python prints it."""

from functools import lru_cache, partial
from typing import Any

from pegwise.core.codes import split_code
from pegwise.core.errors import TranscriptError
from pegwise.core.quoting import quoted
from pegwise.formats.transcripts import json_keys
from pegwise.formats.transcripts.assumed_rules import RULES_UNREAD
from pegwise.formats.transcripts.fields import COUNT_ROLES, reply_in_fields, roles_of
from pegwise.formats.transcripts.found import (
    MANY_GAMES,
    WHOLE_LOG,
    FoundTurn,
    Note,
    Place,
    Reading,
    Refusal,
    Unanswered,
    read_replies,
)
from pegwise.formats.transcripts.json_values import JsonObject, as_list, decode_json, values_differ
from pegwise.formats.transcripts.rearranging import in_order_of_play
from pegwise.formats.transcripts.replies.named_feedback import IF_ONLY_BLACKS
from pegwise.formats.transcripts.replies.shapes import reply_shape
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.replies.written import WrittenReply
from pegwise.records.turns import MAX_TURNS, too_many_turns

_REMEMBERED = 4096


def read_json_turns(text: str, style: Style, pegs: int | None) -> Reading | Refusal:
    """The turns, and the secret if the log names it."""
    game = decode_json(text)
    turns = _turns_in(game)
    if len(turns) > MAX_TURNS:
        raise too_many_turns()
    notes: list[Note] = [RULES_UNREAD] if isinstance(game, dict) and "rules" in game else []
    keys = tuple(map(str, turns[0])) if turns and isinstance(turns[0], dict) else ()
    if key := dict(zip(roles_of(keys, style) or [], keys, strict=False)).get("turn"):
        labels = [turn.get(key) if isinstance(turn, dict) else None for turn in turns]
        turns = in_order_of_play(turns, labels, notes)
    if found := _with_remembered_replies(turns, style, pegs):
        return Reading(found, notes, _secret_in(game))
    guesses = (_guess_in(turn, number, style, pegs) for number, turn in enumerate(turns, 1))
    reading = read_replies(guesses, style, notes)
    return reading if isinstance(reading, Refusal) else reading._replace(secret=_secret_in(game))


def _with_remembered_replies(
    turns: list[Any], style: Style, pegs: int | None
) -> list[FoundTurn] | None:
    """The turns, with each reply read only once, or None unless all are of the commonest forms.

    A long log gives the same few replies over and over. Without this it takes a fifth longer.
    """
    found, replies = [], _replies_seen(style, pegs)
    for number, turn in enumerate(turns, 1):
        if type(turn) is list and turn:
            code, rest, own_keys = turn[0], repr(turn[1:]), 0
        elif type(turn) is JsonObject and not turn.twins:
            code, rest, own_keys = turn.get("guess"), repr({**turn, "guess": 0}), 1
        else:
            return None
        if type(code) is not str or not code.isalnum() or len(rest) > 100:
            return None
        if not (reply := replies.get(key := (len(code), rest))):
            try:
                _, guess, read = _guess_in(turn, number, style, pegs)
                reply = read()
            except TranscriptError:
                return None
            if guess != code or rest.lower().count("guess") > own_keys:
                return None  # another key names the guess too
            if len(replies) < _REMEMBERED:
                replies[key] = reply
        found.append(FoundTurn(Place("Turn", number, turn), code, reply))
    return found


@lru_cache(maxsize=4)
def _replies_seen(style: Style, pegs: int | None) -> dict[tuple[int, str], WrittenReply]:
    """The store of replies, by the length of the guess and the rest of the turn."""
    return {}


def _turns_in(game: Any) -> list[Any]:
    """The items of the JSON that are its turns."""
    if isinstance(game, dict):
        keys = {str(key).strip().casefold(): key for key in game}
        for name in json_keys.TURNS:
            if isinstance(turns := game.get(keys.get(name)), list | tuple):
                if keys[name] in getattr(game, "twins", ()):
                    raise TranscriptError(f'The JSON has the key "{name}" twice.')
                return list(turns)
        if "guess" in keys:
            return [game]
        problem = 'A JSON game is a list of turns, or has one as "turns" or "history".'
        is_a_log = keys.keys() & {*json_keys.HARNESS_GAMES, *json_keys.HARNESS_TURNS}
        raise TranscriptError(problem, WHOLE_LOG) if is_a_log else TranscriptError(problem)
    if not isinstance(game, list | tuple):
        raise TranscriptError(f"A JSON game is a list of turns, not {quoted(game)}.")
    return [game] if json_keys.is_a_listed_turn(game) else list(game)


def _secret_in(game: Any) -> str | None:
    """The secret as text, if the JSON names one."""
    if isinstance(game, dict):
        values = {str(key).strip().casefold(): value for key, value in game.items()}
        for name in json_keys.SECRET:
            if values.get(name) not in (None, ""):
                return ",".join(map(str, as_list(values[name])))
    return None


def _guess_in(turn: Any, number: int, style: Style, pegs: int | None) -> Unanswered:
    """The guess of one turn, and the way to read its reply."""
    place = Place("Turn", number, turn)
    fields: dict[str, Any] = {}
    if isinstance(turn, dict):
        own_turns = next((turn[key] for key in json_keys.TURNS if key in turn), None)
        if isinstance(own_turns, list) and "guess" not in turn:
            problem = "The JSON holds several games. Give one at a time."
            raise TranscriptError(problem, MANY_GAMES, WHOLE_LOG)
        fields = _by_role(turn, place, style)
    elif isinstance(turn, list | tuple) and len(turn) in (2, 3):
        fields = {"guess": turn[0], "reply": turn[1] if len(turn) == 2 else turn[1:]}
        if isinstance(turn[1], dict):
            fields = _by_role({"guess": turn[0], **turn[1]}, place, style)
    if "guess" not in fields:
        raise place.error(
            'A turn is ["1234", 1, 2] or {"guess": "1234", "black": 1, "white": 2}, or the like.',
            MANY_GAMES,
        )
    guess = fields.pop("guess")
    if not all(type(symbol) in (str, int) for symbol in as_list(guess)):
        raise place.error(f"The guess must be a string or a list of symbols, not {quoted(guess)}.")
    code = ",".join(map(str, as_list(guess)))
    if isinstance(guess, list | tuple):
        code += ","  # so that one symbol of several letters is not split
    return place, code, partial(_reply_in, fields, place, style, pegs or len(split_code(code)))


def _reply_in(fields: dict[str, Any], place: Place, style: Style, pegs: int) -> WrittenReply:
    shape = reply_shape(style)
    if type(fields.get("reply")) is int and shape.has_halves and not shape.is_one_number:
        raise place.error("The reply is one number.", IF_ONLY_BLACKS)
    texts = {
        role: " ".join(_text(one, place) for one in as_list(value))
        for role, value in fields.items()
    }
    return reply_in_fields(texts, place, style, pegs)


def _by_role(turn: dict[Any, Any], place: Place, style: Style) -> dict[str, Any]:
    """The values by their roles. A reply that is an object counts as part of the turn."""
    pairs: list[tuple[Any, Any]] = []
    for key, value in turn.items():
        pairs += value.items() if isinstance(value, dict) else [(key, value)]
    roles = roles_of(tuple([str(key) for key, _ in pairs]), style) or []
    fields: dict[str, Any] = {}
    for role, (key, value) in zip(roles, pairs, strict=False):
        is_twin = key in getattr(turn, "twins", ()) or values_differ(fields.get(role, value), value)
        if is_twin and role in ("guess", *COUNT_ROLES):
            raise place.error(f"It gives the {role} twice.")
        is_a_verdict = isinstance(value, bool) and role != "guess"  # as in "correct": true
        if role not in ("", "turn", "peg") and not is_a_verdict:
            fields.setdefault(role, value)
    return fields


def _text(value: Any, place: Place) -> str:
    """A part of a reply as text."""
    if not isinstance(value, float):
        return "?" if value is None else str(value).strip()
    # As text, 1.2 would be a whole reply.
    if not value.is_integer():
        raise place.error(f"Its reply holds {value}. Write a whole number, or null if unknown.")
    return str(int(value))
