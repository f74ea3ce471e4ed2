"""The peg count, the symbols, and what secrets and guesses may contain."""

import string
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, Self

from pegwise.core.codes import Code, CodeLike, split_code, tidy
from pegwise.core.errors import CodeError, LimitError, RulesError, counted, is_whole, quoted
from pegwise.core.space import Space
from pegwise.core.symbols import abbreviated, read_symbols, validate_symbols

Where = Literal["any", "guess", "none"]
WHERE = ("any", "guess", "none")

MAX_PEGS = 10_000

PRESETS: dict[str, tuple[int, str, Where]] = {
    "mastermind": (4, "123456", "any"),
    "super": (5, "12345678", "any"),
    "bulls-and-cows": (4, string.digits, "none"),
    "digits": (4, string.digits, "any"),
    "letters": (4, string.ascii_uppercase, "any"),
    "eight-colors": (4, "ABCDEFGH", "guess"),
    "lock": (3, string.digits, "any"),
    "baseball": (3, "123456789", "none"),
}


@dataclass(frozen=True, init=False)
class Rules:
    """The rules of a game.

    `symbols` is a string such as "ABCDEF", "A-F" or "red,green,blue", the symbols one by one, or
    how many there are. `repeats` and `leading_zero` say where each is allowed: in "any" code, in a
    "guess" only, or in "none". `blank` is a hole that guesses may contain and secrets may not.
    """

    pegs: int
    symbols: tuple[str, ...]
    repeats: Where
    leading_zero: Where
    blank: str | None

    def __init__(
        self,
        pegs: int,
        symbols: str | int | Iterable[str],
        *,
        repeats: Where = "any",
        leading_zero: Where = "any",
        blank: str | None = None,
    ) -> None:
        self.__dict__.update(
            pegs=int(pegs) if is_whole(pegs) else pegs,
            symbols=read_symbols(symbols),
            repeats=repeats,
            leading_zero=leading_zero,
            blank=tidy(blank) if isinstance(blank, str) else blank,
        )
        self._validate()

    @classmethod
    def preset(cls, name: str) -> Self:
        """The rules of a well-known game, such as "mastermind" or "bulls-and-cows"."""
        if not isinstance(name, str) or name not in PRESETS:
            raise RulesError(f"There is no game {quoted(name)}. Choose from {', '.join(PRESETS)}.")
        pegs, symbols, repeats = PRESETS[name]
        return cls(pegs, symbols, repeats=repeats)

    @property
    def secret_count(self) -> int:
        return secret_space(self).size

    @property
    def guess_count(self) -> int:
        return guess_space(self).size

    def __str__(self) -> str:
        clauses = [counted(self.pegs, "peg"), f"symbols {abbreviated(self.symbols)}"]
        clauses.append(
            {"any": "repeats allowed", "guess": "repeats in guesses only", "none": "no repeats"}[
                self.repeats
            ]
        )
        if self.leading_zero != "any":
            only = self.leading_zero == "guess"
            clauses.append("a leading zero in guesses only" if only else "no leading zero")
        if self.blank is not None:
            clauses.append(f"blank {self.blank}")
        return ", ".join(clauses)

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    @cached_property
    def _spelling(self) -> "Spelling":
        return Spelling(self)

    def _validate(self) -> None:
        if not is_whole(self.pegs, 1):
            raise RulesError(f"The number of pegs must be 1 or more, not {quoted(self.pegs)}.")
        if self.pegs > MAX_PEGS:
            raise LimitError(f"The limit is {MAX_PEGS:,} pegs. Use shorter codes.")
        for name in ("repeats", "leading_zero"):
            if not isinstance(value := getattr(self, name), str) or value not in WHERE:
                raise RulesError(f"{name} must be any, guess or none, not {quoted(value)}.")
        validate_symbols(self.symbols, self.blank)
        if self.repeats != "any" and self.pegs > len(self.symbols):
            raise RulesError(
                f"A secret of {self.pegs} pegs with no repeats needs {self.pegs} symbols, and "
                f"there are only {len(self.symbols)}."
            )
        if self.leading_zero != "any" and self.symbols == ("0",):
            raise RulesError("The only symbol is 0, so every secret would have a leading zero.")


def require_rules(rules: object) -> None:
    if not isinstance(rules, Rules):
        name = rules if isinstance(rules, str) and rules in PRESETS else "mastermind"
        raise RulesError(f'Give Rules, such as Rules.preset("{name}"), not {quoted(rules)}.')


class Spelling:
    """Turns the text of a code into a Code and back. The blank comes after the symbols."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.symbols = rules.symbols if rules.blank is None else (*rules.symbols, rules.blank)
        self.places = {symbol.casefold(): place for place, symbol in enumerate(self.symbols)}
        self.separator = " " if any(len(symbol) > 1 for symbol in self.symbols) else ""
        self._exact = {symbol: place for place, symbol in enumerate(self.symbols)}
        # A log of games plays the same few guesses over and over.
        self.write = lru_cache(maxsize=8192)(self._write)
        self._read_text = lru_cache(maxsize=8192)(self._read)

    def _write(self, code: Code) -> str:
        return self.separator.join([self.symbols[symbol] for symbol in code])

    def read(self, code: CodeLike) -> Code:
        """Check the length and the symbols, and nothing else."""
        return self._read_text(code) if isinstance(code, str) else self._read(code)

    def _read(self, code: CodeLike) -> Code:
        pegs = self.rules.pegs
        if isinstance(code, str) and len(code) == pegs and not self.separator:
            try:
                return bytes([self._exact[symbol] for symbol in code])
            except KeyError:
                pass
        symbols = split_code(code)
        if self.separator and isinstance(code, str) and (pegs == 1 or len(symbols) != pegs):
            words = tidy(code).replace(",", " ").split()
            if all(word.casefold() in self.places for word in words):
                symbols = words
        for symbol in symbols:
            if symbol.casefold() not in self.places:
                raise CodeError(
                    f"The code {quoted(code)} holds {quoted(symbol)}, which is not one of the "
                    f"symbols {abbreviated(self.symbols)}."
                )
        if len(symbols) != pegs:
            raise CodeError(
                f"The code {quoted(code)} has {counted(len(symbols), 'peg')}, not {pegs}."
            )
        return bytes([self.places[symbol.casefold()] for symbol in symbols])


def spelling(rules: Rules) -> Spelling:
    return rules._spelling


@lru_cache(maxsize=64)
def secret_space(rules: Rules) -> Space:
    zero = rules.symbols.index("0") if "0" in rules.symbols else None
    barred = None if rules.leading_zero == "any" else zero
    return Space(rules.pegs, len(rules.symbols), rules.repeats != "any", barred, None)


@lru_cache(maxsize=64)
def guess_space(rules: Rules) -> Space:
    places = spelling(rules).places
    barred = places.get("0") if rules.leading_zero == "none" else None
    blank = None if rules.blank is None else len(rules.symbols)
    return Space(rules.pegs, len(places), rules.repeats == "none", barred, blank)


def read_legal(rules: Rules, code: CodeLike, role: Literal["secret", "guess"]) -> Code:
    """Read a code that must obey every rule for its role."""
    read = spelling(rules).read(code)
    space = secret_space(rules) if role == "secret" else guess_space(rules)
    if fault := space.fault(read):
        raise CodeError(f"The {role} {quoted(code)} {fault}, which the rules forbid.")
    return read


def rules_to_json(rules: Rules) -> dict[str, object]:
    return {
        "pegs": rules.pegs,
        "symbols": list(rules.symbols),
        "repeats": rules.repeats,
        "leading_zero": rules.leading_zero,
        "blank": rules.blank,
    }
