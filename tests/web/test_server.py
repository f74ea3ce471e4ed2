import asyncio
import base64
import json
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from starlette.exceptions import HTTPException
from terminal import Pipes

from pegwise.app import matches
from pegwise.app.fields import Fields
from pegwise.web import workers


def post(address, name, body, **headers):
    connection = HTTPConnection(urlsplit(address).netloc, timeout=60)
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    connection.request(
        "POST", f"/api/{name}", data, {"Content-Type": "application/json", **headers}
    )
    with connection.getresponse() as response:
        answer = response.status, json.load(response)
    connection.close()
    return answer


def test_the_secret_stays_on_the_server(address):
    rules = {"pegs": 8, "symbols": "ABCDE"}
    _, start = post(address, "match", {"mode": "break", "rules": rules, "seed": 1})
    *early, last = (
        post(address, "move", {"match": start["match"], "action": action, "code": "A" * 8})[1]
        for action in ("look", "guess", "review", "undo", "give-up")
    )
    assert last["boards"][0]["secret"] not in json.dumps([start, early])


@pytest.mark.parametrize(
    ("name", "body", "headers", "status", "cause"),
    [
        ("match", {}, {"Host": "example.invalid"}, 403, "Host"),
        ("match", {}, {"Origin": "http://example.invalid"}, 403, "Origin"),
        ("match", {}, {"Origin": "null"}, 403, "Origin"),
        ("match", {}, {"Content-Type": "text/plain"}, 415, "json"),
        ("match", b" " * 70_000, {}, 413, "64 KB"),
        ("match", b"[" * 50_000, {}, 400, "JSON"),
        ("match", b"\xff", {}, 400, "JSON"),
        ("match", {"rules": {"pegs": 9}}, {}, 400, "8 pegs"),
        ("match", {"rules": {"pegs": "4"}}, {}, 400, "pegs"),
        ("move", {"match": "gone", "action": "look"}, {}, 404, "no longer"),
        ("advice", {"turns": [["1234", 0, 0]] * 61}, {}, 400, "60 turns"),
        ("advice", {"turns": [["12x4", 0, 0]]}, {}, 400, "'x'"),
        ("advice", {"turns": [["1234", 2**31, 0]]}, {}, 400, "marks"),
        ("read", {"text": f"[('1234', 0x{'f' * 4000}, 0)]"}, {}, 400, "huge"),
        ("strategy", {"game": "letters", "name": "knuth"}, {}, 400, "knuth"),
        ("upload", {"file": "?"}, {}, 400, "base64"),
        ("upload", {"file": base64.b64encode(b"{0000:").decode()}, {}, 400, "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_gets_its_cause(address, name, body, headers, status, cause):
    got, answer = post(address, name, body, **headers)
    assert got == status
    assert cause in answer["error"]


_WORDS = st.sampled_from(["", "12", "AB", "lock", "first", "any", "make", "guess", "\ud800"])
_KEYS = "rules game pegs symbols repeats leading_zero blank mode strategy objective seed turns "
_KEYS += "text code name file consistent"
_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 3) | st.floats() | _WORDS,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(_KEYS.split()), inner)
    ),
    max_leaves=8,
)


@settings(max_examples=300)
@given(
    st.sampled_from(["match", "rules", "code", "read", "advice", "strategy", "upload"]),
    st.dictionaries(st.sampled_from(_KEYS.split()), _VALUES, max_size=4),
)
def test_no_request_is_a_server_error(address, name, body):
    assert post(address, name, body)[0] in (200, 400)


def test_the_match_left_alone_longest_is_forgotten(monkeypatch):
    monkeypatch.setattr(matches, "MAX_MATCHES", 2)
    store = matches.Matches()

    def start():
        return Fields({"match": store.start(Fields({"mode": "break"}))["match"], "action": "look"})

    first, second = start(), start()
    store.move(first)
    start()
    assert store.move(first)["phase"] == "guess"
    with pytest.raises(matches.UnknownMatch):
        store.move(second)


@pytest.mark.parametrize(
    ("cap", "value", "threads"), [("MAX_WAITING", 1, None), ("MAX_WAIT_SECONDS", 0.3, 1)]
)
def test_work_stays_off_the_event_loop_and_its_queue_is_capped(monkeypatch, cap, value, threads):
    monkeypatch.setattr(workers, cap, value)
    pool, gate = workers.Workers(threads), threading.Event()

    async def scenario():
        blocked = asyncio.create_task(pool.run(lambda: gate.wait(60)))
        await asyncio.sleep(0)
        with pytest.raises(HTTPException, match="429"):
            await pool.run(str)
        gate.set()
        return await blocked

    assert asyncio.run(scenario())
    pool.close()


def test_a_port_in_use(cli, address):
    outcome = cli("serve", "--port", urlsplit(address).port)
    assert (outcome.status, "in use" in outcome.err) == (2, True)


def test_ctrl_c_stops_the_server():
    with Pipes("serve", "--port", "0") as server:
        address = server.expect(r"(http://127\.0\.0\.1:\d+/) ")[1]
        assert post(address, "rules", {})[0] == 200
        server.process.send_signal(signal.SIGINT)
        assert server.finish() == 130
        assert "Traceback" not in server.text


def test_a_path_with_a_nul(address):
    connection = HTTPConnection(urlsplit(address).netloc, timeout=60)
    connection.request("GET", "/%00")
    assert connection.getresponse().status == 404
    connection.close()


# The real command, with uploads that never end.
STUCK = """
import threading, pegwise.__main__, pegwise.app.answers
pegwise.app.answers.upload = lambda _: print("stuck", flush=True) or threading.Event().wait()
pegwise.__main__.main()
"""


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_slow_uploads_hold_up_neither_a_hint_nor_a_stop(monkeypatch, stop):
    monkeypatch.setattr("terminal.COMMAND", [sys.executable, "-c", STUCK])
    with ThreadPoolExecutor(8) as clients, Pipes("serve", "--port", "0") as server:
        address = server.expect(r"(http://\S+) ")[1]
        first = clients.submit(post, address, "upload", {})
        server.expect("stuck")
        for _ in range(7):
            clients.submit(post, address, "upload", {})
        assert post(address, "advice", {"turns": []})[0] == 200
        server.process.send_signal(stop)
        assert server.finish() == 128 + stop
        assert "Traceback" not in server.text
    assert first.result() == (503, {"error": "The server was stopped."})
