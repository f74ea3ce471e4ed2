"""Times proofs for Wordle, its hard mode and Primel, and Wordle's beside alex1770/wordle."""

import argparse
import json
import math
import os
import re
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from timing import PEGWISE, print_header, print_row, side_by_side, timed

SOLVE = [*PEGWISE, "solve", "--json", "--feedback", "positions"]


def openings(arguments: argparse.Namespace) -> None:
    for word in arguments.first or ("salet", "raise", "audio"):
        _race(arguments, word, hard=False)


def hard_openings(arguments: argparse.Namespace) -> None:
    for word in arguments.first or ("salet", "crane", "audio"):
        _race(arguments, word, hard=True)


def whole(arguments: argparse.Namespace) -> None:
    _prove("All of Wordle", _wordle(arguments))


def hard_whole(arguments: argparse.Namespace) -> None:
    _prove("All of hard mode", [*_wordle(arguments), "--hard"])


def primel(_: argparse.Namespace) -> None:
    numbers = range(10_000, 100_000)
    primes = [n for n in numbers if all(n % factor for factor in range(2, math.isqrt(n) + 1))]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "primes").write_text("\n".join(map(str, primes)))
        _prove("All of Primel", [*SOLVE, "--words", f"{folder}/primes"])


def _wordle(arguments: argparse.Namespace) -> list[str]:
    lists = "--secrets", arguments.secrets, "--guesses", arguments.guesses
    return [*SOLVE, *lists, "--max-guesses", "6"]


def _prove(name: str, command: list[str]) -> None:
    run = timed([*command, "--threads", "2"])
    total = f"{json.loads(run.output)['total']:,}"
    print_row(f"{name}, two threads", total, f"{run.seconds:.0f} s", f"{run.megabytes:.0f} MB", "")


def _race(arguments: argparse.Namespace, word: str, hard: bool) -> None:
    """Time both programs from one first guess, on one thread. Their totals must be equal."""
    commands = {
        "ours": [*_wordle(arguments), *["--hard"] * hard, "--threads", "1", "--first", word]
    }
    if arguments.peer:
        lists = "-h", arguments.secrets, "-a", arguments.guesses
        commands["peer"] = [arguments.peer, *["-H"] * hard, *lists, "-w", word]
    runs = side_by_side(commands, arguments.rounds)
    ours, beside = runs["ours"], ""
    total = json.loads(ours.output)["total"]
    if peer := runs.get("peer"):
        if not re.search(rf"First guess {word.lower()} += +{total} ", peer.output):
            sys.exit(f"{word}: the peer did not find {total}")
        beside = f"{peer.seconds:.1f} s ({peer.seconds / ours.seconds:.1f}x)"
    name = f"{'Hard mode' if hard else 'Wordle'} from {word.upper()}"
    print_row(name, f"{total:,}", f"{ours.seconds:.2f} s", f"{ours.megabytes:.0f} MB", beside)


CASES = {
    case.__name__.replace("_", "-"): case
    for case in (openings, hard_openings, whole, hard_whole, primel)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("secrets", type=os.path.abspath, help="the original game's 2,315 answers")
    parser.add_argument("guesses", type=os.path.abspath, help="all its 12,972 words")
    parser.add_argument("cases", nargs="*", default=list(CASES), help=", ".join(CASES))
    parser.add_argument("--peer", type=os.path.abspath, help="the program of alex1770/wordle")
    parser.add_argument("--first", action="append", help="an opening in place of the usual three")
    parser.add_argument("--rounds", type=int, default=3)
    given = parser.parse_intermixed_args()
    print_header("Proof", "Total", "Time", "Peak memory", "Peer")
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):  # the peer leaves files behind
        # An installation has its bytecode compiled, which a checkout may lack.
        os.environ |= {"PYTHONPYCACHEPREFIX": scratch, "PYTHONDONTWRITEBYTECODE": ""}
        timed([*_wordle(given), "--first", "salet"])
        for case in given.cases:
            CASES[case](given)
