"""The HTTP side: a loopback socket, the guards, and the routes."""

import asyncio
import mimetypes
import socket
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pegwise.app.games import catalog
from pegwise.app.requests import HOMES, respond
from pegwise.core.cures import Cure
from pegwise.core.errors import OptionError
from pegwise.formats.page_json import to_page_json
from pegwise.formats.strategies.html_format import STATIC
from pegwise.web.workers import Workers

DEFAULT_PORT = 8642
MAX_BODY, MAX_UPLOAD = 2 * 2**20, 10 * 2**20  # a move brings its word lists along

# Windows would look these up in its registry, where a wrong one for scripts stops the page.
_FILE_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def listen(port: int | None) -> socket.socket:
    """A loopback socket on the port. With None, on the usual port or else any that is free."""
    try:
        return socket.create_server(("127.0.0.1", DEFAULT_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        cause = "it is in use or not allowed" if error.errno else str(error)
        raise OptionError(
            f"Cannot listen on port {port}: {cause}.", Cure("Try {}.", "port", 0)
        ) from None


def serve(listener: socket.socket) -> None:
    """Answer requests on the socket until the process is stopped."""
    app = create_app(listener.getsockname()[1])
    config = uvicorn.Config(app, log_level="critical", ws="none", timeout_graceful_shutdown=1)
    # The loop that Windows would choose prints a traceback whenever a browser drops a connection.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(uvicorn.Server(config).serve([listener]))


def create_app(port: int) -> Starlette:
    """The page's files, its catalog and a route for each request, behind the guards."""
    for ending, kind in _FILE_TYPES.items():
        mimetypes.add_type(kind, ending)
    # Separate queues, so that quick work never waits behind slow. Trees are plain Python, so a
    # second thread for them would only slow the rest.
    pools = reading, playing, thinking, exploring = Workers(), Workers(), Workers(), Workers(1)
    queues = {"move": playing}
    queues |= dict.fromkeys(["strategy", "strategy_file", "download"], exploring)
    queues |= dict.fromkeys(
        ["hint", "review", "own_game", "reasoning", "puzzle", "worksheet", "codes"], thinking
    )

    def route_for(name: str) -> Route:
        workers = queues.get(name, reading)

        async def endpoint(request: Request) -> Response:
            try:
                body = await _body_of(request, MAX_UPLOAD if workers is exploring else MAX_BODY)
                return await _answer(name, body, request, workers)
            except asyncio.CancelledError:
                return _failure(503, "The server was stopped.")

        return Route(f"/api/{name}", endpoint, methods=["POST"])

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        yield
        for workers in pools:
            workers.close()

    games = to_page_json(catalog())
    return Starlette(
        routes=[
            Route("/catalog.json", lambda _: _json_response(200, games)),
            *map(route_for, HOMES),
            Mount("/", StaticFiles(directory=STATIC, html=True)),
        ],
        middleware=[Middleware(_OwnPageOnly, port)],
        exception_handlers={HTTPException: _refusal},
        lifespan=lifespan,
    )


class _OwnPageOnly:
    """Keeps other sites out: by Origin for their scripts, and by Host for DNS rebinding."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        suffix = "" if port == 80 else f":{port}"  # as browsers send it
        self._hosts = {f"127.0.0.1{suffix}", f"localhost{suffix}"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] == "http":
            headers = Headers(scope=scope)
            host = headers.get("host", "").lower()
            if host not in self._hosts:
                app = _failure(403, "The Host header must name this machine's loopback address.")
            elif headers.get("origin", f"http://{host}") != f"http://{host}":
                app = _failure(403, "The Origin header names another site.")
        await app(scope, receive, send_with_headers)


async def _body_of(request: Request, most_bytes: int) -> bytes:
    """The request's body. Raises HTTPException unless it is JSON, whole, and small enough."""
    if request.headers.get("content-type", "").split(";")[0].strip() != "application/json":
        raise HTTPException(415, "The request must be application/json.")
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > most_bytes:
                raise HTTPException(413, f"The request is larger than {most_bytes // 1024:,} KB.")
    except ClientDisconnect:
        raise HTTPException(400, "The request was cut short.") from None
    return bytes(body)


async def _answer(name: str, body: bytes, request: Request, workers: Workers) -> Response:
    """The workers' answer. Work that reports its progress ends once nobody is waiting for it."""
    is_unwanted = threading.Event()

    def report(share: float) -> None:
        if is_unwanted.is_set():
            raise OptionError("The request was given up.")

    leaving = asyncio.ensure_future(request.receive())  # all that can follow the body
    leaving.add_done_callback(lambda _: is_unwanted.set())
    try:
        return _json_response(*await workers.run(partial(respond, name, body, report)))
    finally:
        leaving.cancel()


async def _refusal(_: Request, error: Exception) -> Response:
    """An HTTPException as the page reads every error."""
    assert isinstance(error, HTTPException)
    return _failure(error.status_code, error.detail)


def _failure(status: int, message: str) -> Response:
    return _json_response(status, to_page_json({"error": message}))


def _json_response(status: int, text: str) -> Response:
    return Response(text, status, media_type="application/json")
