"""Solves every size in docs/results.md, and prints its tables."""

import argparse
import csv
import json
from pathlib import Path
from typing import Any

from timing import PEGWISE, print_header, print_row, timed

from pegwise.formats.files import write_text

MOST_SYMBOLS = {2: 10, 3: 16, 4: 12, 5: 8, 6: 7, 7: 4, 8: 3}
# Seconds for the sizes whose least total was not proved. Their other cells stay empty.
UNPROVED = {
    (6, 5, "any"): 30,
    (6, 7, "none"): 30,
    (7, 4, "any"): 30,
}
TOTAL_ONLY = {(4, 12, "any")}
SKIPPED = {(5, 8, "any"), (6, 6, "any"), (6, 7, "any")}

# Pegs and symbols, with an n for no repeats.
OTHER_SIZES = {
    "black": "4x6 3x6 3x10 4x4 4x5 4x7 4x8 5x4 5x5 6x3 4x6n",
    "total": "3x6 3x10 4x4 4x5 4x6 5x4 4x6n 4x10n",
    "positions": "3x10 4x6 4x8 4x10 5x5 5x6 5x8 4x10n",
}

with Path(__file__).with_name("published.csv").open() as table:
    PUBLISHED = {tuple(row[:4]): row[4:] for row in csv.reader(table)}


def solved(
    size: tuple[int, int, str], objective: str, folder: Path, feedback: str = "black-white"
) -> dict[str, Any]:
    file = folder / "{}-{}-{}-{}-{}.json".format(*size, objective, feedback)
    if not file.exists():
        options = "--pegs {} --colors {} --repeats {} --objective {}".format(*size, objective)
        options += f" --feedback {feedback}"
        has_limit = size in UNPROVED and feedback == "black-white"
        limit = f" --time-limit {UNPROVED[size]}" if has_limit else ""
        write_text(file, timed([*PEGWISE, "solve", "--json", *(options + limit).split()]).output)
    answer: dict[str, Any] = json.loads(file.read_text())
    return answer


def marked(size: tuple[int, int, str], column: str, value: int) -> str:
    published, source = PUBLISHED.get((*map(str, size), column), (value, ""))
    if int(published) != value:
        raise SystemExit(f"{size}: the {column} is {value}, but {source} has {published}")
    return f"{value:,} {source}".rstrip()


def cells(size: tuple[int, int, str], folder: Path) -> list[str]:
    pegs, symbols, repeats = size
    if size in SKIPPED or (repeats == "none" and pegs > symbols):
        return [""] * 3
    average = solved(size, "average", folder)
    if not average["proven"]:
        return [f"{average['total']:,} best found, at least {average['lower_bound']:,}", "", ""]
    if size in TOTAL_ONLY:
        return [marked(size, "total", average["total"]), "", ""]
    crush = solved(size, "crush", folder)
    figures = {"total": average["total"], "worst": crush["worst"], "crush": crush["histogram"][-1]}
    return [marked(size, *figure) for figure in figures.items()]


def blacks_and_whites(folder: Path) -> None:
    columns = "Total", "Worst", "Crush"
    print_header("Pegs", "Symbols", *columns, *(f"{name}, no repeats" for name in columns))
    for pegs, most in MOST_SYMBOLS.items():
        for symbols in range(2, most + 1):
            both = (cells((pegs, symbols, repeats), folder) for repeats in ("any", "none"))
            print_row(pegs, symbols, *(cell for three in both for cell in three))


def other_feedback(folder: Path) -> None:
    print_header("Feedback", "Pegs", "Symbols", "Repeats", "Total", "Worst", "Crush")
    for feedback, names in OTHER_SIZES.items():
        for name in names.split():
            pegs, symbols = map(int, name.removesuffix("n").split("x"))
            size = pegs, symbols, "none" if name.endswith("n") else "any"
            average, crush = (solved(size, aim, folder, feedback) for aim in ("average", "crush"))
            figures = average["total"], crush["worst"], crush["histogram"][-1]
            print_row(f"`{feedback}`", *size, *(f"{figure:,}" for figure in figures))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", type=Path, help="keeps each answer, so that a stopped run goes on"
    )
    parser.add_argument("--other-feedback", action="store_true", help="print that table instead")
    given = parser.parse_args()
    given.folder.mkdir(exist_ok=True)
    (other_feedback if given.other_feedback else blacks_and_whites)(given.folder)


if __name__ == "__main__":
    main()
