"""Results as the web page reads them. A reply is always its text, whatever the feedback."""

import json
from typing import Any

from pegwise.core.results import json_fields
from pegwise.core.rules import Rules, feedback_of
from pegwise.drawing.colors import peg_colors
from pegwise.formats.dialects import dialect_of


def _page_fields(result: object) -> dict[str, Any]:
    """The page's rules also say how to paint the symbols, and what the players call things."""
    if not isinstance(result, Rules):
        return json_fields(result)
    colors, feedback = peg_colors(result), feedback_of(result)
    return json_fields(result) | {
        "colors": [color.css for color in colors],
        "dark": [color.is_dark for color in colors],
        "words": dialect_of(result)._asdict(),
        "win": feedback.write(feedback.full_reply(result.pegs)),
        "summary": str(result),
    }


to_page_json = json.JSONEncoder(
    default=_page_fields, check_circular=False, separators=(",", ":")
).encode
