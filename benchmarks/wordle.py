"""Times proofs for Wordle and Primel, and Wordle's beside alex1770/wordle."""

import argparse
import json
import math
import sys
import tempfile
from pathlib import Path

from timing import PEGWISE, print_header, print_row, side_by_side, timed

SOLVE = [*PEGWISE, "solve", "--json", "--feedback", "positions"]


def openings(arguments: argparse.Namespace) -> None:
    ours = theirs = 0.0
    for word in ("salet", "raise", "audio"):
        commands = {"ours": [*_wordle(arguments), "--threads", "1", "--first", word]}
        if arguments.peer:
            lists = "-h", arguments.secrets, "-a", arguments.guesses
            commands["peer"] = [arguments.peer, *lists, "-w", word]
        runs = side_by_side(commands, arguments.rounds)
        total = json.loads(runs["ours"].output)["total"]
        if (peer := runs.get("peer")) and str(total) not in peer.output:
            sys.exit(f"{word}: the peer did not find {total}")
        own, other = runs["ours"].seconds, peer.seconds if peer else 0.0
        ours, theirs = ours + own, theirs + other
        print_row(f"From {word}", f"{total:,}", f"{own:.2f} s", "", _beside(other, own))
    print_row("The three together", "", f"{ours:.2f} s", "", _beside(theirs, ours))


def whole(arguments: argparse.Namespace) -> None:
    _prove("Wordle", _wordle(arguments))


def primel(_: argparse.Namespace) -> None:
    numbers = range(10_000, 100_000)
    primes = [n for n in numbers if all(n % factor for factor in range(2, math.isqrt(n) + 1))]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "primes").write_text("\n".join(map(str, primes)))
        _prove("Primel", [*SOLVE, "--words", f"{folder}/primes"])


def _wordle(arguments: argparse.Namespace) -> list[str]:
    lists = "--secrets", arguments.secrets, "--guesses", arguments.guesses
    return [*SOLVE, *lists, "--max-guesses", "6"]


def _prove(name: str, command: list[str]) -> None:
    run = timed([*command, "--threads", "2"])
    total = f"{json.loads(run.output)['total']:,}"
    print_row(f"{name}, two threads", total, f"{run.seconds:.0f} s", f"{run.megabytes:.0f} MB", "")


def _beside(theirs: float, ours: float) -> str:
    return f"{theirs:.1f} s ({theirs / ours:.1f}x)" if theirs else ""


CASES = {case.__name__: case for case in (openings, whole, primel)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("secrets", help="the original game's 2,315 answers")
    parser.add_argument("guesses", help="all its 12,972 words")
    parser.add_argument("cases", nargs="*", default=list(CASES), help=", ".join(CASES))
    parser.add_argument("--peer", help="the program of alex1770/wordle")
    parser.add_argument("--rounds", type=int, default=3)
    given = parser.parse_args()
    print_header("Proof", "Total", "Time", "Peak memory", "Peer")
    for case in given.cases:
        CASES[case](given)
