"""The turns of a logged game, and which of them the harness refused."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from pegwise.formats.logs.values import PlainFields, as_flag, first_of, plain_key
from pegwise.formats.transcripts.fields import COUNT_ROLES, roles_of
from pegwise.formats.transcripts.json_values import as_list
from pegwise.formats.transcripts.replies.any_feedback import read_reply
from pegwise.formats.transcripts.replies.kinds import Kind, KindPattern
from pegwise.formats.transcripts.replies.shapes import reply_shape
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.replies.tokens import kinds_in
from pegwise.formats.transcripts.replies.written import WrittenReply

_REFUSAL = re.compile(r"\W*(invalid|illegal|error|rejected|malformed|not (a|in|valid))\b", re.I)
_WORD = re.compile(r"[^\W\d]{3}")
_WIN = re.compile(r"\W*(correct|win|won|solved|success)\W*", re.I)
_CHEER = KindPattern("[RIGHT COMMA STOP]* WIN [WIN RIGHT COMMA STOP]*")  # Correct! You win!
_LONGEST_REPLY = 100  # characters
_LONGEST_FIELD = 1000  # characters; a longer one is the player's own prose
_OF_A_REPLY = *COUNT_ROLES, "reply"

_WON = "correct", "is_correct", "won", "win", "solved"
_ERROR = "error", "error_message", "parse_error", "invalid", "malformed"
_NO_ERROR = "", "none", "null", "nan", "ok"
_ACCEPTED = "valid", "is_valid", "legal", "parsed"
TURN_KEYS = *_WON, *_ERROR, *_ACCEPTED
_TRUTHS = {"true": True, "false": False}


class LoggedTurn(NamedTuple):
    """A turn as a harness saved it."""

    guess: Any
    told: list[Any]  # the values that make its reply
    item: Any = None  # the turn as the transcript reader is to have it
    guess_key: Any = 0  # in the item
    won: bool | None = None  # by a verdict beside the reply
    has_error: bool = False

    @property
    def is_refused(self) -> bool:
        """Whether the harness answered with an error, null, a negative count or a complaint."""
        if self.has_error:
            return True
        match self.told:
            case [str(words)]:
                # "Not a single match" starts like a complaint, and is a reply.
                counts_nothing = kinds_in(words[:_LONGEST_REPLY]).startswith(Kind.NOTHING)
                return bool(_REFUSAL.match(words)) and not counts_nothing
            case [int(count), *_]:
                return count < 0
        return all(value is None for value in self.told)

    @property
    def says_win(self) -> bool:
        """Whether it is called a win, in place of a reply."""
        match self.told:
            case [None | "?"]:
                return bool(self.won)
            case [str(words)] if len(words) <= _LONGEST_REPLY and _WORD.search(words):
                return bool(_WIN.fullmatch(words) or _CHEER.fullmatch(kinds_in(words)))
        return False

    def shows_win(self, pegs: int, style: Style) -> bool:
        """Whether its reply is that of a win, or it is called one."""
        if not (reply := self._reply(pegs, style)):
            return self.says_win
        shape = reply_shape(style)
        has_whites = shape.has_halves and reply.pair[1]
        return shape.shows_win(reply, style, pegs) and not has_whites

    def has_no_marks(self, pegs: int, style: Style) -> bool:
        """Whether it was not scored, as a harness may stop at a win."""
        if all(value in (None, "?") for value in self.told):
            return True
        is_a_remark = len(self.told) == 1 and isinstance(self.told[0], str | bool)
        return is_a_remark and not (self.is_refused or self._reply(pegs, style))

    def _reply(self, pegs: int, style: Style) -> WrittenReply | None:
        return read_reply(" " + " ".join(map(str, self.told))[:_LONGEST_REPLY], style, pegs)

    def with_guess(self, guess: str) -> "LoggedTurn":
        """The same turn, with the guess spelled anew."""
        item = self.item.copy()
        item[self.guess_key] = guess
        return self._replace(guess=guess, item=item)


def turns_in(items: Sequence[Any], style: Style) -> list[LoggedTurn | None]:
    """A turn for each item. None for one in no known form: the log's fault, not the player's."""
    turns = [_turn_in(item, style) for item in items]
    # Among real turns, words such as "I give up" stand for one.
    return [
        LoggedTurn(None, []) if any(turns) and isinstance(item, str) else turn
        for item, turn in zip(items, turns, strict=True)
    ]


def _turn_in(item: Any, style: Style) -> LoggedTurn | None:
    """The turn that an item of a game is, or None if it has no known form."""
    if not item:
        return LoggedTurn(None, [])
    if isinstance(item, list | tuple):
        return _listed_turn(list(item))
    if not isinstance(item, dict):
        return None
    fields = _fields_within([item])
    won, has_error, item = _verdict_in(fields), _has_error(fields), _without_asides(item)
    names = tuple([str(key).strip().casefold() for key in item])
    roles = roles_of(names, style) or names
    told = _flat(item[key] for key, role in zip(item, roles, strict=True) if role in _OF_A_REPLY)
    keys = dict(zip(roles, item, strict=True)) | dict(zip(names, item, strict=True))
    if not ("guess" in keys or has_error):
        return None
    key = keys.get("guess")
    # A reply under keys that are not known here is for the transcript reader to judge.
    return LoggedTurn(item.get(key), told or ["?"], _without_prose(item), key, won, has_error)


def _listed_turn(item: list[Any]) -> LoggedTurn | None:
    """The turn in a list: a guess and its reply, and perhaps after those a verdict."""
    fields = _fields_within(item[1:])
    won = item.pop() if len(item) > 2 and isinstance(item[-1], bool) else _verdict_in(fields)
    if len(item) not in (2, 3):
        return None
    item = [_without_asides(value) for value in item]
    return LoggedTurn(item[0], _flat(item[1:]) or [""], item, 0, won, _has_error(fields))


def _fields_within(values: Iterable[Any]) -> PlainFields:
    """The values of the objects among these, and of the objects in them, by their plain keys."""
    outer = [value for value in values if isinstance(value, dict)]
    inner = [value for one in outer for value in one.values() if isinstance(value, dict)]
    return {plain_key(key): value for one in (*inner, *outer) for key, value in one.items()}


def _verdict_in(fields: PlainFields) -> bool | None:
    """Whether a field says that the turn won. None if none says."""
    return _truth(first_of(fields, _WON))


def _truth(value: object) -> bool | None:
    """True or false, in any letter case. A 1 under "correct" may be a count, so it is neither."""
    return _TRUTHS.get(str(value).casefold()) if isinstance(value, bool | str) else None


def _has_error(fields: PlainFields) -> bool:
    """Whether a field says that the harness refused the guess."""

    def is_an_error(value: object) -> bool:
        if (flag := as_flag(value)) is not None:
            return flag
        is_told = isinstance(value, str | dict | list) and bool(value)
        return is_told and str(value).strip().casefold() not in _NO_ERROR

    return any(is_an_error(fields[key]) for key in _ERROR if key in fields) or any(
        as_flag(fields[key]) is False for key in _ACCEPTED if key in fields
    )


def _without_asides(value: Any, depth: int = 2) -> Any:
    """An object less its verdict and its word on errors."""
    if not (depth and isinstance(value, dict)):
        return value
    return {
        str(key): _without_asides(own, depth - 1)
        for key, own in value.items()
        if plain_key(key) not in (*_ERROR, *_ACCEPTED)
        and not (plain_key(key) in _WON and (own is None or _truth(own) is not None))
    }


def _without_prose(turn: PlainFields) -> PlainFields:
    """The turn less its long texts."""
    return {
        key: value
        for key, value in turn.items()
        if not isinstance(value, str) or len(value) <= _LONGEST_FIELD
    }


def _flat(values: Iterable[Any]) -> list[Any]:
    """The values, with the items of each list or object in its place."""
    inner = (value.values() if isinstance(value, dict) else as_list(value) for value in values)
    return [one for items in inner for one in items]
