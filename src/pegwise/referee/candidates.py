"""`candidates`: the secrets that agree with a transcript."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from pegwise.core.errors import COMMAND, CodeError, Cure
from pegwise.core.rules import Rules, spelling
from pegwise.core.transcript import Transcript, clues_of, is_candidate, require_transcript
from pegwise.engine.listing import Listing, listing_of, require_listable


@dataclass(frozen=True)
class Candidates:
    """A lazy collection of codes in ascending order. It holds none of them in memory."""

    game: Transcript

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @cached_property
    def count(self) -> int:
        return self._listing.counts(clues_of(self.game))[-1]

    @property
    def codes(self) -> Iterator[str]:
        return iter(self)

    def __iter__(self) -> Iterator[str]:
        for text in text_batches(self):
            yield from text.split("\n")[:-1]

    def __len__(self) -> int:
        return self.count

    def __contains__(self, code: object) -> bool:
        try:
            secret = spelling(self.rules).read(code)  # type: ignore[arg-type]
        except CodeError:
            return False
        return is_candidate(secret, self.rules, clues_of(self.game))

    @property
    def _listing(self) -> Listing:
        return listing_of(self.rules)


def candidates(game: Transcript) -> Candidates:
    """The secrets that agree with every reply, for games of up to 400 million codes."""
    require_transcript(game)
    require_listable(
        game.rules, Cure("{} can still decide the game and give an example.", "check", COMMAND)
    )
    return Candidates(game)


def text_batches(found: Candidates) -> Iterator[str]:
    """The codes, one a line and many lines at a time."""
    speller, pegs = spelling(found.rules), found.rules.pegs
    end = 255  # no symbol has this number
    table = {at: symbol + speller.separator for at, symbol in enumerate(speller.symbols)}
    table[end] = "\n"
    for batch in found._listing.batches(clues_of(found.game)):
        lines = bytearray([end]) * (len(batch) // pegs * (pegs + 1))
        for peg in range(pegs):
            lines[peg :: pegs + 1] = batch[peg::pegs]
        # Keeping the text ASCII lets str.translate take its fast path.
        if len(table) <= 128:
            text = lines.replace(b"\xff", b"\x7f").decode().translate(table | {127: "\n"})
        else:
            text = lines.decode("latin-1").translate(table)
        yield text.replace(" \n", "\n") if speller.separator else text
