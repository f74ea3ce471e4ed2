"""Checks parts of the proof of Super Mastermind by other means, and stops at any disagreement."""

import argparse
import csv
import itertools
import json
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from unittest import mock

from timing import print_header, print_row, timed

from pegwise import Rules, score, solve, verify
from pegwise.core.rules import spelling
from pegwise.engine.prices import Prices
from pegwise.formats.transcripts.earlier_turns import as_transcript
from pegwise.position import Position
from pegwise.solving.exact_search import ExactSearch

SUPER = Rules.preset("super")
CODES = ["".join(code) for code in itertools.product(SUPER.symbols, repeat=SUPER.pegs)]
with (Path(__file__).parents[1] / "docs" / "super-ledger.csv").open(encoding="utf-8") as ledger:
    LINES = list(csv.DictReader(ledger))

PROMISING = 1 / 8  # of a position's guesses: the search spends nearly all its time below these


def turn_of(line: dict[str, str]) -> str:
    return "{opening} {black} {white}".format(**line)


def sampled_positions(least: int, most: int, seed: int) -> Iterator[tuple[str, int]]:
    """Positions with so many secrets, each below a line that is drawn by the time that it took."""
    rng, seen = random.Random(seed), set()
    for line in rng.choices(LINES, [float(line["seconds"]) for line in LINES], k=10**5):
        after = turn_of(line)
        position = Position.of(as_transcript(after, SUPER))
        secret = spelling(SUPER).write(position.candidate_at(rng.randrange(position.count)))
        while position.count > most:
            options = ExactSearch(position).new_solver(Prices(), 2**16).options(())
            promising, _ = rng.choice(options[: 1 + int(PROMISING * len(options))])
            guess = spelling(SUPER).write(promising)
            after += "; {} {} {}".format(guess, *score(secret, guess))
            position = Position.of(as_transcript(after, SUPER))
        if position.count >= least and after not in seen:
            seen.add(after)
            yield after, position.count


def certify(given: argparse.Namespace) -> None:
    """Solve sampled positions, and have the checker confirm each least total."""
    sizes, began = [], time.process_time()
    print_header("Position", "Secrets", "Least total")
    with tempfile.TemporaryDirectory() as folder:
        positions = sampled_positions(given.least, given.most, given.seed)
        for after, secrets in itertools.islice(positions, given.count):
            found = solve(SUPER, after=after, certificate=f"{folder}/proof", threads=1)
            assert found.strategy
            if not verify(found.strategy, certificate=f"{folder}/proof").optimal:
                sys.exit(f"The checker refuses the certificate for {after}.")
            print_row(after, secrets, found.total)
            sizes.append(secrets)
    print(
        f"{len(sizes)} accepted, of {min(sizes)} to {max(sizes)} secrets with a median of "
        f"{statistics.median(sizes)}, in {time.process_time() - began:.0f} s"
    )


def without_symmetry(after: str, below: int) -> int | None:
    # With a symbol to spare, the same codes are a list. That has no symmetry, and other keys.
    listed = Rules(SUPER.pegs, len(SUPER.symbols) + 1, secrets=CODES, guesses=CODES)
    return solve(listed, after=after, below=below).total


def without_bags(after: str, below: int) -> int | None:
    with mock.patch("pegwise.engine.reply_tables.count_bags", return_value=0):
        return solve(SUPER, after=after, below=below).total


def by_another_build(python: str) -> Callable[[str, int], int | None]:
    """A path like those above. The other build need not know --below."""

    def least_total(after: str, below: int) -> int | None:
        command = [python, "-m", "pegwise", "solve", "--game", "super", "--after", after, "--json"]
        total: int = json.loads(timed(command).output)["total"]
        return total if total < below else None

    return least_total


def run_again(given: argparse.Namespace) -> None:
    """Prove the lines of so many secrets again. An exact one must be met, and no other beaten."""
    paths = {"symmetry": without_symmetry, "bags": without_bags}
    path = paths[given.without] if given.without else by_another_build(given.python)
    lines = [line for line in LINES if given.least <= int(line["secrets"]) <= given.most]
    lines = [line for line in lines if given.opening in (None, line["opening"])]
    print_header("Line", "Secrets", "Bound", "Seconds")
    for line in lines:
        bound, is_exact, began = int(line["lower_bound"]), line["exact"] == "True", time.monotonic()
        total = path(turn_of(line), bound + is_exact)
        if total != (bound if is_exact else None):
            sys.exit(f"After {turn_of(line)} this path finds {total}, and the ledger has {bound}.")
        print_row(turn_of(line), line["secrets"], bound, f"{time.monotonic() - began:.1f}")
    print(f"{len(lines)} of the {len(LINES)} lines agree")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    certificates = commands.add_parser("certificates", help=certify.__doc__)
    certificates.add_argument("--count", type=int, default=100)
    certificates.add_argument("--seed", type=int, default=1)
    certificates.set_defaults(run=certify, least=50, most=120)
    lines = commands.add_parser("lines", help=run_again.__doc__)
    path = lines.add_mutually_exclusive_group(required=True)
    path.add_argument("--without", choices=["symmetry", "bags"])
    path.add_argument("--python", help="an interpreter that has another build installed")
    lines.add_argument("--opening", help="only the lines of this first guess")
    lines.set_defaults(run=run_again, least=1, most=700)
    for command in certificates, lines:
        command.add_argument("--least", type=int, default=command.get_default("least"))
        command.add_argument("--most", type=int, default=command.get_default("most"))
    given = parser.parse_args()
    given.run(given)


if __name__ == "__main__":
    main()
