"""The colour of each peg, for the terminal and the page."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

from pegwise.core.rules import Rules, feedback_of, has_lists
from pegwise.core.symbols import full_names


class Color(NamedTuple):
    """A peg's colour, for pages and for terminals."""

    css: str
    ansi: int  # in the palette of 256
    is_dark: bool = False  # so its label must be light


_NAMED = {
    name: Color(css, ansi)
    for names, css, ansi in [
        ("red crimson scarlet", "#ff6b61", 203),
        ("green", "#5fcf76", 77),
        ("yellow", "#ffe34d", 226),
        ("blue navy", "#6aa5ff", 75),
        ("purple", "#b98cff", 141),
        ("violet", "#dda0f5", 177),
        ("indigo", "#8c8cff", 105),
        ("orange", "#ff9d3d", 208),
        ("pink", "#ff9ed2", 218),
        ("magenta fuchsia", "#ff6bff", 207),
        ("cyan aqua turquoise", "#5fe3e3", 87),
        ("teal", "#3fb5ad", 37),
        ("lime", "#b5f03d", 154),
        ("gold", "#e0b422", 178),
        ("brown tan", "#c19a6b", 137),
        ("white", "#ffffff", 231),
        ("gray grey silver", "#c4c9d1", 250),
    ]
    for name in names.split()
} | {"black": Color("#16181d", 16, is_dark=True)}
BOARD_COLORS = {name: color for color, name in {c: n for n, c in reversed(_NAMED.items())}.items()}
"""The first name of each."""
INITIALS = {
    name[0]: name
    for name in ("red", "green", "blue", "yellow", "orange", "purple", "white", "cyan", "magenta")
} | {"k": "black", "v": "violet", "i": "indigo"}
NEUTRAL = Color("#e6e2d8", 253)
_PALETTE = (
    Color("#ff8a80", 210),
    Color("#7fd88f", 114),
    Color("#ffd54f", 221),
    Color("#82b1ff", 111),
    Color("#cfa8ff", 183),
    Color("#ffab5e", 215),
    Color("#5fd8d8", 80),
    Color("#ff9ed2", 218),
    Color("#b9d957", 149),
    Color("#c4c9d1", 251),
    Color("#d9b48f", 180),
    Color("#b3e0ff", 153),
    Color("#d98fb3", 175),
)


@lru_cache(maxsize=64)
def peg_colors(rules: Rules) -> tuple[Color, ...]:
    """A colour for each symbol and then the blank. One that stands for a colour gets its own."""
    symbols = [name.casefold() for name in (*full_names(rules.symbols), rules.blank) if name]
    own = symbols[: len(rules.symbols)]
    initials = INITIALS | ({"b": "black"} if set(own) == {"b", "w"} else {})
    are_initials = not has_lists(rules) and 4 * sum(
        symbol in initials for symbol in own
    ) >= 3 * len(own)
    named = [_color_in(initials.get(s, s) if are_initials else s) for s in symbols]
    # Beside a mark for each peg, a made-up green or yellow would mislead.
    is_plain = 2 * named.count(None) <= len(named) or feedback_of(rules).tells_marks
    spare = (NEUTRAL,) if is_plain else _PALETTE
    return tuple(color or spare[at % len(spare)] for at, color in enumerate(named))


def _color_in(symbol: str) -> Color | None:
    """The colour that a symbol names, if any. An emoji has its colour in its Unicode name."""
    is_emoji = len(symbol) == 1 and unicodedata.east_asian_width(symbol) == "W"
    words = unicodedata.name(symbol, "").casefold() if is_emoji else symbol
    return next((_NAMED[word] for word in words.replace("-", " ").split() if word in _NAMED), None)


def are_colors(symbols: tuple[str, ...]) -> bool:
    """Whether each symbol names or shows a colour."""
    return all(_color_in(symbol.casefold()) for symbol in symbols)
