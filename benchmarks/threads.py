"""Times `pegwise solve` on 1, 2, 4... threads, up to the machine's cores.

The last column is what the machine allows: the gain in running so many separate searches at once.
Two "cores" that are one core's two hardware threads give far less than 2.
"""

import argparse
import json
from concurrent.futures import ThreadPoolExecutor

from exact import CASES
from timing import PEGWISE, Run, print_header, print_row, side_by_side, timed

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
    print_header("Game", "One thread", *counts[1:], f"{counts[-1]} processes")
    for game in arguments.games:
        solve = [*PEGWISE, "solve", "--json", *CASES[game].options.split(), "--threads"]
        one, *more = side_by_side({n: [*solve, n] for n in counts}, arguments.rounds).values()
        gains = [
            f"{one.seconds / run.seconds:.2f}x ({inside(one) / inside(run):.2f}x)" for run in more
        ]
        with ThreadPoolExecutor(most := int(counts[-1])) as pool:
            together = max(run.seconds for run in pool.map(timed, [[*solve, "1"]] * most))
        print_row(game, f"{one.seconds:.2f} s", *gains, f"{most * one.seconds / together:.2f}x")


if __name__ == "__main__":
    main()
