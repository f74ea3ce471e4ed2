"""Follows the hints of `wordle` or `words` for each answer in a file, such as Wordle's."""

import argparse
import time
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

from timing import print_header, print_row

from pegwise import Rules, Transcript, hint, score

ANY_WORD = Rules(5, "A-Z", feedback="positions")
LIMIT = 6

Turns = tuple[tuple[str, str], ...]


def follow(name: str, rules: Rules, answers: list[str]) -> None:
    """Prints how the games go. A lost game counts as one guess past the limit."""
    seconds: dict[Turns, float] = {}

    @cache
    def next_guess(turns: Turns) -> str:
        started = time.process_time()
        guess = hint(Transcript(rules, turns)).guess
        seconds[turns] = time.process_time() - started
        return guess

    def length(answer: str) -> int:
        turns: Turns = ()
        while len(turns) < LIMIT and (guess := next_guess(turns)) != answer:
            turns += ((guess, str(score(answer, guess, ANY_WORD))),)
        return len(turns) + 1

    known = set(rules.guesses or ())
    lengths = {answer: length(answer) for answer in answers if answer in known}
    print_row(
        name,
        f"{sum(lengths.values()) / len(lengths):.4f}",
        " ".join(str(Counter(lengths.values())[turn]) for turn in range(1, LIMIT + 1)),
        " ".join(answer for answer, turns in lengths.items() if turns > LIMIT) or "none",
        " ".join(answer for answer in answers if answer not in known) or "none",
        f"{max(seconds.values()):.2f} s",
    )


def main() -> None:
    cases = {
        "wordle": Rules.preset("wordle"),
        "hard": replace(Rules.preset("wordle"), hard=True),
        "words": Rules.preset("words"),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answers", type=Path, help="a file with one word a line")
    parser.add_argument("cases", nargs="*", default=list(cases), help=", ".join(cases))
    given = parser.parse_args()
    answers = sorted(set(given.answers.read_text(encoding="utf-8").upper().split()))
    print_header("Game", "Mean", "Found by turn", "Lost", "Not listed", "Slowest hint")
    for name in given.cases:
        follow(name, cases[name], answers)


if __name__ == "__main__":
    main()
