"""What only the static site does, and the script that builds it."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from visitor import FileHost, Visitor

SCRIPT = Path(__file__).parents[2] / "scripts" / "build-site"


def wait_until_kept(user):
    user.page.evaluate("""async () => {
      while (!navigator.serviceWorker.controller) await new Promise((done) => setTimeout(done, 50));
    }""")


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
        user.press("Words", "Hint", "Guess")
        assert len(user.rows()) == 1
        user.open("?from=elsewhere#explorer")
        user.expect(".figures").to_contain_text("5,625")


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


def test_the_build_says_what_to_install(tmp_path):
    scripts = shutil.copytree(SCRIPT.parent, tmp_path / "scripts")
    command = [sys.executable, scripts / SCRIPT.name, tmp_path / "site"]
    done = subprocess.run(command, capture_output=True, text=True, env={"PATH": str(tmp_path)})
    assert (done.returncode, "needs micromamba" in done.stderr) == (2, True)
