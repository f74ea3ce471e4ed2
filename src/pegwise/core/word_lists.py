"""A list of codes as a user gives it, before the rules are known."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import chain

from pegwise.core.codes import Code, split_code
from pegwise.core.cures import Cure
from pegwise.core.errors import LimitError, RulesError
from pegwise.core.grammar import counted
from pegwise.core.quoting import quoted
from pegwise.core.rules import MAX_LISTED, Role, Rules, sift, spelling


class WordList:
    """A list's entries. `notes` say what its reader left out, and `text` is what it read."""

    def __init__(
        self, name: str, entries: Sequence[str], notes: Sequence[str] = (), text: str = ""
    ) -> None:
        self.name, self.entries, self.notes, self._text = name, entries, notes, text
        if not entries:
            raise RulesError(f"{name} is empty. A list has codes split by white space.")
        require_few_entries(name, len(entries))

    @cached_property
    def rows(self) -> Sequence[Sequence[str]]:
        """The symbols of each entry."""
        return [split_code(entry) if "," in entry else entry for entry in self.entries]

    def fitting(self, rules: Rules, role: Role) -> tuple[list[str], list[str]]:
        """The codes that fit the rules, and a note if any entry does not."""
        codes, misfits = sift(rules, list(self.entries), role)
        if not codes:
            raise RulesError(
                f"No entry of {self.name}, such as {quoted(misfits[0])}, is a {role} under these "
                f"rules: {rules}."
            )
        notes = [
            f"Left out {len(misfits):,} of {counted(len(self.entries), 'code')} in {self.name}, "
            f"such as {quoted(misfit)}: no {role} under these rules."
            for misfit in misfits[:1]
        ]
        return spelling(rules).write_many(codes), [*self.notes, *notes]

    def place_of(self, entry: str) -> str:
        """An entry in quotes, with its line if that is known."""
        found = re.search(rf"(?<!\w){re.escape(entry)}(?!\w)", self._text)
        line = found and self._text.count("\n", 0, found.start()) + 1
        return f"{quoted(entry)}, on line {line:,} of {self.name}," if line else quoted(entry)


class WeightedList(WordList):
    """A list with a weight for each entry. If it was read from a text, each has its line."""

    def __init__(
        self, words: WordList, weights: Sequence[float], lines: Sequence[int] = ()
    ) -> None:
        super().__init__(words.name, words.entries, words.notes, words._text)
        self.weights, self._lines = weights, lines

    def weights_of(self, secrets: Sequence[str], rules: Rules) -> dict[str, float]:
        """The weight of each secret. Raises RulesError if one has none, or a code has two."""
        speller, places = spelling(rules), dict[Code | None, int]()
        for place, code in enumerate(speller.read_many(self.entries)):
            first = places.setdefault(code, place)
            if code and self.weights[first] != self.weights[place]:
                raise self._two_weights(first, place)
        found = dict(zip(secrets, map(places.get, speller.read_many(secrets)), strict=True))
        if lacking := [secret for secret, place in found.items() if place is None]:
            raise RulesError(
                f"There is no weight in {self.name} for {len(lacking):,} of the "
                f"{counted(len(secrets), 'secret')}, such as {quoted(lacking[0])}.",
                Cure("If such words are only to be guessed, list them with {}.", "guesses"),
            )
        return {secret: self.weights[place] for secret, place in found.items() if place is not None}

    def _two_weights(self, first: int, second: int) -> RulesError:
        """The error for the entries in two places, which are one code."""
        return RulesError(
            f"In {self.name}, line {self._lines[second]:,} gives {quoted(self.entries[second])} "
            f"the weight {self.weights[second]:.15g}, but line {self._lines[first]:,} gives it "
            f"{self.weights[first]:.15g}. Keep one of them."
        )


def require_few_entries(name: str, count: int) -> None:
    """Raise LimitError if a list of so many entries is too long."""
    if count > MAX_LISTED:
        raise LimitError(f"{name} has more than the limit of {MAX_LISTED:,} entries.")


def pegs_in(lists: Sequence[WordList]) -> int:
    """The length of the lists' codes. Raises RulesError if they differ."""
    counts = Counter(chain.from_iterable(map(len, one.rows) for one in lists))
    [(usual, _)] = counts.most_common(1)
    if len(counts) == 1:
        return usual
    place, length = next(
        (one.place_of(entry), len(row))
        for one in lists
        for entry, row in zip(one.entries, one.rows, strict=True)
        if len(row) != usual
    )
    names = " and ".join(dict.fromkeys(one.name for one in lists))
    raise RulesError(
        f"The codes in {names} have from {min(counts)} to {max(counts)} pegs: {place} has "
        f"{length}, where the commonest length is {usual}.",
        Cure("Say which to keep with {}.", "pegs"),
    )


def symbols_in(lists: Sequence[WordList], pegs: int) -> set[str]:
    """The symbols in the entries that have so many pegs."""
    seen = set[str]().union(*[row for one in lists for row in one.rows if len(row) == pegs])
    if not seen:
        raise RulesError(f"No entry of {lists[0].name} has {counted(pegs, 'peg')}.")
    if word := next((symbol for symbol in sorted(seen) if len(symbol) > 1), None):
        raise RulesError(
            f"In {lists[0].name}, commas make a symbol of {quoted(word)}.",
            Cure("If the symbols are words, list them with {}.", "symbols"),
        )
    return seen
