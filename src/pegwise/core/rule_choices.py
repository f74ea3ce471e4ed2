"""Rules that are only partly given, as on a command line."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from pegwise.core.errors import OptionError
from pegwise.core.presets import PRESETS, preset_fields
from pegwise.core.rules import (
    LISTS,
    LONG_RULES,
    RULE_NAMES,
    Rules,
    Where,
    rules_as_dict,
    unlisted_space,
    validate_pegs,
)
from pegwise.core.symbols import PEG_COLORS, folding, numbered_symbols, read_symbols, usual_order
from pegwise.core.word_lists import WordList, pegs_in, symbols_in


@dataclass(frozen=True)
class RuleChoices:
    """Changes to some starting rules. Each field that is set changes that field, and no other.

    With no `game`, a list also gives the peg count and the symbols where nothing else does.
    """

    game: str | None = None
    pegs: int | None = None
    colors: int | None = None
    symbols: str | None = None
    repeats: Where | None = None
    leading_zero: Where | None = None
    blank: str | None = None
    feedback: str | None = None
    secrets: WordList | None = None
    guesses: WordList | None = None
    hard: bool | None = None
    max_guesses: int | None = None

    def __bool__(self) -> bool:
        return self != RuleChoices()

    @cached_property
    def lists(self) -> list[WordList]:
        """The lists that are given, each once."""
        return list(dict.fromkeys(filter(None, (self.secrets, self.guesses))))

    @property
    def known_feedback(self) -> str | None:
        """The name of the feedback, if the choices or their preset give it."""
        return self.feedback or PRESETS.get(self.game or "", {}).get("feedback")

    def applied_to(self, start: Rules | str, *, letters: bool = False) -> tuple[Rules, list[str]]:
        """The rules, and notes on what was left out of the lists.

        They start from `game` if that is set, and else from `start`, unless that is only the name
        of a preset to fall back on and there is a list.
        """
        if self.game or (isinstance(start, str) and not self.lists):
            return _built(self, self.game or start, letters)
        if isinstance(start, Rules):
            return _built(self, start, letters)
        return self.from_lists()

    def from_lists(self, played: Iterable[str] = ()) -> tuple[Rules, list[str]]:
        """The rules that the lists imply, with notes. Symbols `played` count as theirs."""
        pegs, own = self.shape_of_lists
        fold = folding(own)
        more = {symbol for symbol in played if fold(symbol) not in map(fold, own)}
        symbols = usual_order({*own, *more}, self.blank) if more else own
        return self.from_shape(pegs, symbols, letters="".join(own).isalpha())

    def from_shape(
        self, pegs: int, symbols: tuple[str, ...], *, letters: bool = False
    ) -> tuple[Rules, list[str]]:
        """The rules that start from these pegs and symbols, with notes on the lists."""
        return _built(self, (pegs, symbols), letters)

    @cached_property
    def shape_of_lists(self) -> tuple[int, tuple[str, ...]]:
        """The pegs and the symbols of the lists, where no choice gives them."""
        pegs = pegs_in(self.lists) if self.pegs is None else self.pegs
        validate_pegs(pegs)
        symbols = self.chosen_symbols() if self.symbols is not None else None
        return pegs, symbols or usual_order(symbols_in(self.lists, pegs), self.blank)

    def chosen_symbols(self, *, letters: bool = False) -> tuple[str, ...] | None:
        """The symbols that the choices name or count. `letters` makes counted ones A, B, C..."""
        if self.symbols is None:
            if self.colors is None:
                return None
            if self.game == "classic" and 1 <= self.colors <= len(PEG_COLORS):
                return PEG_COLORS[: self.colors]
            return numbered_symbols(self.colors, letters=letters)
        symbols = read_symbols(self.symbols)
        if not symbols:
            raise OptionError("The symbols are empty. Give them in order, as in ABCDEF.")
        if self.colors not in (None, len(symbols)):
            raise OptionError(f"There are to be {self.colors} colors, but {len(symbols)} symbols.")
        return symbols


@lru_cache(maxsize=64)
def _built(
    choices: RuleChoices, start: Rules | str | tuple[int, tuple[str, ...]], letters: bool
) -> tuple[Rules, list[str]]:
    """The rules after the choices, and notes on what was left out of the lists."""
    given: dict[str, Any]
    if isinstance(start, str):
        if choices == RuleChoices(game=choices.game):
            return Rules.preset(start), []
        given = preset_fields(start)
    elif isinstance(start, Rules):
        given = rules_as_dict(start)
    else:
        given = {"pegs": start[0], "symbols": start[1]}
    chosen = {name: getattr(choices, name) for name in RULE_NAMES if name not in LONG_RULES}
    chosen["symbols"] = choices.chosen_symbols(letters=letters)
    given |= {name: value for name, value in chosen.items() if value is not None}
    lists = {name: given.pop(name, None) for name in LISTS}
    weights = given.pop("weights", None)
    if choices.secrets:
        weights = None  # they were for other secrets
    rules, notes = Rules(**given), list[str]()
    is_one_list = choices.secrets and choices.secrets is choices.guesses
    for name, role in LISTS.items():
        own = lists[name] and WordList(f"the game's {name}", lists[name])
        if (
            is_one_list
            and role == "guess"
            and unlisted_space(rules, role) == unlisted_space(rules, "secret")
        ):
            lists[name] = lists["secrets"]
        elif words := getattr(choices, name) or own:
            lists[name], said = words.fitting(rules, role)
            notes += [note for note in said if note not in notes]
    return Rules(**given, **lists, weights=weights) if any(lists.values()) else rules, notes
