import os
from pathlib import Path

import pytest
from terminal import Pipes
from visitor import FileHost, Visitor, needs

ROOT = Path(__file__).parents[2]
# A page here lives for seconds, so optimising its code takes far longer than it saves.
QUICK_START = "--js-flags=--liftoff-only --wasm-lazy-validation --max-optimized-bytecode-size=0"


@pytest.fixture(scope="session")
def address():
    with Pipes("serve", "--port", "0") as server:
        yield server.expect(r"(http://\S+) ")[1]


@pytest.fixture(scope="session")
def site():
    """The folder of the static site."""
    folder = os.environ.get("PEGWISE_SITE")
    needs(folder, "the static site: run scripts/build-site FOLDER, and set PEGWISE_SITE=FOLDER")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def site_address(site):
    with FileHost(site) as host:
        yield host.address


@pytest.fixture(scope="session")
def axe():
    script = ROOT / "node_modules" / "axe-core" / "axe.min.js"
    needs(script.exists(), "axe-core: run npm install")
    return script.read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def browser(tool):
    program = tool(
        os.environ.get("CHROMIUM", "chromium-headless-shell"),
        "chromium",
        "chromium-browser",
        "google-chrome",
    )
    from playwright.sync_api import sync_playwright  # only now: with no browser, it may be missing

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[QUICK_START])


@pytest.fixture(params=["address", "site_address"], ids=["serve", "site"])
def home(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(params=[True, False], ids=["touch", "keyboard"])
def user(request, browser, home):
    """Runs the test on a phone and on a desktop, each against the server and the static site."""
    with Visitor(browser, home, is_phone=request.param) as visitor:
        yield visitor


@pytest.fixture
def either(browser, home):
    """Half of those runs: by touch on the site, and by keys on the server."""
    with Visitor(browser, home, is_phone=home.endswith("/sub/")) as visitor:
        yield visitor


@pytest.fixture
def phone(browser, home):
    with Visitor(browser, home) as visitor:
        yield visitor


@pytest.fixture
def local(browser, address):
    """For what the page does by itself, whichever engine is behind it."""
    with Visitor(browser, address) as visitor:
        yield visitor


@pytest.fixture
def friend(browser, address):
    """A second visitor, on another device."""
    with Visitor(browser, address) as visitor:
        yield visitor
