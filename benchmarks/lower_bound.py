"""Proves that no tree for a game has a total below each of some ceilings, and times that."""

import argparse
import time

from timing import print_header, print_row

from pegwise import Rules
from pegwise.engine import machine
from pegwise.engine.prices import Prices
from pegwise.engine.thread_pool import ThreadPool
from pegwise.position import Position
from pegwise.solving.optimal import Optimiser
from pegwise.solving.request import Request


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("size", help="pegs and symbols, as in 5x8, with an n for no repeats")
    parser.add_argument("ceilings", type=int, nargs="+")
    parser.add_argument("--threads", type=int)
    given = parser.parse_args()

    pegs, symbols = map(int, given.size.removesuffix("n").split("x"))
    rules = Rules(pegs, symbols, repeats="none" if given.size.endswith("n") else "any")
    threads, memory = machine.thread_count(given.threads), machine.memory_bytes(None)
    request = Request(position=Position(rules), threads=threads, memory=memory, started=0)
    print_header("Lower bound", "Processor time so far")
    with ThreadPool(threads) as pool:
        proof = Optimiser(request, pool).proof_under(Prices())
        for ceiling in given.ceilings:
            proof.search(ceiling)
            print_row(f"{proof.schedule.root.bound:,}", f"{time.process_time():.0f} s")


if __name__ == "__main__":
    main()
