"""The rules of a logged game: what the log states, and the options for the rest."""

from dataclasses import fields, replace
from typing import Any

from pegwise.core.errors import Cure, PegwiseError, RulesError, quoted
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Rules, shape_of
from pegwise.core.word_lists import WordList

OVERRULED = "The log states its own rules, and they hold where those given differ."

_LISTS = "secrets", "guesses"


def choices_for(stated: dict[str, Any], given: RuleChoices) -> tuple[RuleChoices, list[str]]:
    """With a note if the log overrules what is given."""
    if not stated:
        return given, []
    own = {key: _choice(key, value) for key, value in stated.items() if key not in _LISTS}
    if (own.get("repeats"), given.repeats) == ("none", "guess"):
        del own["repeats"]  # a harness that draws secrets with no repeats may score any guess
    if "symbols" in own:
        own["colors"] = None
    is_whole = "game" in own or {"pegs", "symbols"} <= own.keys()
    if sizes := [stated.get(name) for name in _LISTS if name in stated]:
        own |= _lists(sizes, given)
    elif is_whole:
        own.setdefault("game", None)
    choices = replace(RuleChoices() if "game" in stated else given, **own)
    return choices, [OVERRULED] * bool(given and _differ(given, choices))


def as_choices(rules: Rules) -> RuleChoices:
    own = {field.name: getattr(rules, field.name) for field in fields(rules)}
    lists = {name: own[name] and WordList(f"the {name}", own[name]) for name in _LISTS}
    own |= lists | {"symbols": _choice("symbols", rules.symbols)}
    return RuleChoices(**own)


def _choice(key: str, value: object) -> Any:
    if key == "symbols" and isinstance(value, list | tuple):
        return "".join(f"{symbol}," for symbol in value)
    if type(value) is not (int if key == "pegs" else str):
        raise RulesError(f"The log's rules cannot have {quoted(value)} for their {key}.")
    return value


def _lists(sizes: list[Any], given: RuleChoices) -> dict[str, Any]:
    """Pegwise's own answers give a list by its size."""
    words = Rules.preset("words")
    if given.lists:
        return {}
    if sizes == [len(words.secrets or ()), len(words.guesses or ())]:
        return {"game": "words"}
    raise RulesError(
        "The log's rules have a list of codes, which it does not hold.",
        Cure("Give the list, as with {}.", "secrets"),
    )


def _differ(given: RuleChoices, chosen: RuleChoices) -> bool:
    rules = chosen.applied_to("mastermind")[0]
    try:
        return shape_of(given.applied_to(rules)[0]) != shape_of(rules)
    except PegwiseError:
        return True
