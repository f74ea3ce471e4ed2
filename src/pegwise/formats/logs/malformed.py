"""Finds the turns of a logged game that were wasted: no code was guessed, or it was refused."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence, ValuesView
from contextlib import suppress
from typing import Any, NamedTuple

from pegwise.core.codes import Code, split_code
from pegwise.core.errors import CodeError
from pegwise.core.feedback import RIGHT
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Rules, spelling
from pegwise.formats.transcripts.assumed_rules import known_in, rules_for
from pegwise.formats.transcripts.color_names import spelled_out
from pegwise.formats.transcripts.entries import Entry, Place
from pegwise.formats.transcripts.fields import roles_of
from pegwise.formats.transcripts.replies.any_feedback import read_reply
from pegwise.formats.transcripts.replies.said import Said
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.replies.tokens import kinds_of, tokens_in

_REFUSAL = re.compile(r"\W*(invalid|illegal|error|rejected|malformed|not (a|in|valid))\b", re.I)
_WORD = re.compile(r"[^\W\d]{3}")
_WIN = re.compile(r"\W*(correct|win|won|solved|success)\W*", re.I)
_LONGEST_REPLY = 100  # characters
_OF_A_REPLY = "black", "white", "total", "reply"


class LoggedTurn(NamedTuple):
    guess: Any
    told: list[Any]  # the values that make its reply

    @property
    def is_refused(self) -> bool:
        """Whether the harness answered with null, a negative count or a complaint."""
        match self.told:
            case [str(words)]:
                return bool(_REFUSAL.match(words))
            case [int(count), *_]:
                return count < 0
        return all(value is None for value in self.told)

    @property
    def says_win(self) -> bool:
        """In words alone."""
        match self.told:
            case [str(words)] if len(words) <= _LONGEST_REPLY and _WORD.search(words):
                kinds = kinds_of(tokens_in(words))
                return bool(_WIN.fullmatch(words) or re.fullmatch("[t,.]*V[Vt,.]*", kinds))
        return False

    def shows_win(self, pegs: int, style: Style) -> bool:
        said = self._said(pegs, style)
        return said.reply in ((pegs, 0), (pegs, None), RIGHT * pegs) if said else self.says_win

    def has_no_marks(self, pegs: int, style: Style) -> bool:
        """A harness may stop at a win without scoring it."""
        if all(value in (None, "?") for value in self.told):
            return True
        is_a_remark = len(self.told) == 1 and isinstance(self.told[0], str | bool)
        return is_a_remark and not (self.is_refused or self._said(pegs, style))

    def _said(self, pegs: int, style: Style) -> Said | None:
        return read_reply(" " + " ".join(map(str, self.told))[:_LONGEST_REPLY], style, pegs)


def turns_in(items: Sequence[Any], style: Style) -> list[LoggedTurn | None]:
    """None for what is in no known form: the log's fault, and not the player's."""
    turns = [_turn_in(item, style) for item in items]
    # Among real turns, words such as "I give up" stand for one.
    return [
        LoggedTurn(None, []) if any(turns) and isinstance(item, str) else turn
        for item, turn in zip(items, turns, strict=True)
    ]


def _turn_in(item: Any, style: Style) -> LoggedTurn | None:
    if not item:
        return LoggedTurn(None, [])
    if isinstance(item, list | tuple):
        return LoggedTurn(item[0], _flat(item[1:]) or [""]) if len(item) in (2, 3) else None
    if not isinstance(item, dict):
        return None
    names = [str(key).strip().casefold() for key in item]
    roles = list(zip(roles_of(names, style) or names, item.values(), strict=True))
    named = dict(zip(names, item.values(), strict=True))
    guess = named.get("guess", dict(roles).get("guess"))
    told = _flat([value for role, value in roles if role in _OF_A_REPLY])
    if "guess" in named or "guess" in dict(roles) or named.get("error"):
        # A reply under keys that are not known here is for the transcript reader to judge.
        return LoggedTurn(guess, told or [None if named.get("error") else "?"])
    return None


def _flat(values: Iterable[Any]) -> list[Any]:
    inner = (value.values() if isinstance(value, dict) else value for value in values)
    return [
        one
        for value in inner
        for one in (value if isinstance(value, list | tuple | ValuesView) else [value])
    ]


def likely_rules(
    guesses: Sequence[Any], secret: Any, choices: RuleChoices
) -> tuple[Rules, list[str]] | None:
    """With their notes. Where the choices leave them open, the secret or most guesses decide."""
    pegs, shape = known_in(choices)
    if pegs and shape.symbols and choices.colors is None:
        return rules_for(choices, [])
    texts = [text for code in (*guesses, secret) if (text := _as_text(code))]
    looks = [look for look in map(_look, texts) if pegs in (None, look[0])]
    # Alone, a text of neither digits nor letters shows no rules. Of equals, the last may have won.
    counts = Counter(reversed(looks))
    usual = max(
        (look for look in counts if any(look[1:]) or counts[look] > 1),
        key=counts.__getitem__,
        default=None,
    )
    if _as_text(secret) and _look(texts[-1]) in counts:
        usual = _look(texts[-1])
    if not usual:
        return rules_for(choices, []) if pegs and (shape.symbols or choices.lists) else None
    said = Said((0, 0), "fields")
    entries = [Entry(Place("Turn", 1, text), text, said) for text in texts if _look(text) == usual]
    return rules_for(choices, entries)


def code_in(guess: Any, rules: Rules, *, may_abbreviate: bool) -> Code | str:
    """The code, or else why it is none. That is empty if nothing was guessed."""
    if not (text := _as_text(guess)):
        return ""
    try:
        return spelling(rules).read(guess if isinstance(guess, list | tuple) else text)
    except CodeError as error:
        if may_abbreviate:
            with suppress(CodeError):
                return spelling(rules).read(spelled_out(text, rules))
        return str(error)


def _as_text(code: Any) -> str:
    if isinstance(code, list | tuple):
        is_flat = all(type(symbol) in (str, int) for symbol in code)
        return "".join(f"{symbol}," for symbol in code) * is_flat
    return str(code).strip() if type(code) in (str, int) else ""


def _look(text: str) -> tuple[int, bool, bool]:
    symbols = split_code(text)
    return len(symbols), all(map(str.isdigit, symbols)), all(map(str.isalpha, symbols))
