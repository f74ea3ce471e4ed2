"""How answers reach the user: JSON, and plain text with a little colour."""

import os
import sys
from collections.abc import Iterator, Sequence

import click


def warn(message: str) -> None:
    """Print to standard error, at once."""
    print(message, file=sys.stderr, flush=True)


def is_terminal() -> bool:
    """Whether standard output is a terminal that can be drawn on."""
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def has_color() -> bool:
    """Whether standard output may be coloured."""
    return is_terminal() and not os.environ.get("NO_COLOR")


def styled(text: str, color: str | None = None, *, bold: bool = False) -> str:
    """The text in this colour, if standard output may be coloured."""
    return click.style(text, fg=color, bold=bold or None) if has_color() else text


def strong(text: str, color: str | None) -> str:
    """The text in bold and in the colour: the terminal's Emphasis."""
    return styled(text, color, bold=True)


def can_print(text: str) -> bool:
    """Whether the encoding of standard output has these characters."""
    try:
        text.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return False
    return True


def print_json(value: object) -> None:
    """Print a result as one line of JSON."""
    from pegwise.core.results import to_json

    sys.stdout.write(to_json(value) + "\n")


def table_lines(rows: Sequence[Sequence[str]], align: Sequence[str], gap: int = 2) -> Iterator[str]:
    """The lines of a table, with so many spaces between columns. `align` has < or > for each."""
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = []
        for cell, width, side in zip(row, widths, align, strict=True):
            padding = " " * (width - width_of(cell))
            cells.append(cell + padding if side == "<" else padding + cell)
        yield (" " * gap).join(cells).rstrip()


def width_of(cell: str) -> int:
    """How many columns the text takes on a terminal."""
    text = click.unstyle(cell)
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def print_notes(notes: Sequence[str], most: int = 10) -> None:
    """Print the first so many notes to standard error, and count the rest."""
    for note in notes[:most]:
        warn(f"Note: {note}")
    if len(notes) > most:
        warn(f"Note: and {len(notes) - most:,} more.")
