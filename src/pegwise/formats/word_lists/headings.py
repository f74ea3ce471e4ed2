"""The words that head or close a column, and that might be taken for entries."""

from collections.abc import Sequence

from pegwise.formats.word_lists.reading import ListReading, Row

_WORD = {
    *("word", "words", "wordlist", "word_list", "wort", "wörter", "mot", "mots", "palabra"),
    *("palabras", "palavra", "palavras", "parola", "kelime", "слово", "слова", "단어", "単語"),
}
_ENTRY = {
    f"{name}{ending}"
    for name in ("answer", "solution", "secret", "target", "code", "pin", "lemma", "term", "token")
    for ending in ("", "s")
} | {"guess", "guesses", "entry", "entries", "text", "column1"}
# A column of an earlier line is taken before one of a later.
_WEIGHT = (
    {"weight", "weights", "gewicht", "poids", "peso", "вес"},
    {"probability", "prob", "p", "likelihood", "chance", "prior"},
    {"count", "counts", "occurrences", "n", "anzahl"},
    {"frequency", "freq", "häufigkeit", "fréquence", "frecuencia", "frequência", "частота"},
    {"value", "score", "share", "percent", "number"},
)
_RANK = {"rank", "rang", "index", "id", "no", "no.", "#"}
_TOTALS = {"total", "totals", "sum"}


def columns_named(header: Sequence[str]) -> list[int]:
    """The columns that this row would name as those of the words."""
    names = [cell.casefold() for cell in header]
    for known in _WORD, _ENTRY:
        if columns := [column for column, name in enumerate(names) if name in known]:
            return columns
    return []


def columns_of_weights(header: Sequence[str]) -> list[int]:
    """The columns that this row would name as those of the weights."""
    names = [cell.casefold() for cell in header]
    found = ([column for column, name in enumerate(names) if name in known] for known in _WEIGHT)
    return next(filter(None, found), [])


def is_rank(heading: str) -> bool:
    """Whether it heads numbers that only put the rows in order."""
    return heading.casefold() in _RANK


def is_total(word: str, before: str) -> bool:
    """Whether the last word of a column labels its sum."""
    return word.casefold() in _TOTALS and _case_of(word) != _case_of(before)


def without_heading(words: list[str], line: int, reading: ListReading) -> list[str]:
    """A list of one word a line, less a first word that heads it and is unlike the others."""
    first, rest = words[0], words[1:]
    if not (rest and columns_named([first])):
        return words
    is_out_of_order = len(rest) > 5 and first > rest[0] and rest == sorted(rest)
    is_other_case = _case_of(first) not in map(_case_of, rest[:20])
    if is_out_of_order or is_other_case or len(first) not in map(len, rest):
        reading.pass_over(Row(line, [first]))
        return rest
    reading.note(
        f"Took {Row(line, [first])}, on line {line:,} of {reading.name}, as a word. If it is a "
        "heading, put # before it."
    )
    return words


def _case_of(word: str) -> tuple[bool, bool]:
    """Whether the word is all in lower case, and whether in upper."""
    return word.islower(), word.isupper()
