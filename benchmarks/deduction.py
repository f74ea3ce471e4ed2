"""Explains random minimal puzzles, makes puzzles, and meets games that are too large."""

import argparse
import json
import random
import statistics
import string
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from referee import random_game
from timing import PEGWISE, print_header, print_row, timed

from pegwise import Rules, Step, explain
from pegwise.puzzles.clues import ClueDrawer
from pegwise.records.transcript import transcript_of

COUNT = 1_000


def each_step(steps: Sequence[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        yield from each_step(step.steps)


def explanations() -> None:
    """The puzzles are drawn as `puzzle` draws them, and none is left out."""
    print_header(
        "Game", "Easy", "Medium", "No case", "No what-if either", "Median steps", "Most", "Slowest"
    )
    for name in ("lock", "mastermind", "bulls-and-cows"):
        rules, grades, lengths, slowest = Rules.preset(name), Counter[str](), [], 0.0
        drawer = ClueDrawer(rules, random.Random(1))
        for _ in range(COUNT):
            drawn, started = drawer.draw(), time.perf_counter()
            assert drawn
            result = explain(transcript_of(rules, drawn[1]))
            slowest = max(slowest, time.perf_counter() - started)
            assert result.complete
            used = [step.rule for step in each_step(result.steps)]
            grades.update([result.difficulty, *["direct"] * {"case", "what-if"}.isdisjoint(used)])
            lengths.append(len(used))
        shares = grades["easy"], grades["medium"], COUNT - grades["hard"], grades["direct"]
        figures = f"{statistics.median(lengths):g}", max(lengths), f"{slowest:.2f} s"
        print_row(name, *(f"{share / COUNT:.1%}" for share in shares), *figures)


def puzzles() -> None:
    print_header("Job", "Time")
    for difficulty in ("easy", "medium", "hard"):
        options = ["--difficulty", difficulty, "--count", str(COUNT), "--seed", "1"]
        run = timed([*PEGWISE, "puzzle", *options, "--format", "jsonl"])
        print_row(f"{COUNT:,} {difficulty} locks, with their steps", f"{run.seconds:.1f} s")
    for name, options in {
        "hard, on 1 peg of 2 symbols": ["--pegs", "1", "--colors", "2", "--difficulty", "hard"],
        "medium, on `words`": ["--game", "words", "--difficulty", "medium"],
    }.items():
        run = timed([*PEGWISE, "puzzle", *options, "--seed", "1"], statuses=[2])
        print_row(f"Finding that none is {name}", f"{run.seconds:.1f} s")


def large_games() -> None:
    rng, letters = random.Random(1), string.ascii_uppercase
    print_header("Game", "Time", "Steps", "Complete")

    def game(pegs: int, symbols: str, turns: int) -> list[str]:
        secret = "".join(rng.choices(symbols, k=pegs))
        return ["--symbols", symbols, random_game(rng, secret, symbols, turns, lie=False)]

    for name, arguments in {
        "8 digits, 14 turns": game(8, string.digits, 14),
        "9 pegs x 9, 6 turns": game(9, "123456789", 6),
        "32 pegs x 26, 40 turns": game(32, letters, 40),
        "16 digits, 22 clues, blacks only": [
            *("--reply", "black", str(Path(__file__).with_name("number_mind.txt")))
        ],
    }.items():
        run = timed([*PEGWISE, "explain", "--json", *arguments], statuses=[0, 3])
        is_complete = json.loads(run.output)["complete"]
        steps = run.output.count('"rule"')
        print_row(name, f"{run.seconds:.1f} s", steps, "yes" if is_complete else "no")


CASES: dict[str, Callable[[], None]] = {
    case.__name__: case for case in (explanations, puzzles, large_games)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=list(CASES), help=", ".join(CASES))
    for name in parser.parse_args().cases:
        CASES[name]()
        print()
