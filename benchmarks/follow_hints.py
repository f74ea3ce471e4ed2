"""Follows the hints of the preset `words` for each answer in a file, such as Wordle's."""

import argparse
from collections import Counter
from functools import cache
from pathlib import Path

from pegwise import ImpossibleGameError, Rules, Transcript, hint, score

WORDS, ANY_WORD = Rules.preset("words"), Rules(5, "A-Z", feedback="positions")


@cache
def next_guess(turns: tuple[tuple[str, str], ...]) -> str:
    return hint(Transcript(WORDS, turns)).guess


def game_length(answer: str) -> int | None:
    """The guesses that it takes, or None if the hints rule the answer out."""
    turns: tuple[tuple[str, str], ...] = ()
    try:
        while (guess := next_guess(turns)) != answer:
            turns += ((guess, str(score(answer, guess, ANY_WORD))),)
    except ImpossibleGameError:
        return None
    return len(turns) + 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answers", type=Path, help="a file with one word a line")
    answers = set(parser.parse_args().answers.read_text(encoding="utf-8").upper().split())
    secrets, guesses = set(WORDS.secrets or ()), set(WORDS.guesses or ())
    groups = {"Listed secrets": secrets, "Other words": guesses - secrets}
    for name, words in groups.items():
        lengths = [game_length(answer) for answer in answers & words]
        found = Counter(filter(None, lengths))
        average = sum(found.elements()) / max(1, found.total())
        print(f"{name}: {len(lengths):,}, of which {lengths.count(None)} were ruled out.")
        print(f"  {average:.2f} guesses on average; by turn: {dict(sorted(found.items()))}")
    print(f"Not listed: {len(answers - guesses)}.")


if __name__ == "__main__":
    main()
