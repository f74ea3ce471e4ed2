"""Strategies for the explorer: shipped, built, proved on the spot, or from a file."""

from pegwise.app.fields import Answer, Fields, option_on_the_page
from pegwise.app.games import SOLVE, game_with, preset_of, strategies_for
from pegwise.app.limits import require_within_limits
from pegwise.coach.books import shipped_strategy
from pegwise.core.arguments import require_choice
from pegwise.core.cures import Cure
from pegwise.core.errors import Caution, LimitError, cause_of
from pegwise.core.grammar import counted
from pegwise.core.rules import Rules
from pegwise.engine.ranking import MEASURES
from pegwise.formats.strategies.figures import explorer_data
from pegwise.formats.strategies.storage import format_strategy, states_its_rules, strategy_and_notes
from pegwise.records.strategy import Strategy
from pegwise.solving.solve import solve

_MOST_SECRETS_TO_REPLAY = 100_000
_MEMORY = "300M"  # what a phone can spare

_last_built: dict[tuple[Rules, str], Strategy] = {}  # so that a download needs no second proof


def strategy(fields: Fields) -> Answer:
    """A strategy's tree and figures, with its game."""
    found, notes = _requested_strategy(fields)
    data = explorer_data(found)
    return data | {
        "game": game_with(found.rules),
        "notes": [*data["notes"], *(cause_of(note, option_on_the_page) for note in notes)],
    }


def download(fields: Fields) -> str:
    """The text of a strategy's file."""
    found, _ = _requested_strategy(fields)
    return format_strategy(found, fields.required("format", str))


def _requested_strategy(fields: Fields) -> tuple[Strategy, list[Caution]]:
    name = fields.optional("strategy", str)
    return _uploaded_strategy(fields) if name is None else (_named_strategy(name, fields), [])


def _named_strategy(name: str, fields: Fields) -> Strategy:
    """The shipped strategy of that name, or else one that is built now."""
    rules = fields.rules()
    if rules.weights:
        raise LimitError(
            "A whole strategy for weighted secrets is not worked out here. The assistant can "
            "still play this game, and a strategy file for it opens."
        )
    if not (offered := tuple(strategies_for(rules))):
        raise LimitError("This game is too large for a whole strategy to be worked out here.")
    require_choice("The strategy", name, offered)
    if name not in (SOLVE, *MEASURES):
        return shipped_strategy(preset_of(rules) or "", name)
    if not (built := _last_built.get((rules, name))):
        built = solve(
            rules,
            strategy="optimal" if name == SOLVE else name,
            threads=1,
            memory=_MEMORY,
            progress=lambda progress: fields.report(progress.fraction),
        ).strategy
        if not built:
            limit, cure = counted(rules.max_guesses or 0, "guess"), Cure("Raise {}.", "max_guesses")
            raise LimitError(f"No strategy finds every secret within {limit}.", cure)
        _last_built.clear()
        _last_built[rules, name] = built
    return built


def _uploaded_strategy(fields: Fields) -> tuple[Strategy, list[Caution]]:
    """The strategy in a file, and notes from reading it. The file's own rules come first."""
    text, rules, after = fields.file_text(), None, None
    if not states_its_rules(text):
        rules, after = fields.rules(), fields.optional("after", str)
    loaded, notes = strategy_and_notes(text, rules, after, "The file")
    require_within_limits(loaded.rules)
    if loaded.rules.secret_count > _MOST_SECRETS_TO_REPLAY:
        raise LimitError(
            f"The explorer takes games of up to {_MOST_SECRETS_TO_REPLAY:,} secrets. For more, "
            "Pegwise's command line can export a page."
        )
    return loaded, notes
