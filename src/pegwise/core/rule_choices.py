"""Rules that are only partly given, as on a command line."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from pegwise.core.errors import OptionError
from pegwise.core.grammar import counted
from pegwise.core.presets import OPEN_PRESETS, PRESETS, preset_fields
from pegwise.core.rules import (
    LISTS,
    LONG_RULES,
    RULE_NAMES,
    Rules,
    Where,
    rules_as_dict,
    unlisted_space,
    validate_pegs,
    with_limits,
)
from pegwise.core.symbols import PEG_COLORS, folding, numbered_symbols, read_symbols, usual_order
from pegwise.core.word_lists import WeightedList, WordList, pegs_in, symbols_in


@dataclass(frozen=True)
class RuleChoices:
    """Changes to some starting rules. Each field that is set changes that field, and no other.

    With no `game`, a list also gives the peg count and the symbols where nothing else does.
    `weights` are also the list of secrets, unless there is another.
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
    weights: WeightedList | None = None
    hard: bool | None = None
    max_guesses: int | None = None

    def __post_init__(self) -> None:
        # Once it has its words, an open preset is short for some other choices.
        if self.game in OPEN_PRESETS and (words := self.secrets or self.weights):
            implied = OPEN_PRESETS[self.game] | {"guesses": words}
            unset = {name: value for name, value in implied.items() if getattr(self, name) is None}
            self.__dict__.update(unset, game=None)

    def __bool__(self) -> bool:
        return self != RuleChoices()

    @property
    def has_only_limits(self) -> bool:
        """Whether nothing is chosen but, perhaps, hard mode and a limit on guesses."""
        return not replace(self, hard=None, max_guesses=None)

    @cached_property
    def lists(self) -> list[WordList]:
        """The lists that are given, each once."""
        return list(dict.fromkeys(filter(None, (self.secrets or self.weights, self.guesses))))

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
    if not isinstance(start, tuple) and replace(choices, game=None).has_only_limits:
        rules = Rules.preset(start) if isinstance(start, str) else start
        if (choices.hard, choices.max_guesses) == (None, None):
            return rules, []
        hard = rules.hard if choices.hard is None else choices.hard
        limit = rules.max_guesses if choices.max_guesses is None else choices.max_guesses
        return with_limits(rules, hard, limit), []
    given: dict[str, Any]
    if isinstance(start, str):
        given = preset_fields(start)
    elif isinstance(start, Rules):
        given = rules_as_dict(start)
    else:
        given = {"pegs": start[0], "symbols": start[1]}
    chosen = {name: getattr(choices, name) for name in RULE_NAMES if name not in LONG_RULES}
    chosen["symbols"] = choices.chosen_symbols(letters=letters)
    given |= {name: value for name, value in chosen.items() if value is not None}
    own = {name: given.pop(name, None) for name in LONG_RULES}
    rules = Rules(**given)
    lists, notes = _fitted_lists(choices, own, rules)
    return Rules(**given, **lists) if lists else rules, notes


def _fitted_lists(
    choices: RuleChoices, own: dict[str, Any], rules: Rules
) -> tuple[dict[str, Any], list[str]]:
    """The lists and the weights that fit the rules, as arguments of Rules, and notes on the rest.

    Each is the chosen one, or else the game's `own`.
    """
    chosen = {"secrets": choices.secrets or choices.weights, "guesses": choices.guesses}
    is_one_list = chosen["secrets"] and chosen["secrets"] is chosen["guesses"]
    lists, notes = dict[str, Any](), list[str]()
    for name, role in LISTS.items():
        if (
            is_one_list
            and role == "guess"
            and unlisted_space(rules, role) == unlisted_space(rules, "secret")
        ):
            lists[name] = lists["secrets"]
        elif chosen[name] or own[name]:
            words = chosen[name] or WordList(f"the game's {name}", list(own[name]))
            lists[name], said = words.fitting(rules, role)
            notes += [note for note in said if note not in notes]
    if weighted := choices.weights:
        lists["weights"] = weighted.weights_of(lists["secrets"], rules)
        notes += [note for note in weighted.notes if note not in notes]
        spare = len(set(map(str.casefold, weighted.entries))) - len(lists["secrets"])
        if chosen["secrets"] is not weighted and spare > 0:
            notes.append(f"Left out {counted(spare, 'code')} in {weighted.name}: no listed secret.")
    elif own["weights"] and not choices.secrets:  # or else they were for other secrets
        lists["weights"] = own["weights"]
    return lists, notes
