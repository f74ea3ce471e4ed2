"""What only the static site does, and the script that builds it."""

import base64
import gzip
import json
import shutil
import subprocess
import sys
from pathlib import Path
from socketserver import BaseRequestHandler

import pytest
from systems import not_on_windows
from visitor import FileHost, Visitor

from pegwise.formats.strategies.table import FORMATS

SCRIPT = Path(__file__).parents[2] / "scripts" / "build-site"


def wait_until_kept(user):
    user.page.evaluate("""async () => {
      while (!navigator.serviceWorker.controller) await new Promise((done) => setTimeout(done, 50));
    }""")


def ask(user, name, body):
    """The answer to a request, sent as the page sends its own."""
    status, text = user.page.evaluate(
        """async ([name, body]) => {
          const { src } = document.querySelector("script");
          const { send } = await import(new URL("transport.js", src));
          return send(name, body, new AbortController().signal, () => {});
        }""",
        [name, json.dumps(body)],
    )
    assert status == 200, text
    return json.loads(text)


def help_says(user, text):
    user.press("How to play")
    user.expect("dialog").to_contain_text(text)
    user.press("Close")


@pytest.mark.parametrize("is_phone", [True, False], ids=["touch", "keyboard"])
def test_it_works_with_no_network(browser, site, is_phone):
    with FileHost(site) as host:
        user = Visitor(browser, host.address, is_phone)
        user.open()
        wait_until_kept(user)
        protocol = user.context.new_cdp_session(user.page)
        manifest = protocol.send("Page.getAppManifest")
        assert (manifest["errors"], manifest["manifest"]["display"]) == ([], "kStandalone")
    with user:
        protocol.send("Network.clearBrowserCache")
        user.context.set_offline(True)
        user.open("index.html")
        user.press("Wordle", "Hint", "Guess")
        assert len(user.rows()) == 1
        help_says(user, "It works offline")
        if is_phone:
            ask_for_what_loads_late(user)
        else:
            user.open("?from=elsewhere#explorer")
            user.expect(".figures").to_contain_text("5,625")


def ask_for_what_loads_late(user):
    turns = [["TRACE", "--G--"], ["SALON", "GY--Y"]]
    wordle = {"rules": {"game": "wordle", "hard": True}, "turns": turns}
    assert ask(user, "hint", wordle)["guess"].startswith("S")
    assert "SALON" in json.dumps(ask(user, "review", wordle))
    assert ask(user, "own_game", wordle | {"secret": "SNAFU"})
    lock = {"rules": {"game": "lock"}}
    assert "My class" in json.dumps(
        ask(user, "worksheet", lock | {"count": "1", "title": "My class"})
    )
    assert ask(user, "position", lock | {"turns": [["012", "0,0"], ["012", "1,0"]]})["conflict"]
    assert ask(user, "reasoning", lock | {"turns": [["012", "0,0"]]})
    assert "012" in json.dumps(ask(user, "read", lock | {"text": "012: nothing is correct"}))
    assert ask(user, "text", {"file": base64.b64encode("été".encode("utf-16")).decode()}) == "été"
    for name in FORMATS:
        assert ask(user, "download", lock | {"strategy": "average", "format": name})
    tree = ask(user, "download", lock | {"strategy": "average", "format": "json"}).encode()
    assert ask(user, "strategy_file", {"file": base64.b64encode(tree).decode()})["chosen"]
    user.go_to("Puzzles")
    user.expect("li.turn").not_to_have_count(0)


def test_a_copy_that_another_site_deletes_is_made_again(browser, site):
    delete = "async () => { for (const name of await caches.keys()) await caches.delete(name) }"
    with FileHost(site) as host, Visitor(browser, host.address) as user:
        user.open("#assistant")
        help_says(user, "It works offline")
        user.page.evaluate(delete)
        serving, host.RequestHandlerClass = host.RequestHandlerClass, BaseRequestHandler  # hangs up
        help_says(user, "It is not stored for use offline")
        host.RequestHandlerClass = serving
        # With no help opened: coming back to the tab is enough.
        user.page.evaluate("dispatchEvent(new Event('focus'))")
        user.page.evaluate("""async () => {
          while (!(await caches.match("./"))) await new Promise((done) => setTimeout(done, 50));
        }""")
        host.RequestHandlerClass = BaseRequestHandler
        user.context.new_cdp_session(user.page).send("Network.clearBrowserCache")
        user.reload()
        user.sees("1,296 codes left")
        help_says(user, "It works offline")


