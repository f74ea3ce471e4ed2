"""How many hints and reviewed turns are exact. It uses only what every release has."""

import argparse
import itertools
import random
import time
from typing import Any

from timing import print_header, print_row

from pegwise import Rules, Transcript, hint, review, score


def games(rules: Rules, count: int) -> list[Transcript]:
    """Of a player who guesses at random among the codes that could be the secret."""
    rng, played = random.Random(1), []
    codes = ["".join(code) for code in itertools.product(rules.symbols, repeat=rules.pegs)]
    for _ in range(count):
        secret, left = rng.choice(codes), codes
        turns: list[tuple[str, Any]] = []
        while not turns or turns[-1][0] != secret:
            guess = rng.choice(left)
            turns.append((guess, reply := score(secret, guess)))
            left = [code for code in left if score(code, guess) == reply]
        played.append(Transcript(rules, turns))
    return played


def share(exact: list[bool]) -> str:
    return f"{sum(exact) / len(exact):.0%} of {len(exact)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40)
    count = parser.parse_args().games
    print_header("Game", "Hints", "Hints for turn 3", "Slowest", "Reviewed turns", "Turn 3")
    for name in ("super", "digits"):
        rules, hints, slowest = Rules.preset(name), [], 0.0
        turns: list[tuple[int, bool]] = []
        for game in games(rules, count):
            for played in range(len(game.turns)):
                started = time.perf_counter()
                basis = hint(Transcript(rules, game.turns[:played])).basis
                slowest = max(slowest, time.perf_counter() - started)
                hints.append((played, basis == "optimal"))
            turns += enumerate(turn.basis == "optimal" for turn in review(game).turns)
        cells = [
            share([exact for played, exact in answers if turn in (None, played + 1)])
            for answers in (hints, turns)
            for turn in (None, 3)
        ]
        print_row(f"`{name}`", *cells[:2], f"{slowest:.2f} s", *cells[2:])


if __name__ == "__main__":
    main()
