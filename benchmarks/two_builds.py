"""Times this build beside another one on every kind of work, to show what a change costs.

Both do the same work, as whole processes and in turns. A ratio above 1 means that this is slower.
"""

import argparse
import random
import shlex
import statistics
import sys
import tempfile
from pathlib import Path

from lab import write_log
from referee import random_game
from timing import print_header, print_row, timed

ONE_THREAD = "solve --json --threads 1"
# The arguments of `pegwise`, or after "-c", a program. {files} is the folder of `write_inputs`.
CASES = {
    "import": "-c 'import pegwise'",
    "score": "score 1123 3111",
    "check": "check 'ABCD11,ACEG02,HGFE11,CCCC10,CDGH01'",
    "check-prose": "check 'Any idea?\n682: one is right and well placed\n614: one is misplaced'",
    "check-lines": "check --json --game eight-colors --each-line {files}/games.txt",
    "check-json": "check --json --each-line {files}/log.jsonl",
    "constraints": f"check --reply black {Path(__file__).with_name('number_mind.txt')}",
    "count": "candidates --count --pegs 9 --colors 9 '111222333 1 3; 445566778 2 2'",
    "refusal": "check {files}/prose.txt",
    "explain": "explain --game lock '682 1 0; 614 0 1; 206 0 2'",
    "puzzles": "puzzle --count 200 --seed 1 --json",
    "hint": "hint --game mastermind '1122 1 0'",
    "hint-exact": "hint --game bulls-and-cows --exact --top 3 '0123 0 1; 1456 1 1'",
    "hint-words": "hint --game words 'fuzzy -----'",
    "hint-sampled": "hint --pegs 9 --colors 9 '111222333 1 3'",
    "reviews": "review --game eight-colors --json --each-line {files}/few_games.txt",
    "grade-small": "grade --json {files}/few.jsonl",
    "grade": "grade --json {files}/log.jsonl",
    "environment": "-c 'import lab; lab.STEPS = 20_000; lab.step_environments()'",
    "mastermind": "solve --json",
    "bulls-and-cows": f"{ONE_THREAD} --game bulls-and-cows",
    "crush": f"{ONE_THREAD} --game bulls-and-cows --objective crush",
    "4x9": "solve --json --colors 9",
    "3x14": f"{ONE_THREAD} --pegs 3 --colors 14",
    "consistent": f"{ONE_THREAD} --pegs 5 --colors 6 --consistent",
    "super": f"{ONE_THREAD} --game super --after '11223 1 1; 14156 0 3'",
    "super-804": f"{ONE_THREAD} --game super --after '11223 1 1; 14156 1 1'",
    "super-1297": f"{ONE_THREAD} --game super --after '11223 0 1; 33454 0 1'",
    "5x6": f"{ONE_THREAD} --pegs 5 --colors 6",
    "8x3": f"{ONE_THREAD} --pegs 8 --colors 3",
    "words": f"{ONE_THREAD} --game words --first crate",
    "knuth": f"{ONE_THREAD} --game super --strategy knuth",
    "certify": "solve --json --colors 7 --certificate {files}/proof",
    "verify": "verify mastermind --certificate {files}/mastermind.proof",
    "export": "export super --output {files}/tree.json",
}


def write_inputs(folder: Path) -> None:
    """Write the files that the cases read."""
    rng = random.Random(1)

    def game(*, lie: bool) -> str:
        return random_game(rng, "".join(rng.sample("ABCDEFGH", 4)), "ABCDEFGH", 5, lie=lie)

    (folder / "games.txt").write_text("\n".join(game(lie=not n % 10) for n in range(10_000)))
    (folder / "few_games.txt").write_text("\n".join(game(lie=False) for _ in range(30)))
    (folder / "prose.txt").write_text(
        "Guess " + "not one is right, red, the kettle sings.\n" * 5000
    )
    write_log(folder / "log.jsonl", 5000)
    write_log(folder / "few.jsonl", 100)
    timed([sys.executable, "-m", "pegwise", "solve", "--certificate", f"{folder}/mastermind.proof"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="an interpreter that has the other build installed")
    parser.add_argument("cases", nargs="*", default=list(CASES), help=", ".join(CASES))
    parser.add_argument("--seconds", type=float, default=10, help="to spend on each case")
    given = parser.parse_args()

    print_header("Case", "Rounds", "The other", "This", "Ratio")
    with tempfile.TemporaryDirectory() as folder:
        write_inputs(Path(folder))
        for name in given.cases:
            work = shlex.split(CASES[name].format(files=folder))
            if work[0] == "-c":
                work[1] = f"import sys; sys.path.append({str(Path(__file__).parent)!r}); {work[1]}"
            else:
                work = ["-m", "pegwise", *work]
            statuses = [{"refusal": 2, "check-lines": 1}.get(name, 0)]  # a crash has status 1 too
            rounds: list[tuple[float, float]] = []
            while len(rounds) < 3 or sum(map(sum, rounds)) < given.seconds:
                other = timed([given.python, *work], statuses=statuses).seconds
                rounds.append((other, timed([sys.executable, *work], statuses=statuses).seconds))
            times = (f"{statistics.median(own):.3f} s" for own in zip(*rounds, strict=True))
            ratio = statistics.median(this / other for other, this in rounds)
            print_row(name, len(rounds), *times, f"{ratio:.2f}")


if __name__ == "__main__":
    main()
