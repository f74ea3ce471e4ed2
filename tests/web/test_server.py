import asyncio
import json
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from starlette.exceptions import HTTPException
from systems import sends_signals
from terminal import Pipes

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


@pytest.mark.parametrize(
    ("name", "body", "headers", "status", "cause"),
    [
        ("move", {}, {"Host": "example.invalid"}, 403, "Host"),
        ("move", {}, {"Origin": "http://example.invalid"}, 403, "Origin"),
        ("move", {}, {"Origin": "null"}, 403, "Origin"),
        ("move", {}, {"Content-Type": "text/plain"}, 415, "json"),
        ("move", b" " * (2 * 2**20 + 1), {}, 413, "2,048 KB"),
        ("move", b"[" * 50_000, {}, 400, "JSON"),
        ("move", b"\xff", {}, 400, "JSON"),
        ("move", {"rules": {"pegs": 9}}, {}, 400, "8 pegs"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_gets_its_cause(address, name, body, headers, status, cause):
    got, answer = post(address, name, body, **headers)
    assert got == status
    assert cause in answer["error"]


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


@sends_signals
def test_ctrl_c_stops_the_server():
    with Pipes("serve", "--port", "0") as server:
        address = server.expect(r"(http://127\.0\.0\.1:\d+/) ")[1]
        assert post(address, "game", {})[0] == 200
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
import threading, pegwise.__main__, pegwise.app.strategies
pegwise.app.strategies.strategy = lambda _: print("stuck", flush=True) or threading.Event().wait()
pegwise.__main__.main()
"""


@sends_signals
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_slow_uploads_hold_up_neither_a_hint_nor_a_stop(monkeypatch, stop):
    monkeypatch.setattr("terminal.COMMAND", [sys.executable, "-c", STUCK])
    with ThreadPoolExecutor(8) as clients, Pipes("serve", "--port", "0") as server:
        address = server.expect(r"(http://\S+) ")[1]
        first = clients.submit(post, address, "strategy", {})
        server.expect("stuck")
        for _ in range(7):
            clients.submit(post, address, "strategy", {})
        assert post(address, "hint", {"turns": []})[0] == 200
        server.process.send_signal(stop)
        assert server.finish() == 128 + stop
        assert "Traceback" not in server.text
    assert first.result() == (503, {"error": "The server was stopped."})
