"""Kills a proof three times, each after a quarter of a whole run, and times the rest."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time

from timing import PEGWISE, print_header, print_row, timed

KILLS = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("options", nargs="?", default="--colors 9", help="for solve, as one word")
    parser.add_argument("--rounds", type=int, default=5)
    given = parser.parse_args()

    solve = [*PEGWISE, "solve", "--json", "--threads", "1", *given.options.split()]
    rounds = []
    for _ in range(given.rounds):
        whole = timed(solve)
        with tempfile.TemporaryDirectory() as folder:
            saving = timed([*solve, "--checkpoint", f"{folder}/whole.db"])
            resumed = [*solve, "--checkpoint", f"{folder}/killed.db"]
            for _kill in range(KILLS):
                with subprocess.Popen(resumed, stdout=subprocess.DEVNULL) as search:
                    time.sleep(whole.seconds / 4)
                    search.kill()
            rest = timed(resumed)
        if json.loads(rest.output)["total"] != json.loads(whole.output)["total"]:
            sys.exit("The resumed search found another total.")
        rounds.append((whole.seconds, saving.seconds / whole.seconds, rest.seconds / whole.seconds))
    seconds, *shares = map(statistics.median, zip(*rounds, strict=True))
    print_header("A whole run", "With a checkpoint", "The rest, after three kills")
    print_row(f"{seconds:.2f} s", *(f"{share:.0%}" for share in shares))


if __name__ == "__main__":
    main()
