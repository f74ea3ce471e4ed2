"""Times the one-step strategies, hints and reviews."""

import argparse
import json
import random
import re
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from timing import PEGWISE, print_header, print_row, side_by_side, timed

from pegwise import Rules, Transcript, hint, score

KNUTH = [*PEGWISE, "solve", "--json", "--strategy", "knuth"]
# The peer opens with these, from a table.
TREES = {"5x8": "--game super --first 11223", "6x6": "--pegs 6 --colors 6 --first 111234"}


POOR_OPENINGS = "XYLYL FUZZY JIFFY BUZZY IMMIX MUMMY PUPPY VIVID KAYAK QUEUE MAMMA  CIVIC"


def trees(arguments: argparse.Namespace) -> None:
    for size, options in TREES.items():
        commands = {"ours": [*KNUTH, "--threads", "1", *options.split()]}
        if peer := getattr(arguments, f"mikemag_{size}"):
            commands["peer"] = [peer]
        runs = side_by_side(commands, 3)
        ours, remark = runs["ours"], ""
        if theirs := runs.get("peer"):
            average = re.search(r"turns was ([\d.]+)", theirs.output)
            if not average or average[1] != f"{json.loads(ours.output)['average']:.4f}":
                sys.exit(f"{size}: the peer built another tree")
            remark = f"peer {theirs.seconds:.1f} s ({theirs.seconds / ours.seconds:.1f}x)"
        print_row(f"Knuth on {size}", f"{ours.seconds:.2f} s", f"{ours.megabytes:.0f} MB", remark)


def letters(_: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        run = timed([*KNUTH, "--game", "letters", "--threads", "2", "--output", f"{folder}/tree"])
    answer = json.loads(run.output)
    figures = f"total {answer['total']:,}, worst {answer['worst']}"
    print_row("Knuth on letters, saved", f"{run.seconds:.1f} s", f"{run.megabytes:.0f} MB", figures)


def hints(_: argparse.Namespace) -> None:
    """A hint after each number of random guesses, from none up."""
    for name, rules, most_turns in (
        ("letters", Rules.preset("letters"), 12),
        ("9x9", Rules(9, 9), 9),
    ):
        rng = random.Random(1)
        slowest, bases = 0.0, Counter[str]()
        for number in range(200):
            secret = rng.choices(rules.symbols, k=rules.pegs)
            guesses = [rng.choices(rules.symbols, k=rules.pegs) for _ in range(number % most_turns)]
            game = Transcript(rules, [(guess, score(secret, guess)) for guess in guesses])
            started = time.perf_counter()
            bases[hint(game).basis] += 1
            slowest = max(slowest, time.perf_counter() - started)
        counts = ", ".join(f"{count} {basis}" for basis, count in bases.most_common())
        print_row(f"Slowest of 200 hints on {name}", f"{slowest:.2f} s", "", counts)


def words(_: argparse.Namespace) -> None:
    """Whole commands, after random guesses and after those that tell the least."""
    rules, rng = Rules.preset("words"), random.Random(1)
    secrets, guesses = rules.secrets or (), rules.guesses or ()
    games = ["", *(f"{word} -----" for word in POOR_OPENINGS.split())]
    for number in range(150):
        secret, played = rng.choice(secrets), rng.sample(guesses, 1 + number % 6 // 4)
        games.append("; ".join(f"{guess} {score(secret, guess, rules)}" for guess in played))
    runs = [timed([*PEGWISE, "hint", "--game", "words", "--json", game]) for game in games]
    bases = Counter(json.loads(run.output)["basis"] for run in runs)
    counts = ", ".join(f"{count} {basis}" for basis, count in bases.most_common())
    seconds, peak = max(run.seconds for run in runs), max(run.megabytes for run in runs)
    print_row(
        f"Slowest of {len(runs)} hints on words", f"{seconds:.2f} s", f"{peak:.0f} MB", counts
    )


def wordle(_: argparse.Namespace) -> None:
    """Whole commands in both modes: after random guesses, and after those that tell the least."""
    rules, rng = Rules.preset("wordle"), random.Random(1)
    words, common = rules.secrets or (), Rules.preset("words").secrets or ()
    games = ["", *(f"{word} -----" for word in POOR_OPENINGS.split())]
    games += ["XYLYL -----; IMMIX -----", "XYLYL -----; IMMIX -----; FUZZY -----"]
    for number in range(45):
        secret, played = rng.choice(common), rng.sample(words, 1 + number % 3)
        games.append("; ".join(f"{guess} {score(secret, guess, rules)}" for guess in played))
    plays = [("PARER", "ADIEU STARE CATER WAFER BAKER LAYER")]
    for _game in range(7):
        plays.append((rng.choice(common), " ".join(rng.sample(POOR_OPENINGS.split(), 6))))
        plays.append((rng.choice(common), " ".join(rng.sample(words, 6))))
    jobs = {
        "hints": [["hint", game] for game in games],
        "reviews": [["review", "--secret", secret, guesses] for secret, guesses in plays],
    }
    for name, commands in jobs.items():
        modes = ["--game", "wordle"], ["--game", "wordle", "--hard"]
        runs = [timed([*PEGWISE, *command, *mode]) for command in commands for mode in modes]
        seconds, peak = max(run.seconds for run in runs), max(run.megabytes for run in runs)
        median = f"median {statistics.median(run.seconds for run in runs):.2f} s"
        print_row(
            f"Slowest of {len(runs)} {name} on wordle", f"{seconds:.2f} s", f"{peak:.0f} MB", median
        )


def reviews(_: argparse.Namespace) -> None:
    rng = random.Random(1)
    games = []
    for _game in range(3000):
        secret, *guesses = ("".join(rng.sample("0123456789", 4)) for _ in range(10))
        games.append([[guess, *score(secret, guess)] for guess in [*guesses, secret]])
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "games.jsonl")
        log.write_text("\n".join(map(json.dumps, games)))
        run = timed([*PEGWISE, "review", "--game", "bulls-and-cows", "--each-line", str(log)])
    exact = f"{sum('~' not in line for line in run.output.splitlines()):,} with no estimate"
    print_row("Review of 3,000 games", f"{run.seconds:.0f} s", f"{run.megabytes:.0f} MB", exact)


CASES = {case.__name__: case for case in (trees, letters, hints, words, wordle, reviews)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=list(CASES), help=", ".join(CASES))
    for size in TREES:
        parser.add_argument(f"--mikemag-{size}", help=f"mikemag/Mastermind, set to Knuth on {size}")
    given = parser.parse_args()
    print_header("Job", "Time", "Peak memory", "Result")
    for case in given.cases:
        CASES[case](given)
