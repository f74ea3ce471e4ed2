"""Gives each guess the reply that stands with it: after it, before it, or on the next lines."""

from collections.abc import Sequence
from dataclasses import dataclass

from pegwise.formats.transcripts.plain import Guess
from pegwise.formats.transcripts.prose.scanner import Aside, Scan
from pegwise.formats.transcripts.replies.any_feedback import answer_to
from pegwise.formats.transcripts.replies.said import LONE_ZERO, Said
from pegwise.formats.transcripts.replies.style import Style

_MOST_PARTS = 8  # lines of one reply, with their prompts


@dataclass(eq=False)
class Pair:
    guess: Guess
    nearby: list[Aside]  # where its reply may stand, the nearest first
    said: Said | None
    parts: Sequence[Aside] = ()  # those that it is made of

    @property
    def is_plain(self) -> bool:
        return self.guess.said is not None and not self.parts

    @property
    def lines(self) -> list[int]:
        return [self.guess.place.number, *(part.place.number for part in self.parts)]


def paired(scan: Scan, style: Style, pegs: int, *, is_reply_first: bool) -> list[Pair]:
    # In "682 -" the dash is no reply, if every guess has one and a reply follows each.
    are_dashes = all(
        guess.said and guess.said.notation == "dash" and any(a.passage.reply for a in gap)
        for guess, gap in zip(scan.guesses, scan.gaps[1:], strict=True)
    )
    pairs = []
    for at, guess in enumerate(scan.guesses):
        before = [aside for aside in scan.gaps[at][::-1] if aside.starts_line or aside.leads]
        pair = Pair(guess, before if is_reply_first else scan.gaps[at + 1], guess.said)
        if not pair.said or (are_dashes and any(a.reply_kinds.strip("_") for a in pair.nearby)):
            pair.said, pair.parts = _reply_in(pair.nearby, style, pegs, is_reply_first)
        pairs.append(pair)
    return pairs


def _reply_in(
    nearby: Sequence[Aside], style: Style, pegs: int, is_reply_first: bool
) -> tuple[Said | None, list[Aside]]:
    """The fewest parts that make a whole reply, or else the most that make any."""
    parts = [aside for aside in nearby if aside.passage.reply]
    parts = [part for part in parts if not part.is_a_dash][:_MOST_PARTS] or parts[:1]
    said, taken = None, 0
    for count in range(1, len(parts) + 1):
        in_order = parts[:count][:: -1 if is_reply_first else 1]
        tokens = [token for part in in_order for token in part.passage.reply]
        longer = answer_to(tokens, style, pegs)
        if longer and (count == 1 or _goes_on(parts[:count], nearby, said)):
            said, taken = longer, count
            if longer.is_whole:
                break
    if said and parts[0].is_a_dash and style.feedback.tells_blacks:
        said = said._replace(doubt=LONE_ZERO)
    return said, parts[:taken]


def _goes_on(parts: Sequence[Aside], nearby: Sequence[Aside], so_far: Said | None) -> bool:
    """Whether the last part belongs with the others, given that they can be read as one."""
    if so_far and so_far.notation in ("dash", "marks"):
        is_next = abs(parts[-1].place.number - parts[-2].place.number) == 1
        return so_far.notation == "marks" and is_next and not parts[-1].passage.has_prose
    if parts[0].reply_kinds != "n":
        return True
    # Two bare numbers, each after words that are not understood, could be in either order.
    first, last = sorted((parts[0].place.number, parts[-1].place.number))
    between = [aside for aside in nearby if first <= aside.place.number <= last]
    return parts[0].starts_line and not any(aside.passage.is_wordy for aside in between)
