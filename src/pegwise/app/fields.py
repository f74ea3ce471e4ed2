"""Reads a request's JSON, and keeps what it asks for small enough to answer in seconds."""

from typing import Any, TypeVar

from pegwise.core.errors import LimitError, OptionError, quoted
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Rules, is_standard
from pegwise.core.transcript import Transcript

Value = TypeVar("Value", str, int, bool)

MAX_PEGS, MAX_SYMBOLS, MAX_SECRETS, MAX_TURNS = 8, 36, 1_000_000, 60


def on_the_page(option: str, value: object) -> str | None:
    """See core.errors.Naming."""
    return "the rules" if option in ("game", "pegs", "symbols") else None


class Fields:
    def __init__(self, values: object) -> None:
        if not isinstance(values, dict):
            raise OptionError(f"Expected a JSON object, not {quoted(values)}.")
        self._values: dict[str, Any] = values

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

    def rules(self) -> Rules:
        given = Fields(self._values.get("rules", {}))
        choices = RuleChoices(
            game=given.word("game"),
            pegs=given.optional("pegs", int),
            symbols=given.word("symbols"),
            repeats=given.word("repeats"),
            leading_zero=given.word("leading_zero"),
            blank=given.word("blank"),
        )
        return within_limits(choices.applied_to("digits")[0])

    def game(self) -> Transcript:
        turns = self._values.get("turns")
        if not isinstance(turns, list):
            raise OptionError('"turns" must be a list.')
        return with_few_turns(Transcript(self.rules(), turns))


def within_limits(rules: Rules) -> Rules:
    if not is_standard(rules):
        raise LimitError(
            "The web app takes blacks and whites, and no lists. The command line takes more."
        )
    if (
        rules.pegs > MAX_PEGS
        or len(rules.symbols) > MAX_SYMBOLS
        or rules.secret_count > MAX_SECRETS
    ):
        raise LimitError(
            f"The web app takes up to {MAX_PEGS} pegs, {MAX_SYMBOLS} symbols and "
            f"{MAX_SECRETS:,} secrets. The command line takes more."
        )
    return rules


def with_few_turns(game: Transcript) -> Transcript:
    if len(game.turns) > MAX_TURNS:
        raise LimitError(f"The web app takes up to {MAX_TURNS} turns. The command line takes more.")
    return game
