"""Results as the web page reads them. A reply is always its text, whatever the feedback."""

import json
from typing import Any

from pegwise.core.colors import peg_colors
from pegwise.core.results import json_fields
from pegwise.core.rules import Rules, feedback_of
from pegwise.core.transcript import Transcript, clues_of
from pegwise.formats.dialects import dialect_of


def page_turns(game: Transcript) -> list[tuple[str, str]]:
    write, pairs = feedback_of(game.rules).write, zip(game.turns, clues_of(game), strict=True)
    return [(turn.guess, write(reply)) for turn, (_, reply) in pairs]


def _page_fields(result: object) -> dict[str, Any]:
    """The page's rules also say how to paint the symbols, and what the players call things."""
    if not isinstance(result, Rules):
        return json_fields(result)
    colors, feedback, pegs = peg_colors(result), feedback_of(result), range(result.pegs)
    return json_fields(result) | {
        "colors": [color.css for color in colors],
        "dark": [color.is_dark for color in colors],
        "words": dialect_of(result)._asdict(),
        "win": feedback.write(feedback.score(pegs, pegs)),
        "summary": str(result),
    }


to_page_json = json.JSONEncoder(
    default=_page_fields, check_circular=False, separators=(",", ":")
).encode
