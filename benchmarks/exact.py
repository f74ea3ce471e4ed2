"""Times `pegwise solve` beside other exact solvers, and checks that all find the same total."""

import argparse
import json
import sys
from typing import NamedTuple

from timing import PEGWISE, print_header, print_row, side_by_side


class Case(NamedTuple):
    options: str
    baseline: str
    mmstrat: str | None = None  # only where it finishes within minutes


CASES = {
    "mastermind": Case("--game mastermind", "4 6", "-r p4c6r"),
    "4x7": Case("--colors 7", "4 7", "-r p4c7r"),
    "4x8": Case("--colors 8", "4 8"),
    "bulls-and-cows": Case("--game bulls-and-cows", "4 10 distinct"),
    "bulls-and-cows-crush": Case(
        "--game bulls-and-cows --objective crush", "4 10 distinct max=7 crush-then-total"
    ),
    "4x9": Case("--colors 9", "4 9"),
    "5x6": Case("--pegs 5 --colors 6", "5 6"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(CASES), help=", ".join(CASES))
    parser.add_argument("--baseline", help="a solver called as: PROGRAM PEGS SYMBOLS [WORD...]")
    parser.add_argument("--mmstrat", help="the program of widmaN/mastermind-strategy")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()

    print_header("Game", "One thread", "Two threads", "Peak memory", "Baseline", "mmstrat")
    for game in arguments.games:
        case = CASES[game]
        solve = [*PEGWISE, "solve", "--json", *case.options.split(), "--threads"]
        commands = {"one": [*solve, "1"], "two": [*solve, "2"]}
        if arguments.baseline:
            commands["baseline"] = [arguments.baseline, *case.baseline.split()]
        if arguments.mmstrat and case.mmstrat:
            commands["mmstrat"] = [arguments.mmstrat, *case.mmstrat.split(), "-s", "optimal", "-S"]
        runs = side_by_side(commands, arguments.rounds)
        one, two = runs["one"], runs["two"]
        total = json.loads(one.output)["total"]
        if wrong := [name for name, run in runs.items() if str(total) not in run.output]:
            sys.exit(f"{game}: {wrong} did not find {total}")
        peers = [
            f"{run.seconds:.1f} s ({run.seconds / one.seconds:.1f}x)" if run else ""
            for run in map(runs.get, ("baseline", "mmstrat"))
        ]
        both = f"{two.seconds:.2f} s ({one.seconds / two.seconds:.2f}x)"
        print_row(game, f"{one.seconds:.2f} s", both, f"{two.megabytes:.0f} MB", *peers)


if __name__ == "__main__":
    main()
