"""The table of strategy formats. To add a format, write its module and give it a row here."""

import os
from collections.abc import Callable
from importlib import import_module
from pathlib import PurePath
from typing import Any, NamedTuple

from pegwise.core.errors import Caution
from pegwise.core.rules import Rules
from pegwise.records.strategy import Node, Strategy
from pegwise.records.transcript import Transcript


class Format(NamedTuple):
    """One way to write a strategy."""

    endings: tuple[str, ...]
    write: Callable[[Strategy], str]
    check: Callable[[Rules], None] | None = None
    """Raises StrategyError if it can hold no strategy for the rules."""
    test: Callable[[str, Rules], bool] | None = None
    """Whether a text is meant to be in this format."""
    test_order: int = 0
    """The lowest is tried first, and the first test that passes decides."""
    read: Callable[[str, Transcript], tuple[Node, list[Caution]]] | None = None
    """The tree that follows the given turns, and any warnings."""
    shows_totals: bool = False
    is_drawing: bool = False
    """Whether it is only to look at, and does not read back."""


def _lazy(name: str) -> Callable[..., Any]:
    """The function "module.function" in this folder, whose module is imported when it is called."""
    module, function = f"{__package__}.{name}".rsplit(".", 1)
    return lambda *arguments: getattr(import_module(module), function)(*arguments)


FORMATS = {
    # It alone states its rules, so storage.py reads it before it tries the tests, which need them.
    "json": Format((".json",), _lazy("json_format.write_json")),
    "outline": Format(
        (".outline",),
        _lazy("outline.write_outline"),
        test=_lazy("outline.is_outline"),
        test_order=5,
        read=_lazy("outline.read_outline"),
        shows_totals=True,
    ),
    "braces": Format(
        (".braces",),
        _lazy("braces.write_braces"),
        check=_lazy("braces.check_braces"),
        test=_lazy("braces.is_braces"),
        test_order=3,
        read=_lazy("braces.read_braces"),
    ),
    "knuth": Format(
        (".knuth",),
        _lazy("knuth.write_knuth"),
        check=_lazy("knuth.check_knuth"),
        test=_lazy("knuth_text.is_knuth"),
        test_order=2,
        read=_lazy("knuth.read_knuth"),
    ),
    "paths": Format(
        (".paths",),
        _lazy("paths.write_paths"),
        check=_lazy("paths.check_paths"),
        test=_lazy("paths.is_paths"),
        test_order=4,
        read=_lazy("paths.read_paths"),
    ),
    "csv": Format(
        (".csv",),
        _lazy("secret_lines.write_csv"),
        test=_lazy("secret_lines.is_csv"),
        test_order=1,
        read=_lazy("secret_lines.read_csv"),
    ),
    "dot": Format((".dot", ".gv"), _lazy("dot.write_dot"), shows_totals=True, is_drawing=True),
    "html": Format((".html", ".htm"), _lazy("page.write_page"), shows_totals=True, is_drawing=True),
}
"""The formats by name, in the order in which users are offered them."""


def format_for(path: str | os.PathLike[str] | None) -> str:
    """The format that the file's ending names, and else json."""
    ending = PurePath(path or "").suffix.lower()
    return next((name for name, format in FORMATS.items() if ending in format.endings), "json")


def format_of_text(text: str, rules: Rules) -> Format:
    """The format of a text that states no rules. If no test passes it is csv, the most lenient."""
    formats = sorted(FORMATS.values(), key=lambda format: format.test_order)
    return next((one for one in formats if one.test and one.test(text, rules)), FORMATS["csv"])
