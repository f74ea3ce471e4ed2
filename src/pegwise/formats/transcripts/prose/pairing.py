"""Gives each guess the reply that stands with it: after it, before it, or on the next lines."""

from collections.abc import Sequence
from dataclasses import dataclass

from pegwise.formats.transcripts.plain import FoundGuess
from pegwise.formats.transcripts.prose.scanner import Aside, Scan
from pegwise.formats.transcripts.replies.any_feedback import read_reply_among_prose
from pegwise.formats.transcripts.replies.kinds import Kind
from pegwise.formats.transcripts.replies.shapes import reply_shape
from pegwise.formats.transcripts.replies.style import Style
from pegwise.formats.transcripts.replies.written import LONE_ZERO, WrittenReply

_MOST_PARTS = 8  # lines of one reply, with their prompts


@dataclass(eq=False)
class ProseTurn:
    """A guess among prose, and its reply if one was found."""

    guess: FoundGuess
    nearby: list[Aside]  # where its reply may stand, the nearest first
    reply: WrittenReply | None
    parts: Sequence[Aside] = ()  # those that it is made of

    @property
    def is_plain(self) -> bool:
        """Whether the guess brought its reply along, as a plain turn does."""
        return self.guess.reply is not None and not self.parts

    @property
    def lines(self) -> list[int]:
        """The numbers of the lines that it stands on."""
        return [self.guess.place.number, *(part.place.number for part in self.parts)]


def pair_with_replies(
    scan: Scan, style: Style, pegs: int, *, is_reply_first: bool
) -> list[ProseTurn]:
    """Each guess of the scan, with the reply that stands before or after it."""
    # In "682 -" the dash is no reply, if every guess has one and a reply follows each.
    are_dashes = all(
        guess.reply and guess.reply.notation == "dash" and any(a.passage.reply_tokens for a in gap)
        for guess, gap in zip(scan.guesses, scan.gaps[1:], strict=True)
    )
    turns = []
    for at, guess in enumerate(scan.guesses):
        before = [aside for aside in scan.gaps[at][::-1] if aside.starts_line or aside.leads]
        turn = ProseTurn(guess, before if is_reply_first else scan.gaps[at + 1], guess.reply)
        has_a_better = are_dashes and any(a.reply_kinds.strip(Kind.DASH) for a in turn.nearby)
        if not turn.reply or has_a_better:
            turn.reply, turn.parts = _reply_in(turn.nearby, style, pegs, is_reply_first)
        turns.append(turn)
    return turns


def _reply_in(
    nearby: Sequence[Aside], style: Style, pegs: int, is_reply_first: bool
) -> tuple[WrittenReply | None, list[Aside]]:
    """A reply and its parts: the fewest that make a whole one, or else the most that make any."""
    parts = [aside for aside in nearby if aside.passage.reply_tokens]
    parts = [part for part in parts if not part.is_a_dash][:_MOST_PARTS] or parts[:1]
    reply, taken = None, 0
    for count in range(1, len(parts) + 1):
        in_order = parts[:count][::-1] if is_reply_first else parts[:count]
        tokens = [token for part in in_order for token in part.passage.reply_tokens]
        longer = read_reply_among_prose(tokens, style, pegs)
        if longer and (count == 1 or _goes_on(parts[:count], nearby, reply)):
            reply, taken = longer, count
            if longer.is_whole:
                break
    if reply and parts[0].is_a_dash and reply_shape(style).has_halves:
        reply = reply._replace(doubt=LONE_ZERO)
    return reply, parts[:taken]


def _goes_on(parts: Sequence[Aside], nearby: Sequence[Aside], so_far: WrittenReply | None) -> bool:
    """Whether the last part belongs with the others, given that they can be read as one."""
    if so_far and so_far.notation in ("dash", "marks"):
        is_next = abs(parts[-1].place.number - parts[-2].place.number) == 1
        return so_far.notation == "marks" and is_next and not parts[-1].passage.has_prose
    if parts[0].reply_kinds != Kind.NUMBER:
        return True
    # Two bare numbers, each after words that are not understood, could be in either order.
    first, last = sorted((parts[0].place.number, parts[-1].place.number))
    between = [aside for aside in nearby if first <= aside.place.number <= last]
    return parts[0].starts_line and not any(aside.passage.is_wordy for aside in between)
