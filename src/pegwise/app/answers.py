"""The answers for the assistant and the explorer."""

import base64
from functools import lru_cache
from itertools import islice
from typing import Any

from pegwise.app.fields import Fields, with_few_turns, within_limits
from pegwise.coach.books import BOOKS, shipped_strategy
from pegwise.coach.hints import hint
from pegwise.core.errors import LimitError, OptionError, require_choice
from pegwise.core.presets import PRESETS
from pegwise.core.rules import Rules, spelling
from pegwise.engine.ranking import MEASURES
from pegwise.formats.decoding import decode
from pegwise.formats.strategies.figures import explorer_data
from pegwise.formats.strategies.storage import own_rules, parse_strategy
from pegwise.formats.transcripts.reader import parse_transcript
from pegwise.referee.alternatives import EXPLANATIONS
from pegwise.referee.candidates import candidates
from pegwise.referee.diagnosis import check
from pegwise.solving.solve import solve

_CODES_SHOWN = 60
_CHECK_SECONDS = 5
_MOST_SECRETS_TO_BUILD = 40_000
_MOST_SECRETS_TO_REPLAY = 100_000


def catalog() -> dict[str, Any]:
    presets = {
        name: Rules.preset(name) for name, given in PRESETS.items() if "feedback" not in given
    }
    return {
        "presets": presets,
        "one_step": list(MEASURES),
        "strategies": {name: names for name in presets if (names := _strategies_for(name))},
        "other_rules": EXPLANATIONS,
    }


def code(fields: Fields) -> dict[str, str]:
    speller = spelling(fields.rules())
    return {"code": speller.write(speller.read(fields.required("code", str)))}


def read(fields: Fields) -> dict[str, Any]:
    game = with_few_turns(parse_transcript(fields.required("text", str), fields.rules()))
    return {"turns": game.turns, "notes": game.notes}


def advice(fields: Fields) -> dict[str, Any]:
    game = fields.game()
    verdict = check(game, time_limit=_CHECK_SECONDS)
    if not verdict.valid:
        return {"check": verdict, "hint": None, "codes": []}
    best = hint(game, consistent=bool(fields.optional("consistent", bool)))
    return {"check": verdict, "hint": best, "codes": list(islice(candidates(game), _CODES_SHOWN))}


def strategy(fields: Fields) -> dict[str, Any]:
    game, name = fields.required("game", str), fields.required("name", str)
    require_choice("The strategy", name, _strategies_for(game))
    return _explored(game, name)


def upload(fields: Fields) -> dict[str, Any]:
    try:
        data = base64.b64decode(fields.required("file", str), validate=True)
    except ValueError:
        raise OptionError("The file is missing, or is not in base64.") from None
    text = decode(data, "The file")
    loaded = parse_strategy(text, None if own_rules(text) else fields.rules(), None, "The file")
    if within_limits(loaded.rules).secret_count > _MOST_SECRETS_TO_REPLAY:
        raise LimitError(
            f"The explorer takes up to {_MOST_SECRETS_TO_REPLAY:,} secrets. For more, use "
            "'pegwise export --format html'."
        )
    return explorer_data(loaded)


def _strategies_for(game: str) -> tuple[str, ...]:
    is_small = within_limits(Rules.preset(game)).secret_count <= _MOST_SECRETS_TO_BUILD
    return (*(aim for name, aim in BOOKS if name == game), *(MEASURES if is_small else ()))


@lru_cache(maxsize=8)
def _explored(game: str, name: str) -> dict[str, Any]:
    built = (
        solve(Rules.preset(game), strategy=name, threads=1).strategy if name in MEASURES else None
    )
    return explorer_data(built or shipped_strategy(game, name))
