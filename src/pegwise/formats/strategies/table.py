"""The names of the strategy formats. The format NAME is the `FORMAT` of NAME_format.py."""

import os
from importlib import import_module
from pathlib import PurePath

from pegwise.core.rules import Rules
from pegwise.formats.strategies.interface import Format

FORMATS = "json", "outline", "braces", "knuth", "paths", "csv", "dot", "html"
"""In the order in which users are offered them. Each is also the ending of its files."""

TEST_ORDER = "csv", "knuth", "braces", "paths", "outline"
"""The formats that have a `test`. The first whose test passes reads the text.

JSON alone states its rules, so storage.py reads it before it tries the tests, which need them.
"""

_ENDINGS = {f".{name}": name for name in FORMATS} | {".gv": "dot", ".htm": "html"}


def format_named(name: str) -> Format:
    """One of the FORMATS. Its module is imported only now, for the sake of start-up."""
    format: Format = import_module(f"pegwise.formats.strategies.{name}_format").FORMAT
    return format


def format_for(path: str | os.PathLike[str] | None) -> str:
    """The format that the file's ending names, and else json."""
    return _ENDINGS.get(PurePath(path or "").suffix.lower(), "json")


def format_of_text(text: str, rules: Rules) -> str:
    """The format of a text that states no rules. If no test passes it is csv, the most lenient."""
    for name in TEST_ORDER:
        if (test := format_named(name).test) and test(text, rules):
            return name
    return "csv"
