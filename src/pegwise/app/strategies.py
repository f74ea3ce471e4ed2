"""Strategies for the explorer: shipped, built, proved on the spot, or from a file."""

from typing import Any

from pegwise.app.fields import Fields, on_the_page, within_limits
from pegwise.app.games import SOLVE, described, preset_of, strategies_for
from pegwise.coach.books import shipped_strategy
from pegwise.core.arguments import require_choice
from pegwise.core.errors import Caution, LimitError, cause_of
from pegwise.core.rules import Rules
from pegwise.engine.ranking import MEASURES
from pegwise.formats.strategies.figures import explorer_data
from pegwise.formats.strategies.storage import format_strategy, states_its_rules, strategy_and_notes
from pegwise.records.strategy import Strategy
from pegwise.solving.solve import solve

_MOST_SECRETS_TO_REPLAY = 100_000
_MEMORY = "300M"  # what a phone can spare

_last_built: dict[tuple[Rules, str], Strategy] = {}  # so that a download needs no second proof


def strategy(fields: Fields) -> dict[str, Any]:
    found, notes = _noted(fields)
    data = explorer_data(found)
    return data | {
        "game": described(found.rules),
        "notes": [*data["notes"], *(cause_of(note, on_the_page) for note in notes)],
    }


def download(fields: Fields) -> str:
    found, _ = _noted(fields)
    return format_strategy(found, fields.required("format", str))


def _noted(fields: Fields) -> tuple[Strategy, list[Caution]]:
    name = fields.word("strategy")
    return _from_file(fields) if name is None else (_named(name, fields), [])


def _named(name: str, fields: Fields) -> Strategy:
    rules = fields.rules()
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
        assert built
        _last_built.clear()
        _last_built[rules, name] = built
    return built


def _from_file(fields: Fields) -> tuple[Strategy, list[Caution]]:
    text = fields.file_text()
    rules, after = (
        (None, None) if states_its_rules(text) else (fields.rules(), fields.word("after"))
    )
    loaded, notes = strategy_and_notes(text, rules, after, "The file")
    if within_limits(loaded.rules).secret_count > _MOST_SECRETS_TO_REPLAY:
        raise LimitError(
            f"The explorer takes games of up to {_MOST_SECRETS_TO_REPLAY:,} secrets. For more, "
            "Pegwise's command line can export a page."
        )
    return loaded, notes
