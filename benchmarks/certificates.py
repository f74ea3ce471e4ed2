"""Times writing and checking certificates, or certifies the figures of docs/results.md."""

import argparse
import json
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from timing import PEGWISE, Run, print_header, print_row, side_by_side, timed

UNCERTIFIED = "†"
RESULTS = Path(__file__).parents[1] / "docs" / "results.md"
CLAIMS = {
    "Mastermind, 5,625": "",
    "Mastermind, 5,626 within five": "--objective worst",
    "Mastermind, not within four": "--max-guesses 4",
    "Mastermind, 539": "--objective crush",
    "4x7, 11,228": "--colors 7",
    "Bulls and Cows, 26,274": "--game bulls-and-cows",
    "Bulls and Cows, not within six": "--game bulls-and-cows --max-guesses 6",
    "Bulls and Cows, 50": "--game bulls-and-cows --objective crush",
}


class Cell(NamedTuple):
    options: str
    figures: list[int]  # the total, or the worst case and the crush count
    is_certified: bool


def checked(options: str, folder: Path) -> tuple[dict[str, Any], Run, int]:
    """What `verify` says of the tree with its certificate, its run, and the certificate's size."""
    tree, proof = folder / "tree", folder / "proof"
    solve = [*PEGWISE, "solve", *options.split(), "-o", str(tree), "--certificate", str(proof)]
    timed(solve, statuses=(0, 1))
    strategy = [str(tree)] * tree.exists()
    run = timed([*PEGWISE, "verify", *strategy, "--certificate", str(proof), "--json"])
    answer = json.loads(run.output)
    if answer["optimal"] is False:
        raise SystemExit(f"{options}: the certificate does not show the tree optimal")
    return answer, run, proof.stat().st_size


def time_claims() -> None:
    print_header("Claim", "Search", "Writing", "Ratio", "File", "Checking", "Its memory")
    for name, options in CLAIMS.items():
        with tempfile.TemporaryDirectory() as folder:
            # A solution's own seconds end with the search, and so leave out Python's start.
            solve = [*PEGWISE, "solve", *options.split(), "--json"]
            writing = [*solve, "--certificate", f"{folder}/proof"]
            runs = side_by_side({"plain": solve, "writing": writing}, 5, statuses=(0, 1))
            _, run, size = checked(options, Path(folder))
        search = json.loads(runs["plain"].output)["seconds"]
        extra = runs["writing"].seconds - runs["plain"].seconds
        times = f"{search:.2f} s", f"{extra:.2f} s", f"{extra / search:.1f}"
        print_row(
            name, *times, f"{size / 1e6:.2f} MB", f"{run.seconds:.1f} s", f"{run.megabytes:.0f} MB"
        )


def cells() -> Iterator[Cell]:
    """The proved figures in the tables by size and by feedback."""
    for line in RESULTS.read_text(encoding="utf-8").splitlines():
        row = [cell.strip(" `") for cell in line.split("|")[1:-1]]
        if len(row) == 8 and row[0].isdigit():
            games = [("black-white", *row[:2], "any", *row[2:5])]
            games.append(("black-white", *row[:2], "none", *row[5:]))
        else:
            games = [tuple(row)] if len(row) == 7 and row[1].isdigit() else []
        for *rules, total, worst, crush in games:
            options = "--feedback {} --pegs {} --colors {} --repeats {}".format(*rules)
            for objective, texts in ("average", [total]), ("crush", [worst, crush]):
                if texts[0] and "best found" not in texts[0]:
                    figures = [int(text.split()[0].replace(",", "")) for text in texts]
                    is_certified = all(UNCERTIFIED not in text for text in texts)
                    yield Cell(f"{options} --objective {objective}", figures, is_certified)


def certify(cell: Cell) -> None:
    with tempfile.TemporaryDirectory() as folder:
        answer, run, size = checked(f"{cell.options} --threads 1", Path(folder))
    if cell.figures not in ([answer["total"]], [answer["worst"], answer["histogram"][-1]]):
        raise SystemExit(f"{cell.options}: the table has {cell.figures}. {answer['theorem']}")
    costs = f"{size / 1e6:.2f} MB", f"{run.seconds:.1f} s", f"{run.megabytes:.0f} MB"
    print_row(cell.options, cell.figures, *costs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", action="store_true", help="certify the figures with no †")
    if not parser.parse_args().table:
        return time_claims()
    print_header("Options", "Figures", "File", "Checking", "Its memory")
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(certify, [cell for cell in cells() if cell.is_certified]))
    return None


if __name__ == "__main__":
    main()
