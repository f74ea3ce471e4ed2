"""Lines above the turns that say what the replies mean."""

import re
from collections.abc import Iterator, Sequence

from pegwise.core.cures import Cure
from pegwise.core.errors import Caution, TranscriptError
from pegwise.formats.transcripts.prose.pairing import Pair
from pegwise.formats.transcripts.prose.scanner import Aside
from pegwise.formats.transcripts.replies.style import Style

# In the kinds of a passage's tokens. "Cows and Bulls" may be just the game's name.
_ORDERS = {
    "black-white": re.compile("[kK]T?P?[,/]?[uP]?[wW]"),
    "white-black": re.compile("[wW]T?P?[,/]?[uP]?[kK]"),
    "total-black": re.compile("^[LP,]+T?tT?,?e,?$"),
}
_WHITES_FIRST = re.compile("[wW]T?&[kK]")
_SWAPPED = re.compile("(?<![kKwW][&,/])(?:[wW]T?[u:]{1,2}(?:tT?&?)?e|[kK]T?[u:]{1,2}(?:tT?&?)?x)")


def order_in(aside: Aside, pairs: Sequence[Pair]) -> str | None:
    """The order that it gives for two bare numbers, if some reply is written so."""
    kinds = aside.passage.kinds
    named = [name for name, pattern in _ORDERS.items() if pattern.search(kinds)]
    return named[0] if named and "n" not in kinds and any(map(_is_bare, pairs)) else None


def other_order(aside: Aside, order: str) -> TranscriptError:
    return aside.place.error(
        "It seems to give the two numbers of a reply another order.",
        Cure("If it does, use {}.", "reply", order),
        Cure("If not, start it with #."),
    )


def on_legends(above: Sequence[Aside], pairs: Sequence[Pair], style: Style) -> Iterator[Caution]:
    def line_with(pattern: re.Pattern[str]) -> int:
        return next((one.place.number for one in above if pattern.search(one.passage.kinds)), 0)

    line = line_with(_WHITES_FIRST)
    if line and style.order == "black-white" and any(map(_is_bare, pairs)):
        yield Caution(
            f"Line {line} names the whites first, but the replies are read with the blacks first.",
            Cure("To swap them, use {}.", "reply", "white-black"),
        )
    if not style.marks and (line := line_with(_SWAPPED)):
        yield Caution(
            f"Line {line} may give the marks other meanings than the usual ones, which are used.",
            Cure("If it does, name the exact and the near with {}.", "marks"),
        )


def _is_bare(pair: Pair) -> bool:
    is_named = any(part.tells("kKwWbext") for part in pair.parts)
    return bool(pair.said and pair.said.notation in ("pair", "compact") and not is_named)
