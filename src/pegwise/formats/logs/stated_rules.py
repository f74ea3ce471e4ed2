"""The rules of a logged game: what the log states, and the options for the rest."""

import string
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pegwise.core.arguments import is_whole
from pegwise.core.codes import split_code
from pegwise.core.cures import Cure
from pegwise.core.errors import PegwiseError, RulesError
from pegwise.core.presets import PRESETS
from pegwise.core.quoting import quoted
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import LISTS, LONG_RULES, RULE_NAMES, Rules, rules_as_dict, shape_of
from pegwise.core.symbols import MAX_SYMBOLS
from pegwise.core.word_lists import WeightedList, WordList
from pegwise.formats.logs.values import PlainFields, as_flag, as_whole, first_of, plain_fields
from pegwise.formats.transcripts.assumed_rules import guess_shape
from pegwise.formats.transcripts.assumed_wordle import WORDLE
from pegwise.formats.transcripts.replies.named_feedback import ROW_FEEDBACK

OVERRULED = "The log states its own rules, and they hold where those given differ."

_PEGS = "code_length", "target_length", "secret_length", "word_length", "num_pegs", "n_pegs"
_SYMBOLS = "possible_colors", "available_colors", "allowed_colors"
_COLORS = "num_colors", "num_colours", "n_colors", "color_count", "num_symbols", "num_numbers"
_REPEATS = (
    *("allow_repeating_digits", "duplicates_allowed", "allow_duplicates", "duplicate_numbers"),
    *("allow_repeats", "repeats_allowed", "allow_repetition"),
)
RULE_KEYS = (
    *("game", "rules", "pegs", "colors", "colours", "symbols"),
    *(*_PEGS, *_SYMBOLS, *_COLORS, *_REPEATS),
)
_PLAIN_RULES = [name for name in RULE_NAMES if name not in ("hard", "max_guesses", "weights")]
_KINDS = {"pegs": int, "colors": int, "max_guesses": int, "hard": bool}  # the rest are text
_LONGEST_NAME = 100  # characters
_EARLIER_SIZES_OF_WORDS = [2055, 11065]  # in answers and puzzles that users have stored


def rules_in(record: PlainFields, with_own_rules: bool = True) -> dict[str, Any]:
    """The rules that a record states, by the names of the options: `game` is for a preset.

    Its own rules are a preset's name, and `rules` as in Pegwise's answers.
    """
    stated: dict[str, Any] = {}
    if with_own_rules:
        for name in map(_as_a_preset, (record.get("game"), record.get("rules"))):
            if name == WORDLE:
                stated["feedback"] = ROW_FEEDBACK.name  # its lists are many
            elif name in PRESETS:
                stated["game"] = name
        own = plain_fields(record.get("rules"))
        stated |= _of_a_harness(own)
        stated |= {key: own[key] for key in _PLAIN_RULES if own.get(key) is not None}
        stated |= _limits_in(own)
    return stated | _of_a_harness(record)


def _limits_in(rules: PlainFields) -> dict[str, Any]:
    """Hard mode, the limit and the count of weights, where a value fits its key.

    Other programs have such keys too, as with a limit of 0 for none, or weights for a score.
    """
    stated: dict[str, Any] = {"hard": True} if as_flag(rules.get("hard")) else {}
    counts = {key: as_whole(rules.get(key)) for key in ("max_guesses", "weights")}
    return stated | {key: count for key, count in counts.items() if is_whole(count, 1)}


def _as_a_preset(name: object) -> str:
    """A game's name, spelled as the presets are. It is empty for what is no name."""
    if not isinstance(name, str) or len(name) > _LONGEST_NAME:
        return ""
    return unicodedata.normalize("NFKC", name).strip().removesuffix(".").casefold()


def _of_a_harness(record: PlainFields) -> dict[str, Any]:
    """The rules that a record states under the keys of a harness."""
    stated: dict[str, Any] = {}
    # These keys may also mean something else, so they count only with a value that fits.
    if type(pegs := as_whole(record.get("pegs"))) is int and "guess" not in record:
        stated["pegs"] = pegs
    colors = as_whole(first_of(record, ("colors", "colours", "symbols")))
    if type(colors) is int:
        stated["colors"] = colors
    elif isinstance(colors, list) and "guess" not in record:
        stated["symbols"] = colors
    if "target_length" in record and "allow_repeating_digits" in record:
        stated["symbols"] = "0-9"
    repeats = first_of(record, _REPEATS)
    if (may_repeat := as_flag(repeats)) is not None:
        repeats = "any" if may_repeat else "none"
    named = {
        "pegs": as_whole(first_of(record, _PEGS)),
        "symbols": first_of(record, _SYMBOLS),
        "colors": as_whole(first_of(record, _COLORS)),
        "repeats": repeats,
    }
    return stated | {key: value for key, value in named.items() if value is not None}


