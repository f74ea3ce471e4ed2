"""A list that is JSON, JSON Lines, or an array in a program."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from pegwise.core.cures import Cure
from pegwise.core.quoting import quoted
from pegwise.core.word_lists import require_few_entries
from pegwise.formats.word_lists.headings import columns_named
from pegwise.formats.word_lists.lines import entries_in_lines
from pegwise.formats.word_lists.reading import (
    ListReading,
    Row,
    are_most,
    are_mostly_words,
    has_letter,
)
from pegwise.formats.word_lists.tables import entries_in, entries_under

_COMMENT = r"(?://|\#)[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
_GAP = rf"(?:\s|{_COMMENT})*+"
_TOKEN = re.compile(
    rf"""(?P<comment>{_COMMENT})
    |(?P<text>`[^`]*+`|\"\"\"(?s:.*?)\"\"\"|'''(?s:.*?)''')
    |(?P<string>"(?:[^"\\\n]|\\.)*+")
    |(?P<apostrophes>'(?:[^'\\\n]|\\.)*+')
    |(?P<escape>\\.)
    |(?P<key>\b\w++(?=\s*+:))
    |(?P<last_comma>,(?={_GAP}[\])}}]))
    |(?P<sequence>[({{](?={_GAP}(?:"[^"\n]*+"|'[^'\n]*+'){_GAP}[,}}]))
    |(?P<opener>[\[({{])
    |(?P<closer>[\])}}])""",
    re.VERBOSE,
)
# How a file must start, or what must come before a bracket, for it to be more than punctuation.
_DATA = re.compile(
    rf"\A{_GAP}[\[{{]|^[^\n,\"]*?(?:=|<-|\bdefault\b|\breturn\b)[^\n,;\"'\[({{`]*+(?:[\[({{`]|\"|''')",
    re.MULTILINE,
)
_OPENER = re.compile(r'\[(?=\s*+[\[{"\d])|\{(?=\s*+")|"')
_VARIABLE = re.compile(r'(\w+)(?:":[^=\n]*|\[\w*\])?\s*=[^=\n]*$')
_PLUS = re.compile(r'"[ \t]*+(\n?)\s*+\+[ \t]*+(\n?)\s*+"')
_ARRAY = re.compile(r'\[[\s\[{]*+"')
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)
_MOST_FAILURES = 100  # brackets that hold other code; each costs a pass over the text
_MOST_FIELDS = 8  # an object with more keys has words for keys
_GUESSES = re.compile("guess|allow|valid|accept|herring|dictionary", re.IGNORECASE)


class _Value(NamedTuple):
    """A value of JSON, the line where it starts, and any variable that is set to it."""

    line: int
    data: Any
    name: str = ""


def entries_in_arrays(text: str, reading: ListReading) -> list[str] | None:
    """The entries, or None if the text is neither JSON nor a program that holds a list."""
    if not _DATA.search(text[:20_000]) or reading.is_spelled("["):
        return None
    require_few_entries(reading.name, text.count(",") // _MOST_FIELDS)  # before any slow work
    try:
        found = _json_in(text) or _list_in_program(text, reading)
        return _entries(found.data, found.line, reading) if found else None
    except RecursionError:
        raise reading.error(1, "starts brackets that are nested too deep") from None


def _json_in(text: str) -> _Value | None:
    """The value of a text in JSON, or the values of its lines."""
    with suppress(json.JSONDecodeError):
        return _Value(1, _DECODER.decode(text))
    with suppress(json.JSONDecodeError):
        return _Value(1, [_DECODER.decode(line) for line in text.split("\n") if line.strip()])
    return None


def _list_in_program(source: str, reading: ListReading) -> _Value | None:
    """The array, or failing that the long string, that a program holds."""
    text = as_json(source)
    values = [one for one in _values_in(text, reading) if _may_be_a_list(one.data)]
    lists = [one for one in values if not isinstance(one.data, str)] or values
    if len(lists) < 2:
        return lists[0] if lists else None
    return lists[_choice_among([one.name for one in lists], lists[1].line, reading)]


def _choice_among(names: list[str], line: int, reading: ListReading) -> int:
    """Which of several lists is meant, where one is of answers and one of further guesses."""
    are_guesses = [bool(_GUESSES.search(name)) for name in names]
    shown = ", ".join(map(quoted, filter(None, names[:5])))
    cause = f"makes {len(names)} lists in one file" + (f": {shown}" if shown else "")
    if sorted(are_guesses) != [False, True]:
        raise reading.error(line, cause, Cure("Save the one that you mean in a file of its own."))
    if reading.role is None:
        raise reading.error(
            line,
            cause,
            Cure("For the answers, give it as {}.", "secrets"),
            Cure("For the guesses, give it as {}.", "guesses"),
        )
    choice = are_guesses.index(reading.role == "guess")
    kind = "guesses" if reading.role == "guess" else "secrets"
    reading.note(f"Took {quoted(names[choice])} in {reading.name} as the {kind}.")
    return choice


def as_json(source: str) -> str:
    """A program with its literals spelled as in JSON, each on the line where it started."""
    closers: list[str] = []

    def respell(token: re.Match[str]) -> str:
        text = token[0]
        match token.lastgroup:
            case "comment" | "last_comma":
                return "\n" * text.count("\n")
            case "text":
                return json.dumps(text.strip(text[0])) + "\n" * text.count("\n")
            case "apostrophes":
                return json.dumps(text[1:-1].replace("\\'", "'"))
            case "key":
                return json.dumps(text)
            case "sequence":  # a tuple, a set, or an array of C or Java
                closers.append("]")
                return "["
            case "opener":
                closers.append({"[": "]", "(": ")", "{": "}"}[text])
            case "closer" if closers:
                return closers.pop()
        return text

    # Strings that are added together become one, which may hold the line ends between them.
    return _PLUS.sub(r"\1\2", _TOKEN.sub(respell, source))


def _values_in(text: str, reading: ListReading) -> Iterator[_Value]:
    """The arrays, objects and strings that stand in the text, outermost only."""
    at, line, failures = 0, 1, 0
    while opener := _OPENER.search(text, at):
        start = opener.start()
        line += text.count("\n", at, start)
        try:
            data, at = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            failures += 1
            is_the_list = _ARRAY.match(text, start) or not text[:start].strip()
            if is_the_list or failures > _MOST_FAILURES:
                cause = "breaks off the list, or holds what is no entry"
                raise reading.error(error.lineno, cause) from None
            at = start + 1
        else:
            variable = _VARIABLE.search(text, max(0, start - 100), start)
            yield _Value(line, data, variable[1] if variable else "")
            line += text.count("\n", start, at)


def _may_be_a_list(data: Any) -> bool:
    """Whether a value in a program is more than a name, a message or an index."""
    if isinstance(data, str):
        pieces = data.replace(",", " ").split()
        return len(pieces) > _MOST_FIELDS or (len(pieces) > 2 and len(set(map(len, pieces))) == 1)
    items = data.values() if isinstance(data, dict) else data
    return len(data) > 1 or any(isinstance(item, list | dict) for item in items)


def _entries(data: Any, line: int, reading: ListReading) -> list[str]:
    """The entries in a value of JSON that starts on this line."""
    if isinstance(data, str):
        return entries_in_lines("\n" * (line - 1) + data, reading)
    if isinstance(data, dict):
        return _entries_in_object(data, line, reading)
    if all(isinstance(item, str) for item in data):
        return _single_entries(data, line, reading)
    if all(isinstance(item, dict) for item in data):
        keys = list(dict.fromkeys(key for item in data for key in item))[:100]
        rows = _rows([[item.get(key) for key in keys] for item in data], line)
        return entries_under(keys, rows, reading)
    if not all(isinstance(item, list) for item in data):
        odd = next(item for item in data if not isinstance(item, str))
        raise reading.error(line, f"starts a list that holds {quoted(json.dumps(odd))}")
    rows = _rows(data, line)
    if all(reading.is_peg(cell) for row in rows for cell in row.cells):
        return [",".join(row.cells) for row in rows]
    return entries_in(rows, reading, by_spaces=False)


def _single_entries(texts: list[str], line: int, reading: ListReading) -> list[str]:
    """The strings as one entry each, but for phrases and stand-ins such as '*****'."""
    entries, is_of_words = [], are_mostly_words(texts)
    for text in texts:
        pegs = text.replace(",", " ").split()
        has_no_letter = is_of_words and not has_letter(text)
        if len(pegs) > 1 and all(map(reading.is_peg, pegs)):
            entries.append(",".join(pegs))
        elif len(pegs) == 1 and (not has_no_letter or reading.is_spelled(text)):
            entries.append(pegs[0])
        elif pegs:
            reading.pass_over(Row(line, [text]))
    return entries


def _rows(table: list[list[Any]], line: int) -> list[Row]:
    """The arrays as rows of cells, in which whatever is no string is empty."""
    rows = [Row(line, [x.strip() if isinstance(x, str) else "" for x in row]) for row in table]
    return [row for row in rows if any(row.cells)]


def _entries_in_object(data: dict[str, Any], line: int, reading: ListReading) -> list[str]:
    """The entries in an object: its one list, its lists by length, its keys or its values."""
    arrays = {key: value for key, value in data.items() if value and isinstance(value, list)}
    objects = {key: value for key, value in data.items() if value and isinstance(value, dict)}
    if arrays and all(key.isdigit() or len(key) == 1 for key in data):  # by length or initial
        return [entry for array in arrays.values() for entry in _entries(array, line, reading)]
    is_short = len(data) <= _MOST_FIELDS
    if is_short and len(inner := [*(arrays or objects).values()]) == 1:
        return _entries(inner[0], line, reading)
    # Under many keys, arrays of phrases or numbers are what is said of those words.
    firsts = [array[0] for array in arrays.values()]
    if arrays and (is_short or are_most([isinstance(x, str) and x.isalpha() for x in firsts])):
        names = list(arrays)
        return _entries(arrays[names[_choice_among(names, line, reading)]], line, reading)
    values = [value for value in data.values() if isinstance(value, str)]
    if len(data) == len(values) == 1 and columns_named(list(data)):
        return _entries(values[0], line, reading)
    is_by_day = values and are_mostly_words(values) and not are_mostly_words(list(data))
    return _single_entries(values if is_by_day else list(data), line, reading)
