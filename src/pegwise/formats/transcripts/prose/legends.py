"""Lines above the turns that say what the replies mean."""

from collections.abc import Iterator, Sequence

from pegwise.core.cures import Cure
from pegwise.core.errors import Caution, TranscriptError
from pegwise.formats.transcripts.prose.pairing import ProseTurn
from pegwise.formats.transcripts.prose.scanner import Aside
from pegwise.formats.transcripts.replies.kinds import Kind, KindPattern
from pegwise.formats.transcripts.replies.style import Style

# "Cows and Bulls" may be just the game's name.
_THEN = "THING? PROMPT? [COMMA OF]? [UNKNOWN PROMPT]?"
_ORDERS = {
    "black-white": KindPattern(f"ANY_EXACT {_THEN} ANY_NEAR"),
    "white-black": KindPattern(f"ANY_NEAR {_THEN} ANY_EXACT"),
    "total-black": KindPattern(
        "^ [TURN PROMPT COMMA]+ THING? RIGHT THING? COMMA? IN_PLACE COMMA? $"
    ),
}
_WHITES_FIRST = KindPattern("ANY_NEAR THING? AND ANY_EXACT")
_MEANS = "THING? [UNKNOWN COLON]{1,2} (RIGHT THING? AND?)?"
_SWAPPED = KindPattern(  # a white peg means the right colour in the right place
    "(?<![ANY_EXACT ANY_NEAR] [AND COMMA OF])"
    f" (ANY_NEAR {_MEANS} IN_PLACE | ANY_EXACT {_MEANS} ELSEWHERE)"
)


def order_in(aside: Aside, turns: Sequence[ProseTurn]) -> str | None:
    """The order that the passage gives for two bare numbers, if some reply is written so."""
    kinds = aside.passage.kinds
    named = [name for name, pattern in _ORDERS.items() if pattern.search(kinds)]
    is_a_legend = named and Kind.NUMBER not in kinds
    return named[0] if is_a_legend and any(map(_is_bare, turns)) else None


def other_order(aside: Aside, order: str) -> TranscriptError:
    """The error for a legend whose order is not that of the style."""
    return aside.place.error(
        "It seems to give the two numbers of a reply another order.",
        Cure("If it does, use {}.", "reply", order),
        Cure("If not, start it with #."),
    )


def cautions_on_legends(
    above: Sequence[Aside], turns: Sequence[ProseTurn], style: Style
) -> Iterator[Caution]:
    """Cautions on lines above the turns that may give the replies another meaning."""

    def line_with(pattern: KindPattern) -> int:
        return next((one.place.number for one in above if pattern.search(one.passage.kinds)), 0)

    line = line_with(_WHITES_FIRST)
    if line and style.order == "black-white" and any(map(_is_bare, turns)):
        yield Caution(
            f"Line {line} names the whites first, but the replies are read with the blacks first.",
            Cure("To swap them, use {}.", "reply", "white-black"),
        )
    if not style.marks and (line := line_with(_SWAPPED)):
        yield Caution(
            f"Line {line} may give the marks other meanings than the usual ones, which are used.",
            Cure("If it does, name the exact and the near with {}.", "marks"),
        )


def _is_bare(turn: ProseTurn) -> bool:
    """Whether its reply is two numbers with no names."""
    is_named = any(part.tells(Kind.HALF + Kind.PLACING + Kind.RIGHT) for part in turn.parts)
    return bool(turn.reply and turn.reply.notation in ("pair", "compact") and not is_named)
