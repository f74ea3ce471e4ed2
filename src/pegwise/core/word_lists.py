"""A list of codes as a user gives it, before the rules are known."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

from pegwise.core.codes import split_code
from pegwise.core.errors import Cure, LimitError, RulesError, counted, quoted
from pegwise.core.rules import MAX_LISTED, Role, Rules, sift, spelling


class WordList:
    def __init__(self, name: str, entries: Sequence[str]) -> None:
        self.name, self.entries = name, entries
        if not self.entries:
            raise RulesError(f"{self.name} is empty. A list has codes split by white space.")
        if len(self.entries) > MAX_LISTED:
            raise LimitError(f"{self.name} has more than the limit of {MAX_LISTED:,} entries.")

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
        return spelling(rules).write_many(codes), notes


def pegs_in(lists: Sequence[WordList]) -> int:
    lengths = sorted({length for one in lists for length in set(map(len, one.rows))})
    if len(lengths) > 1:
        names = " and ".join(dict.fromkeys(one.name for one in lists))
        raise RulesError(
            f"The codes in {names} have from {lengths[0]} to {lengths[-1]} pegs.",
            Cure("Say which to keep with {}.", "pegs"),
        )
    return lengths[0]


def symbols_in(lists: Sequence[WordList], pegs: int) -> set[str]:
    """Those of the entries that have so many pegs."""
    seen = set(chain.from_iterable(row for one in lists for row in one.rows if len(row) == pegs))
    if not seen:
        raise RulesError(f"No entry of {lists[0].name} has {counted(pegs, 'peg')}.")
    if word := next((symbol for symbol in sorted(seen) if len(symbol) > 1), None):
        raise RulesError(
            f"In {lists[0].name}, commas make a symbol of {quoted(word)}.",
            Cure("Split the codes by white space."),
            Cure("If the symbols are words, list them with {}.", "symbols"),
        )
    return seen
