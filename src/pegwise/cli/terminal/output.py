"""How answers reach the user: JSON, and plain text with a little colour."""

import os
import sys
import textwrap
from collections.abc import Iterator, Sequence

import click

from pegwise.core.grammar import counted

_BAR_WIDTH = 40


def warn(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def is_terminal() -> bool:
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def has_color() -> bool:
    return is_terminal() and not os.environ.get("NO_COLOR")


def styled(text: str, color: str | None = None, *, bold: bool = False) -> str:
    return click.style(text, fg=color, bold=bold or None) if has_color() else text


def can_print(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return False
    return True


def print_json(value: object) -> None:
    from pegwise.core.results import to_json

    sys.stdout.write(to_json(value) + "\n")


def print_fields(fields: dict[str, object], wrap: bool = False) -> None:
    width = max(map(len, fields)) + 2
    for name, value in fields.items():
        line = f"{name:<{width}}{value}"
        if wrap and is_terminal():
            columns = os.get_terminal_size(sys.stdout.fileno()).columns or 80
            line = textwrap.fill(line, max(columns, 2 * width), subsequent_indent=" " * width)
        print(line)


def table_lines(header: Sequence[str], rows: Sequence[Sequence[str]], align: str) -> Iterator[str]:
    """`align` has a < or a > for each column."""
    widths = [max(map(width_of, column)) for column in zip(header, *rows, strict=True)]
    for row in (header, *rows):
        cells = []
        for cell, width, side in zip(row, widths, align, strict=True):
            gap = " " * (width - width_of(cell))
            cells.append(cell + gap if side == "<" else gap + cell)
        yield "  ".join(cells).rstrip()


def width_of(cell: str) -> int:
    text = click.unstyle(cell)
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def print_notes(notes: Sequence[str], most: int = 10) -> None:
    for note in notes[:most]:
        warn(f"Note: {note}")
    if len(notes) > most:
        warn(f"Note: and {len(notes) - most:,} more.")


def length_fields(histogram: Sequence[int]) -> dict[str, object]:
    """The total, average and worst case of a strategy."""
    total = sum(turn * count for turn, count in enumerate(histogram, 1))
    secrets = sum(histogram)
    return {
        "Total": styled(counted(total, "guess"), bold=True) + f" over {counted(secrets, 'secret')}",
        "Average": f"{total / secrets:.4f}",
        "Worst case": counted(len(histogram), "guess"),
    }


def priced_fields(cost: float | None, win_rate: float | None) -> dict[str, object]:
    if cost is not None:
        return {"Cost": styled(f"{cost:,}", bold=True)}
    return {} if win_rate is None else {"Win rate": styled(f"{win_rate:.4%}", bold=True)}


def print_histogram(histogram: Sequence[int]) -> None:
    """A bar for each game length, from the first that occurs."""
    block, sliver = ("█", "▏") if can_print("█▏") else ("#", "|")
    first = next(turn for turn, count in enumerate(histogram, 1) if count)
    print("\nGuesses  Secrets")
    for turn, count in enumerate(histogram[first - 1 :], first):
        bar = block * round(_BAR_WIDTH * count / max(histogram)) or sliver * bool(count)
        print(f"{turn:>7}  {count:>7,}  {styled(bar, 'cyan')}".rstrip())
