"""The one reader of lists, which picks the layout."""

import re
from collections import Counter

from pegwise.core.codes import has_jamo, in_jamo, tidy
from pegwise.core.errors import RulesError
from pegwise.core.presets import PRESETS
from pegwise.core.rule_choices import RuleChoices
from pegwise.core.rules import Role
from pegwise.core.symbols import full_names, read_symbols
from pegwise.core.word_lists import WordList
from pegwise.formats.markdown import BARE_FENCE, FENCE
from pegwise.formats.word_lists.headings import without_heading
from pegwise.formats.word_lists.reading import ListReading

MAX_LIST_MEGABYTES = 64

_ONE_WORD_A_LINE = re.compile(r"(?:\s*+[^\W\d_][\w'\u2019.&-]*+[ \t]*+(?:\n|\Z))*+\s*")
_LETTER_OR_SYNTAX = re.compile(r"""[^\W\d_]|[,;|"'`\[\]{}]""")
_FENCE_LINE = re.compile(rf"^{BARE_FENCE}$", re.MULTILINE)
# Wide commas become plain ones, and marks that do not show are dropped.
_LOOKALIKES = str.maketrans("\uff0c\u3001", ",,", "\u00ad\u200b\u200e\u200f\u2060")


def parse_word_list(text: str, name: str, given: RuleChoices, role: Role | None = None) -> WordList:
    """The entries of a list in any layout.

    The rules that are `given` settle what they can. Where the text has both a game's answers and
    its further guesses, `role` picks between them.
    """
    reading = start_reading(text, name, given, role)
    entries = _bare_entries(reading.text, reading)
    if entries is None:
        # These are slow to import, and most lists need neither.
        from pegwise.formats.word_lists.arrays import entries_in_arrays
        from pegwise.formats.word_lists.lines import entries_in_lines

        entries = entries_in_arrays(reading.text, reading)
        if entries is None:
            entries = entries_in_lines(reading.text, reading)
    return finished_list(entries, reading, text)


def start_reading(text: str, name: str, given: RuleChoices, role: Role | None) -> ListReading:
    """A list that is about to be read: its text made plain, and what the rules say of its codes."""
    preset = PRESETS.get(given.game or "", {})
    symbols = given.chosen_symbols() or read_symbols(preset.get("symbols", ()))
    names = *symbols, *full_names(symbols), *filter(None, [given.blank])
    pegs = given.pegs or preset.get("pegs")
    text = tidy(text).replace("\r\n", "\n").replace("\r", "\n").translate(_LOOKALIKES)
    text = _FENCE_LINE.sub("", text) if FENCE in text else text
    return ListReading(name, text, frozenset(map(str.casefold, names)), pegs, role)


def finished_list(entries: list[str], reading: ListReading, source: str) -> WordList:
    """The list of the entries that were found. `source` is the text before it was made plain."""
    if "\\u" in source:  # escapes hid them from tidy
        entries = list(map(tidy, entries))
    if not entries and (notes := reading.notes()):
        raise RulesError(f"No entry is found in {reading.name}. {notes[-1]}")
    if has_jamo(source) and source == in_jamo(source):
        entries = _in_jamo_if_even(entries, reading.pegs)
    return WordList(reading.name, entries, reading.notes(), reading.text)


def _bare_entries(text: str, reading: ListReading) -> list[str] | None:
    """The entries of a text that is nothing else, which is the usual kind and needs no parsing."""
    entries = text.split()
    if not entries:
        return []
    if _ONE_WORD_A_LINE.fullmatch(text):
        return without_heading(entries, 1 + text.count("\n", 0, text.find(entries[0])), reading)
    joined = "".join(entries)
    if len(set(map(len, entries))) > 1 or joined.isalpha() or reading.is_peg(entries[0]):
        return None
    if reading.is_spelled(joined):
        return entries
    if len(entries) > 1 and all(entry[0] == "#" for entry in entries):
        return entries  # as comments, they would leave nothing
    if joined.isalnum():
        # Among words and their counts, none has both letters and digits.
        is_mixed = any(not (entry.isalpha() or entry.isdigit()) for entry in entries)
        return entries if is_mixed or joined.isdigit() else None
    # Equations, signs or emoji, among which # starts no comment.
    return None if _LETTER_OR_SYNTAX.search(joined) else entries


def _in_jamo_if_even(entries: list[str], pegs: int | None) -> list[str]:
    """Korean entries by their letters, unless their syllables are more alike in number."""
    spelled_out = list(map(in_jamo, entries))

    def count_fitting(words: list[str]) -> int:
        lengths = Counter(map(len, words))
        return lengths[pegs] if pegs else max(lengths.values(), default=0)

    return spelled_out if count_fitting(spelled_out) >= count_fitting(entries) else entries
