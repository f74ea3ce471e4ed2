"""Times the duel's first prompt and slowest move, and the web app under load."""

import json
import random
import re
import statistics
import string
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.request import Request, urlopen

from timing import PEGWISE, print_header, print_row

from pegwise import score

ROUNDS, CLIENTS, HINTS_PER_CLIENT = 100, 20, 5


def launch(*arguments: str) -> "subprocess.Popen[str]":
    pipe = subprocess.PIPE
    return subprocess.Popen([*PEGWISE, *arguments], stdin=pipe, stdout=pipe, text=True, bufsize=1)


def wait_for(process: "subprocess.Popen[str]", pattern: str) -> str:
    assert process.stdout
    return next(found[1] for line in process.stdout if (found := re.search(pattern, line)))


def random_letters(rng: random.Random) -> str:
    return "".join(rng.choices(string.ascii_uppercase, k=4))


def first_prompt(*options: str) -> float:
    started = time.perf_counter()
    with launch("play", *options) as game:
        wait_for(game, r"Is it (\w+)")
        seconds = time.perf_counter() - started
        game.communicate()
    return seconds


def hard_moves() -> list[float]:
    rng, moves = random.Random(1), []
    with launch("play", "--hard", "--mode", "make") as game:
        for _ in range(ROUNDS):
            secret, guess = random_letters(rng), wait_for(game, r"Is it (\w+)")
            while guess != secret:
                started = time.perf_counter()
                print(*score(secret, guess), file=game.stdin)
                guess = wait_for(game, r"Is it (\w+)")
                moves.append(time.perf_counter() - started)
            print("4 0\ny", file=game.stdin)
        game.communicate()
    return moves


def request_seconds(address: str, body: object = None) -> float:
    data = json.dumps(body).encode() if body else None
    started = time.perf_counter()
    with urlopen(Request(address, data, {"Content-Type": "application/json"})) as response:
        response.read()
    return time.perf_counter() - started


def under_load(address: str) -> dict[str, list[float]]:
    def client(seed: int) -> list[float]:
        rng, seconds = random.Random(seed), []
        for _ in range(HINTS_PER_CLIENT):
            secret, *guesses = (random_letters(rng) for _ in range(rng.randint(2, 6)))
            turns = [(guess, *score(secret, guess)) for guess in guesses]
            body = {"rules": {"game": "letters"}, "turns": turns}
            seconds.append(request_seconds(address + "api/hint", body))
        return seconds

    pages, entries = [], []
    with ThreadPoolExecutor(CLIENTS) as pool:
        clients = [pool.submit(client, seed) for seed in range(CLIENTS)]
        while not all(one.done() for one in clients):
            pages.append(request_seconds(address))
            entries.append(request_seconds(address + "api/move", {"mode": "break"}))
            time.sleep(0.05)
    hints = [seconds for one in clients for seconds in one.result()]
    return {"The page": pages, "A new game": entries, "A hint": hints}


def report(job: str, seconds: list[float]) -> None:
    print_row(job, len(seconds), f"{statistics.median(seconds):.3f} s", f"{max(seconds):.3f} s")


def main() -> None:
    print_header("Job", "Times", "Median", "Slowest")
    report("First prompt", [first_prompt() for _ in range(9)])
    report("First prompt, `--hard`", [first_prompt("--hard") for _ in range(9)])
    report("A computer move, `--hard`", hard_moves())
    with launch("serve", "--port", "0") as server:
        try:
            for job, seconds in under_load(wait_for(server, r"(http\S+)")).items():
                report(f"{job}, while {CLIENTS} clients ask for hints", seconds)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
