"""Times the static site in Chromium, beside the same engine run natively.

Usage: python benchmarks/browser.py SITE, where scripts/build-site wrote SITE.
"""

import gzip
import json
import os
import random
import shutil
import statistics
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright
from timing import print_header, print_row

from pegwise import Rules, Transcript, hint, score
from pegwise.app import strategies
from pegwise.app.requests import respond
from pegwise.core.presets import PRESETS
from pegwise.core.rules import feedback_of, secret_space, spelling

VISITS, SEARCHES, GAMES = 7, 3, 12

_ASK = """async ([name, body]) => {
  const { send } = await import(new URL("transport.js", document.querySelector("script").src));
  const started = performance.now();
  const [status, text] = await send(name, body, new AbortController().signal, () => {});
  return [status, text, (performance.now() - started) / 1000, performance.now() / 1000];
}"""
_PAINTED = """async () => {
  while (!document.querySelector(".view")) await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  return performance.now() / 1000;
}"""


@cache
def compressed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), 6)


class Host(SimpleHTTPRequestHandler):
    """As file hosts do, it compresses, and lets the browser keep a file for ten minutes."""

    sent = 0

    def do_GET(self) -> None:
        path = Path(sys.argv[1], self.path.lstrip("/") or "index.html")
        if not path.is_file():
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        Host.sent += len(compressed(path))
        with suppress(ConnectionError):  # a visit may end first
            self.wfile.write(compressed(path))
        return None

    def log_message(self, *_: Any) -> None:
        pass


def ask(page: Page, name: str, body: object) -> tuple[Any, float, float]:
    """The answer, its seconds, and the seconds since the visit began."""
    status, text, seconds, since = page.evaluate(_ASK, [name, json.dumps(body)])
    assert status == 200, text
    return json.loads(text), seconds, since


def visit(page: Page, address: str) -> tuple[float, float]:
    """Until the whole view is drawn, and until the engine has dealt a round."""
    page.goto("about:blank")
    page.goto(address, wait_until="commit")
    return page.evaluate(_PAINTED), ask(page, "move", {"rules": {"game": "mastermind"}})[2]


def loading(browser: Browser, address: str) -> None:
    first, again, sent = [], [], []
    for _ in range(VISITS):
        with browser.new_context(viewport={"width": 360, "height": 740}) as context:
            Host.sent, page = 0, context.new_page()
            first.append(visit(page, address))
            page.evaluate("async () => { await navigator.serviceWorker.ready }")
            sent.append(Host.sent)
            again.append(visit(page, address))
    print(f"Fetched on a first visit, the offline copy included: {max(sent) / 1e6:.2f} MB\n")
    print_header("Visit", "Drawn: median", "slowest", "Ready: median", "slowest")
    for name, visits in (("First", first), ("Return", again)):
        columns = zip(*visits, strict=True)
        print_row(name, *(f"{f(own):.2f} s" for own in columns for f in (statistics.median, max)))


def seconds_of(job: Callable[[], object]) -> float:
    started = time.perf_counter()
    job()
    return time.perf_counter() - started


def searching(page: Page) -> None:
    """The games take turns, since the engine remembers its last proof."""
    games: dict[str, Any] = {
        "Mastermind": {"game": "mastermind"},
        "4x7": {"game": "mastermind", "colors": 7},
        "5x5": {"game": "super", "colors": 5},
        "Bulls and Cows": {"game": "bulls-and-cows"},
    }
    pairs: dict[str, list[tuple[float, float, int]]] = {name: [] for name in games}
    for _ in range(SEARCHES):
        for name, rules in games.items():
            body = {"rules": rules, "strategy": "solve"}
            found, seconds, _ = ask(page, "strategy", body)
            strategies._last_built.clear()
            native = seconds_of(lambda: respond("strategy", json.dumps(body), float))  # noqa: B023
            pairs[name].append((seconds, native, found["total"]))
    print_header("Proof", "Total", "Browser", "Native", "Ratio")
    for name, runs in pairs.items():
        there, here, total = map(statistics.median, zip(*runs, strict=True))
        print_row(name, f"{total:,}", f"{there:.2f} s", f"{here:.2f} s", f"{there / here:.1f}")


def playing(page: Page, preset: str) -> None:
    """The computer's moves, and the hints in games that start with random guesses."""
    rules, rng, moves, hints = Rules.preset(preset), random.Random(1), [], []
    setup = {"rules": {"game": preset}, "mode": "make"}

    def code() -> str:
        return spelling(rules).write(secret_space(rules).random_code(rng))

    def reply(secret: str, guess: str) -> str:
        return feedback_of(rules).write(score(secret, guess, rules))

    for game in range(GAMES):
        secret = code()
        aim = setup | {"opponent": ("average", "worst", "crush")[game % 3]}
        now, seconds, _ = ask(page, "move", aim)
        moves.append(seconds)
        while now["phase"] != "over":
            move = {"action": "reply", "turn": now["turn"], "reply": reply(secret, now["guess"])}
            now, seconds, _ = ask(page, "move", aim | {"round": now, "move": move})
            moves.append(seconds)
        turns = list[tuple[str, str]]()
        while secret not in dict(turns):
            hints.append(ask(page, "hint", setup | {"turns": turns})[1])
            guess = code() if len(turns) <= game % 3 else hint(Transcript(rules, turns)).guess
            turns.append((guess, reply(secret, guess)))
    print_row(preset, len(moves), f"{max(moves):.2f} s", len(hints), f"{max(hints):.2f} s")


def main() -> None:
    names = os.environ.get("CHROMIUM", "chromium"), "chromium-headless-shell"
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        sys.exit("This needs Chromium: install it, or set CHROMIUM to its path.")
    for path in Path(sys.argv[1]).rglob("*.*"):
        compressed(path)
    with ThreadingHTTPServer(("127.0.0.1", 0), Host) as host, sync_playwright() as playwright:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{host.server_port}/"
        browser = playwright.chromium.launch(executable_path=program)
        loading(browser, address)
        visit(page := browser.new_page(), address)
        print()
        searching(page)
        print()
        print_header("Preset", "Moves", "Slowest", "Hints", "Slowest")
        for preset in PRESETS:
            playing(page, preset)
        host.shutdown()


if __name__ == "__main__":
    main()
