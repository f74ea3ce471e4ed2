"""Estimates the core-hours of a proof from a random sample of its pieces.

It takes the first guess of a good tree, and times the proof that a second guess does no better
than that tree. The other first guesses, and what pieces save by sharing a memo, are left out: run
it on a game that can be proved to see what they come to.
"""

import argparse
import random
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from pegwise import load_strategy
from pegwise.core.rules import feedback_of, spelling
from pegwise.engine.exact_solver import ExactSolver
from pegwise.engine.extension import Stopped
from pegwise.engine.prices import Prices
from pegwise.formats.strategies.figures import figures_of
from pegwise.position import Position
from pegwise.solving.exact_search import ExactSearch
from pegwise.solving.pieces import Piece


def seconds_for(piece: Piece, solver: ExactSolver, cap: float) -> float:
    alarm, started = threading.Timer(cap, solver.stop), time.thread_time()
    alarm.start()
    with suppress(Stopped):
        piece.run(solver)
    alarm.cancel()
    return time.thread_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("strategy", help="a good tree for the whole game, in json")
    parser.add_argument("--samples", type=int, default=40)
    parser.add_argument("--cap", type=float, default=60, help="seconds for one piece")
    parser.add_argument("--threads", type=int, default=1, help="pieces timed at once")
    arguments = parser.parse_args()

    strategy = load_strategy(arguments.strategy)
    rules = strategy.rules
    search = ExactSearch(Position(rules))
    root, planner = figures_of(strategy), search.new_solver(Prices(), 2**20)
    pieces, weights = [], []
    for branch in root.children:
        line = ((spelling(rules).read(root.guess), feedback_of(rules).encode(branch.reply)[0]),)
        rivals = [guess for guess, bound in planner.options(line) if bound < branch.total]
        pieces += [Piece(line, (guess,), branch.total) for guess in rivals]
        # Large sets and promising guesses take longest, so they are drawn most often.
        weights += [branch.secrets**3 / (rank + 10) ** 0.5 for rank in range(len(rivals))]

    def timed(at: int) -> float:
        return seconds_for(pieces[at], search.new_solver(Prices(), 2**27), arguments.cap)

    drawn = random.Random(1).choices(range(len(pieces)), weights, k=arguments.samples)
    with ThreadPoolExecutor(arguments.threads) as executor:
        times = list(executor.map(timed, drawn))
    whole, capped = sum(weights), sum(seconds > 0.9 * arguments.cap for seconds in times)
    hours = [spent * whole / weights[at] / 3600 for at, spent in zip(drawn, times, strict=True)]
    error = statistics.stdev(hours) / len(hours) ** 0.5
    print(f"{rules}: {len(pieces):,} pieces, {len(hours)} timed, {capped} of them cut short")
    print(f"{statistics.mean(hours):.3g} core-hours, with a standard error of {error:.2g}")


if __name__ == "__main__":
    main()
