"""Times `pegwise solve` on 1, 2, 4... threads, up to the machine's cores."""

import argparse
import json

from exact import CASES
from timing import PEGWISE, Run, print_header, print_row, side_by_side

from pegwise.engine.machine import thread_count


def inside(run: Run) -> float:
    """The seconds of `solve` itself, without the interpreter's start."""
    return float(json.loads(run.output)["seconds"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["bulls-and-cows", "4x9", "5x6"])
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()

    counts = [str(2**power) for power in range(thread_count(None).bit_length())]
    print_header("Game", "One thread", *counts[1:])
    for game in arguments.games:
        solve = [*PEGWISE, "solve", "--json", *CASES[game].options.split(), "--threads"]
        one, *more = side_by_side({n: [*solve, n] for n in counts}, arguments.rounds).values()
        gains = [
            f"{one.seconds / run.seconds:.2f}x ({inside(one) / inside(run):.2f}x)" for run in more
        ]
        print_row(game, f"{one.seconds:.2f} s", *gains)


if __name__ == "__main__":
    main()
