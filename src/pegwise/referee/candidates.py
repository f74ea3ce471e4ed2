"""The secrets that agree with a transcript, and how a guess cuts them."""

import operator
import random
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import SupportsIndex, overload

from pegwise.core.arguments import as_count
from pegwise.core.codes import CodeLike
from pegwise.core.cures import COMMAND, Cure
from pegwise.core.errors import CodeError, OptionError
from pegwise.core.feedback import AnyReply
from pegwise.core.grammar import counted, percentage
from pegwise.core.other_words import others_fit
from pegwise.core.quoting import quoted
from pegwise.core.results import to_json
from pegwise.core.rules import Rules, secret_space, spelling
from pegwise.engine.listing import can_list, require_listable
from pegwise.position import Position, notes_on
from pegwise.records.transcript import (
    Transcript,
    named_secret,
    require_transcript,
    transcript_of,
)


@dataclass(frozen=True)
class Candidates:
    """A lazy sequence of codes in ascending order. It holds few of them in memory.

    Under weights the likeliest come first, but the coarse and doubtful words of `wordle` last.
    """

    game: Transcript

    @property
    def rules(self) -> Rules:
        """The game's rules."""
        return self.game.rules

    @cached_property
    def count(self) -> int:
        """How many there are."""
        return self._position.count

    @property
    def codes(self) -> Iterator[str]:
        """An iterator over them."""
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
        return secret in self._position

    @overload
    def __getitem__(self, place: SupportsIndex) -> str: ...
    @overload
    def __getitem__(self, place: slice) -> list[str]: ...
    def __getitem__(self, place: SupportsIndex | slice) -> str | list[str]:
        if isinstance(place, slice):
            return [self[at] for at in range(self.count)[place]]
        if not -self.count <= (at := operator.index(place)) < self.count:
            raise IndexError(f"There is no candidate {at:,} among {self.count:,}.")
        left, at = self._position, at % self.count
        code = left.likeliest_first[at] if self.rules.weights else left.candidate_at(at)
        return spelling(self.rules).write(code)

    def __repr__(self) -> str:
        shown = [*islice(self, 3), "..."] if self.count > 3 else list(self)
        head = counted(self.count, "candidate")
        return f"<{head}: {', '.join(shown)}>" if shown else f"<{head}>"

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if not name.startswith("_")}

    def index(self, code: CodeLike) -> int:
        """The code's place."""
        if code not in self:
            raise CodeError(f"{quoted(code)} is not a candidate.")
        secret = spelling(self.rules).read(code)
        if self.rules.weights:
            return self._position.likeliest_first.index(secret)
        return bisect_left(range(self.count), secret, key=self._position.candidate_at)

    def chance_of(self, code: CodeLike) -> float:
        """The chance that the code is the secret, which is 0 unless it is a candidate."""
        return self._position.chance_of(spelling(self.rules).read(code))

    def sample(self, count: int = 1, *, seed: int | None = None) -> list[str]:
        """So many different codes, in random order. The same seed gives the same ones."""
        if (count := as_count("The size of a sample", count, 0)) > self.count:
            raise OptionError(f"Cannot draw {quoted(count)} of {counted(self.count, 'candidate')}.")
        draw = random.Random(None if seed is None else as_count("The seed", seed, 0))
        places = draw.sample(range(self.count), count)
        codes = {place: self[place] for place in sorted(places)}  # each slice is listed once
        return [codes[place] for place in places]

    def to_json(self) -> str:
        """The text that `pegwise candidates --json` prints."""
        return to_json(json_head(self) | json_listing(self))

    @cached_property
    def _position(self) -> Position:
        return Position.of(self.game)


Sequence.register(Candidates)  # for random.sample; it cannot inherit, as its `count` is a number


def candidates(game: Transcript) -> Candidates:
    """The secrets that agree with every reply, for games of up to 400 million codes."""
    require_transcript(game)
    require_listable(
        game.rules, Cure("{} can still decide the game and give an example.", "check", COMMAND)
    )
    return Candidates(game)


def partition(game: Transcript, guess: CodeLike) -> dict[AnyReply, Candidates]:
    """The candidates by their reply to the guess, as `score` gives it. No part is empty."""
    rules = candidates(game).rules
    position, code = Position.of(game).going_on(), spelling(rules).read(guess)
    parts = {}
    for reply, size in sorted(position.partition(code).items()):
        clues = position.then(code, reply).clues
        parts[reply] = Candidates(transcript_of(rules, clues, secret=named_secret(game)))
        vars(parts[reply])["count"] = size  # saves a pass over all secrets
    return parts


def notes_on_candidates(game: Transcript) -> tuple[str, ...]:
    """The game's notes, and those on the misses that count and the other words that do not."""
    position, notes = Position.of(game), notes_on(game)
    if can_list(secret_space(game.rules)):
        notes += position.notes
    if others := position.other_count:
        notes += (f"Besides the listed secrets, {others_fit(others)} every reply.",)
    return notes


def json_head(found: Candidates) -> dict[str, object]:
    """The keys of the JSON form, with the codes still to be filled in."""
    notes = notes_on_candidates(found.game)
    return {"rules": found.rules, "notes": notes, "count": found.count, "codes": None}


def json_listing(found: Candidates, limit: int | None = None) -> dict[str, object]:
    """The first so many `codes` for the JSON form, and under weights their `chances`."""
    codes = list(islice(found, limit))
    if not found.rules.weights:
        return {"codes": codes}
    return {"codes": codes, "chances": list(map(found.chance_of, codes))}


def named_examples(left: Position, most: int) -> list[str]:
    """So many candidates to show, at most, as text: under weights, each with its chance."""
    write, codes = spelling(left.rules).write, left.examples(most)
    if not left.rules.weights or left.count == 1:
        return list(map(write, codes))
    return [f"{write(code)} {percentage(left.chance_of(code))}" for code in codes]


def text_batches(found: Candidates) -> Iterator[str]:
    """The codes, one a line and many lines at a time."""
    speller, pegs = spelling(found.rules), found.rules.pegs
    end = 255  # no symbol has this number
    table = {at: symbol + speller.separator for at, symbol in enumerate(speller.symbols)}
    table[end] = "\n"
    left = found._position
    for batch in [b"".join(left.likeliest_first)] if found.rules.weights else left.batches():
        lines = bytearray([end]) * (len(batch) // pegs * (pegs + 1))
        for peg in range(pegs):
            lines[peg :: pegs + 1] = batch[peg::pegs]
        # Keeping the text ASCII lets str.translate take its fast path.
        if len(table) <= 128:
            text = lines.replace(b"\xff", b"\x7f").decode().translate(table | {127: "\n"})
        else:
            text = lines.decode("latin-1").translate(table)
        yield text.replace(" \n", "\n") if speller.separator else text
