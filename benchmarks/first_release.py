"""Times the exact search on one thread, beside a build of the first release, 56f7a9c."""

import argparse
import json
import shlex
import sys

from timing import print_header, print_row, side_by_side

CASES = {
    "490": "--game super --after '11223 1 1; 14156 0 3'",
    "804": "--game super --after '11223 1 1; 14156 1 1'",
    "1297": "--game super --after '11223 0 1; 33454 0 1'",
    "5x7": "--pegs 5 --colors 7",
    "5x6": "--pegs 5 --colors 6",
    "4x9": "--colors 9",
    "4x7": "--colors 7",
    "6x4": "--pegs 6 --colors 4",
    "8x3": "--pegs 8 --colors 3",
    "3x14": "--pegs 3 --colors 14",
    "6x6n": "--pegs 6 --colors 6 --repeats none",
    "mastermind": "--game mastermind",
    "bulls-and-cows": "--game bulls-and-cows",
    "bulls-and-cows-crush": "--game bulls-and-cows --objective crush",
    "4x9-crush": "--colors 9 --objective crush",
    "5x6-consistent": "--pegs 5 --colors 6 --consistent",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="an interpreter that has the first release installed")
    parser.add_argument("cases", nargs="*", default=list(CASES), help=", ".join(CASES))
    parser.add_argument("--rounds", type=int, default=3)
    given = parser.parse_args()

    print_header("Case", "First release", "Now", "Ratio", "Peak memory")
    for name in given.cases:
        work = ["-m", "pegwise", "solve", "--json", "--threads", "1", *shlex.split(CASES[name])]
        commands = {"then": [given.python, *work], "now": [sys.executable, *work]}
        then, now = side_by_side(commands, given.rounds).values()
        if json.loads(then.output)["total"] != json.loads(now.output)["total"]:
            sys.exit(f"{name}: the totals differ")
        times = f"{then.seconds:.2f} s", f"{now.seconds:.2f} s", f"{then.seconds / now.seconds:.1f}"
        print_row(name, *times, f"{then.megabytes:.0f} MB, now {now.megabytes:.0f}")


if __name__ == "__main__":
    main()