def test_a_first_visit_fetches_under_8_megabytes(site):
    files = [path.read_bytes() for path in site.rglob("*") if path.is_file()]
    assert 5e6 < sum(len(gzip.compress(data, 6)) for data in files) < 8e6


def test_the_help_leads_to_every_licence(browser, site_address):
    with Visitor(browser, site_address) as user:
        user.context.route("**/worker.js", lambda route: None)  # the engine is not needed
        user.page.goto(f"{site_address}#assistant")
        user.use(user.control("How to play"))
        with user.context.expect_page() as opened:
            user.use(user.control("Licences", "link"))
        text = " ".join(opened.value.inner_text("pre").split())
    for words in (
        "Mozilla Public License Version 2.0 ====",
        "https://github.com/pyodide/pyodide/tree/",
        "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2",
        "Thibaut Goetghebuer-Planchon",  # robin_map
        "Thai Open Source Software Center",  # Expat
        "Anthony Green",  # libffi
        "Stefan Krah",  # libmpdec
        "Mark Adler",  # zlib
        "Julian R Seward",  # bzip2
        "Emscripten authors",
        "Copyright © 2005-2020 Rich Felker",  # musl
        "LLVM Exceptions",
        "Wenzel Jakob",  # nanobind
        "TAHRI Ahmed",  # charset-normalizer
        "Scientific Python",  # lazy-loader
        "Kevin Atkinson",  # SCOWL
    ):
        assert words in text


def publish_next_version(folder):
    [app] = folder.glob("app-*")
    with (app / "base.css").open("a") as style:
        style.write("body { --version: next; }")
    app.rename(folder / "app-next")
    for path in (folder / "index.html", folder / "service-worker.js"):
        path.write_text(path.read_text().replace(app.name, "app-next"))


def test_an_update_waits_for_the_player_and_keeps_the_game(browser, site, tmp_path):
    folder = shutil.copytree(site, tmp_path / "site")
    with FileHost(folder) as host, Visitor(browser, host.address) as user:
        user.open()
        user.press("Letters")
        user.play("ABCD")
        wait_until_kept(user)
        publish_next_version(folder)
        shutil.rmtree(next(folder.glob("python-*")))  # it has not changed, so it is not fetched
        user.reload()
        user.sees("A new version is ready.")
        user.expect("body").to_have_css("--version", "")
        user.use(user.control("Update"))
        user.expect("body").to_have_css("--version", "next")
        user.settle()
        user.play("EFGH")
        assert user.rows() == ["ABCD", "EFGH"]
        assert [name.split()[-1] for name in user.page.evaluate("caches.keys()")] == ["app-next"]


def test_a_game_starts_while_the_engine_loads(browser, site_address):
    with Visitor(browser, site_address) as user:
        held = []
        user.context.route("**/*.wasm", lambda route: held.append(route))
        user.open()
        user.sees("Loading the engine")
        user.press("Letters")
        user.enter("ABCD")
        user.use(user.control("Guess"))
        while not held:
            user.page.wait_for_timeout(50)
        held[0].continue_()
        user.expect("li.turn").to_have_count(1)


def build(folder, **options):
    return subprocess.run(
        [sys.executable, SCRIPT, folder], capture_output=True, text=True, **options
    )


def test_the_build_replaces_nothing_but_a_site(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    done = build(tmp_path)
    assert (done.returncode, "holds index.html" in done.stderr) == (2, True)
    assert (tmp_path / "index.html").read_text() == "mine"


@not_on_windows("the site is built on Linux")
def test_the_build_says_what_to_install(tmp_path):
    scripts = shutil.copytree(SCRIPT.parent, tmp_path / "scripts")
    command = [sys.executable, scripts / SCRIPT.name, tmp_path / "site"]
    done = subprocess.run(command, capture_output=True, text=True, env={"PATH": str(tmp_path)})
    assert (done.returncode, "needs micromamba" in done.stderr) == (2, True)
