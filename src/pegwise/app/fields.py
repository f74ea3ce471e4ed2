"""Reads a request's JSON, and keeps what it asks for small enough to answer in seconds."""

import base64
import string
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar

from pegwise.core.errors import LimitError, OptionError
from pegwise.core.quoting import quoted
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Role, Rules, feedback_of
from pegwise.core.word_lists import WordList
from pegwise.formats.decoding import decode
from pegwise.formats.word_lists.reader import parse_word_list
from pegwise.records.transcript import Transcript

Value = TypeVar("Value", str, int, bool, list[Any])
Report = Callable[[float], object]
"""Takes the share of long work that is done. An exception from it ends the work."""

MAX_PEGS, MAX_SYMBOLS, MAX_SECRETS, MAX_LISTED, MAX_TURNS = 8, 36, 1_000_000, 50_000, 60

_ELSEWHERE = "Pegwise's command line, on a computer, takes more."


def on_the_page(option: str, value: object) -> str | None:
    """See core.errors.Naming."""
    return {
        "game": "the rules",
        "symbols": "the rules",
        "pegs": "the length in the rules",
        "difficulty": "difficulty",
        "secrets": "your own list",
    }.get(option)


class Fields:
    def __init__(self, values: object, report: Report = lambda share: None) -> None:
        if not isinstance(values, dict):
            raise OptionError(f"Expected a JSON object, not {quoted(values)}.")
        self._values: dict[str, Any] = values
        self.report = report

    def optional(self, name: str, kind: type[Value]) -> Value | None:
        value = self._values.get(name)
        if value is None or value == "":
            return None
        if type(value) is not kind:
            raise OptionError(f'"{name}" must be of type {kind.__name__}, not {quoted(value)}.')
        return value

    def required(self, name: str, kind: type[Value]) -> Value:
        if (value := self.optional(name, kind)) is None:
            raise OptionError(f"The {name} is missing.")
        return value

    def word(self, name: str, default: str | None = None) -> Any:
        """One of some names; whatever takes it checks which."""
        return self.optional(name, str) or default

    def inner(self, name: str) -> "Fields":
        return Fields(self._values.get(name) or {})

    def file_text(self) -> str:
        try:
            data = base64.b64decode(self.optional("file", str) or "", validate=True)
        except ValueError:
            raise OptionError("The file is not in base64.") from None
        return decode(data, "The file")

    def noted_rules(self) -> tuple[Rules, list[str]]:
        """With notes on what was left out of the lists."""
        given = self.inner("rules")
        choices = RuleChoices(
            game=given.word("game"),
            pegs=given.optional("pegs", int),
            colors=given.optional("colors", int),
            symbols=given.word("symbols"),
            repeats=given.word("repeats"),
            leading_zero=given.word("leading_zero"),
            blank=given.word("blank"),
            feedback=given.word("feedback"),
        )
        choices = replace(
            choices,
            secrets=_word_list(given.word("secrets"), choices, "secret"),
            guesses=_word_list(given.word("guesses"), choices, "guess"),
        )
        if choices.lists and not (choices.game or choices.symbols):
            rules, notes = choices.from_lists(_whole_alphabet(choices.shape_of_lists[1]))
        else:
            rules, notes = choices.applied_to("digits")
        return within_limits(rules), notes

    def rules(self) -> Rules:
        return self.noted_rules()[0]

    def game(self, rules: Rules | None = None) -> Transcript:
        rules, turns = rules or self.rules(), self.optional("turns", list) or []
        if feedback_of(rules).tells_whites:
            turns = list(map(_with_whites, turns))
        return with_few_turns(Transcript(rules, turns))


def _with_whites(turn: Any) -> Any:
    """A link leaves out whites that are not known."""
    match turn:
        case [guess, str(reply)] if reply.isdigit():
            return guess, f"{reply},?"
    return turn


@lru_cache(maxsize=8)  # every move brings its lists again
def _word_list(text: str | None, given: RuleChoices, role: Role) -> WordList | None:
    if text is None:
        return None
    words = parse_word_list(text, "your list", given, role)
    if len(words.entries) > MAX_LISTED:
        raise LimitError(f"A list here has up to {MAX_LISTED:,} entries. {_ELSEWHERE}")
    return words


def _whole_alphabet(symbols: tuple[str, ...]) -> str:
    """A guess may hold a letter or a digit that a short list lacks."""
    for alphabet in (string.ascii_uppercase, string.digits):
        if set(symbols) <= set(alphabet):
            return alphabet
    return ""


def is_within_limits(rules: Rules) -> bool:
    is_short = rules.pegs <= MAX_PEGS and len(rules.symbols) <= MAX_SYMBOLS
    return is_short and rules.secret_count <= MAX_SECRETS


def within_limits(rules: Rules) -> Rules:
    if not is_within_limits(rules):
        raise LimitError(
            f"A game here has up to {MAX_PEGS} pegs, {MAX_SYMBOLS} symbols and "
            f"{MAX_SECRETS:,} possible secrets. {_ELSEWHERE}"
        )
    return rules


def with_few_turns(game: Transcript) -> Transcript:
    if len(game.turns) > MAX_TURNS:
        raise LimitError(f"A game here has up to {MAX_TURNS} turns. {_ELSEWHERE}")
    return game
