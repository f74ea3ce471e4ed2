"""Rules that are only partly given, as on a command line."""

from dataclasses import dataclass, replace

from pegwise.core.errors import OptionError
from pegwise.core.rules import Rules, Where
from pegwise.core.symbols import numbered_symbols, read_symbols


@dataclass(frozen=True)
class RuleChoices:
    """Each field that is set changes one field of some starting rules, and no other."""

    game: str | None = None
    pegs: int | None = None
    colors: int | None = None
    symbols: str | None = None
    repeats: Where | None = None
    leading_zero: Where | None = None
    blank: str | None = None

    def __bool__(self) -> bool:
        return self != RuleChoices()

    def applied_to(self, start: Rules | str, *, letters: bool = False) -> Rules:
        """The rules, from `game` if that is set and else from `start`."""
        base = self.game or start
        rules = Rules.preset(base) if isinstance(base, str) else base
        return replace(
            rules,
            pegs=rules.pegs if self.pegs is None else self.pegs,
            symbols=self.chosen_symbols(letters=letters) or rules.symbols,
            repeats=self.repeats or rules.repeats,
            leading_zero=self.leading_zero or rules.leading_zero,
            blank=rules.blank if self.blank is None else self.blank,
        )

    def chosen_symbols(self, *, letters: bool = False) -> tuple[str, ...] | None:
        if self.symbols is None:
            return None if self.colors is None else numbered_symbols(self.colors, letters=letters)
        symbols = read_symbols(self.symbols)
        if not symbols:
            raise OptionError("--symbols is empty. Give the symbols in order, as in ABCDEF.")
        if self.colors not in (None, len(symbols)):
            raise OptionError(f"--colors says {self.colors}, but --symbols has {len(symbols)}.")
        return symbols
