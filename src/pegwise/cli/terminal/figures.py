"""A strategy's figures, as `solve` and `verify` print them."""

import os
import sys
import textwrap
from collections.abc import Sequence

from pegwise.cli.terminal.output import can_print, is_terminal, styled
from pegwise.core.grammar import counted

_BAR_WIDTH = 40


def totals_of(
    histogram: Sequence[int],
    cost: float | None,
    win_rate: float | None,
    *,
    weighted_average: float | None = None,
    lost: float | None = None,
) -> dict[str, str]:
    """The cost or the win rate if there is one, and the total, the average and the worst case.

    Under weights the average is the figure that matters, with the share that is `lost`.
    """
    fields = {}
    if cost is not None:
        fields["Cost"] = styled(f"{cost:,}", bold=True)
    elif win_rate is not None:
        fields["Win rate"] = styled(f"{win_rate:.4%}", bold=True)
    total, secrets = sum(turn * count for turn, count in enumerate(histogram, 1)), sum(histogram)
    guesses = styled(counted(total, "guess"), bold=weighted_average is None)
    fields["Total"] = f"{guesses} over {counted(secrets, 'secret')}"
    if weighted_average is None:
        fields["Average"] = f"{total / secrets:.4f}"
    else:
        fields["Average"] = styled(f"{weighted_average:.4f}", bold=True) + " by weight"
        if lost is not None:
            fields["Lost"] = f"{100 * lost:.3g}% of the games, by weight" if lost else "no game"
    return fields | {"Worst case": counted(len(histogram), "guess")}


def print_fields(fields: dict[str, object], wrap: bool = False) -> None:
    """Print names and values in two columns. With `wrap`, long values fit the terminal."""
    width = max(map(len, fields)) + 2
    for name, value in fields.items():
        line = f"{name:<{width}}{value}"
        if wrap and is_terminal():
            columns = os.get_terminal_size(sys.stdout.fileno()).columns or 80
            line = textwrap.fill(line, max(columns, 2 * width), subsequent_indent=" " * width)
        print(line)


def print_histogram(histogram: Sequence[int]) -> None:
    """Print a bar for each game length, from the first that occurs."""
    block, sliver = ("█", "▏") if can_print("█▏") else ("#", "|")
    first = next(turn for turn, count in enumerate(histogram, 1) if count)
    print("\nGuesses  Secrets")
    for turn, count in enumerate(histogram[first - 1 :], first):
        length = round(_BAR_WIDTH * count / max(histogram))
        bar = sliver if count and not length else block * length
        print(f"{turn:>7}  {count:>7,}  {styled(bar, 'cyan')}".rstrip())