def choices_for(
    stated: dict[str, Any], given: RuleChoices, codes: Sequence[str] = ()
) -> tuple[RuleChoices, list[str]]:
    """The choices for a game, with a note if its log overrules those given.

    Where the log only counts its symbols, the game's `codes` name them. The secret comes first.
    """
    if not stated:
        return given, []
    own = {key: _choice(key, value) for key, value in stated.items() if key not in LONG_RULES}
    if (own.get("repeats"), given.repeats) == ("none", "guess"):
        del own["repeats"]  # a harness that draws secrets with no repeats may score any guess
    start = given
    if "game" in own:
        start = RuleChoices(game=own["game"], max_guesses=given.max_guesses)
        if given.has_only_limits or own.get("feedback", start.known_feedback) == ROW_FEEDBACK.name:
            start = replace(start, hard=given.hard)
    if own.get("feedback", start.known_feedback) != ROW_FEEDBACK.name:
        own.pop("hard", None)  # it is some other game's word for a level
    if "colors" in own and "symbols" not in own:
        own["symbols"] = _symbols_in(codes, own["colors"], guess_shape(start).symbols or ())
    if own.get("symbols") is not None:
        own["colors"] = None
    states_all = "game" in own or {"pegs", "symbols"} <= own.keys()
    if sizes := [stated.get(name) for name in LISTS if name in stated]:
        own |= _lists(sizes, given, has_weights="weights" in stated)
    elif states_all:
        own.setdefault("game", None)
    choices = replace(start, **own)
    return choices, [OVERRULED] if given and _differ(given, choices) else []


def as_choices(rules: Rules) -> RuleChoices:
    """The choices that give just these rules."""
    own = rules_as_dict(rules)
    lists = {name: own[name] and WordList(f"the {name}", own[name]) for name in LISTS}
    if rules.weights and (secrets := lists["secrets"]):
        own["weights"] = lists["secrets"] = WeightedList(secrets, rules.weights.in_order)
    own |= lists | {"symbols": _choice("symbols", rules.symbols)}
    return RuleChoices(**own)


def _choice(key: str, value: object) -> Any:
    """A stated value as the option of this name takes it."""
    if key == "symbols" and isinstance(value, list | tuple):
        return "".join(f"{as_whole(one) if isinstance(one, float) else one}," for one in value)
    if type(value) is not _KINDS.get(key, str):
        raise RulesError(f"The log's rules cannot have {quoted(value)} for their {key}.")
    return value


def _symbols_in(codes: Sequence[str], count: int, given: Sequence[str]) -> str | None:
    """So many symbols that fit the codes, as a choice. None leaves them to the transcript reader.

    Harnesses number their colours from 0 or from 1. A game that fits both is the same under both.
    """
    played = [[symbol.upper() for symbol in split_code(code)] for code in codes]
    met = Counter(symbol for code in played for symbol in code)
    sets = [given] if len(given) == count else []
    if met and 0 < count <= MAX_SYMBOLS:
        commonest = met.most_common(1)[0][0]
        if commonest.isdigit():
            sets += [[str(first + n) for n in range(count)] for first in (1, 0)]
        elif len(commonest) == 1 and commonest in string.ascii_uppercase:
            letters = [*played[0], *(s for s, _ in met.most_common()), *string.ascii_uppercase]
            sets.append(sorted([*dict.fromkeys(filter(str.isalpha, letters))][:count]))
        elif not met.keys() & map(str.upper, given):
            return None

    def fit(symbols: Sequence[str]) -> tuple[list[bool], int]:
        fits = [set(map(str.upper, symbols)).issuperset(code) for code in played]
        return fits[:1], sum(fits)

    return _choice("symbols", max(sets, key=fit)) if sets else None


def _lists(sizes: list[Any], given: RuleChoices, *, has_weights: bool) -> dict[str, Any]:
    """The choice of lists for Pegwise's own answers, which give a list by its size."""
    if given.weights if has_weights else given.lists:
        return {}
    name = WORDLE if has_weights else "words"
    preset = Rules.preset(name)
    if sizes == [preset.secret_count, preset.guess_count] or sizes == _EARLIER_SIZES_OF_WORDS:
        return {"game": name}
    raise RulesError(
        "The log's rules have a list of codes, which it does not hold.",
        Cure("Give the list, as with {}.", "weights" if has_weights else "secrets"),
    )


def _differ(given: RuleChoices, chosen: RuleChoices) -> bool:
    """Whether the given choices would change the chosen rules."""
    rules = chosen.applied_to("mastermind")[0]
    try:
        asked = given.applied_to(rules)[0]
    except PegwiseError:
        return True
    return shape_of(asked) != shape_of(rules) or asked.max_guesses not in (None, rules.max_guesses)
