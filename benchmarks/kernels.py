"""Times `pegwise solve` on one thread with each set of kernels that this processor can run."""

import argparse

from exact import CASES
from timing import PEGWISE, print_header, print_row, side_by_side

from pegwise import _native


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["bulls-and-cows", "4x8"])
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--portable", action="store_true", help="also those, which take minutes")
    arguments = parser.parse_args()

    names = [n for n in _native.available_kernels() if arguments.portable or n != "portable"]
    print_header("Game", *names)
    for game in arguments.games:
        solve = [*PEGWISE, "solve", "--json", "--threads", "1", *CASES[game].options.split()]
        commands = {name: ["env", f"PEGWISE_KERNELS={name}", *solve] for name in names}
        best, *others = (run.seconds for run in side_by_side(commands, arguments.rounds).values())
        print_row(game, f"{best:.2f} s", *(f"{own:.2f} s ({own / best:.1f}x)" for own in others))


if __name__ == "__main__":
    main()
