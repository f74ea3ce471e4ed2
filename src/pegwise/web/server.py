"""The HTTP side: a loopback socket, the guards, and the routes."""

import asyncio
import json
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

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

from pegwise.app import answers
from pegwise.app.fields import Fields, on_the_page
from pegwise.app.matches import Matches, UnknownMatch
from pegwise.core.errors import Cure, OptionError, PegwiseError, cause_of
from pegwise.formats.results import to_json, to_page_json
from pegwise.formats.strategies.page import STATIC
from pegwise.web.workers import Workers

DEFAULT_PORT = 8642
MAX_BODY, MAX_UPLOAD = 64 * 2**10, 8 * 2**20

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def listen(port: int | None) -> socket.socket:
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
    app = create_app(listener.getsockname()[1])
    config = uvicorn.Config(app, log_level="critical", ws="none", timeout_graceful_shutdown=1)
    uvicorn.Server(config).run([listener])


def create_app(port: int) -> Starlette:
    # Separate queues, so that quick work never waits behind slow. Trees are plain Python, so a
    # second thread for them would only slow the rest.
    pools = reading, playing, thinking, exploring = Workers(), Workers(), Workers(), Workers(1)
    matches = Matches()

    def api(
        name: str, job: Callable[[Fields], object], workers: Workers, most_bytes: int = MAX_BODY
    ) -> Route:
        async def endpoint(request: Request) -> Response:
            try:
                body = await _body_of(request, most_bytes)
                return _json(await workers.run(partial(_answer, job, body)))
            except asyncio.CancelledError:
                return _error(503, "The server was stopped.")

        return Route(f"/api/{name}", endpoint, methods=["POST"])

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        yield
        for workers in pools:
            workers.close()

    catalog = to_page_json(answers.catalog())
    refuse: dict[Any, Callable[[Request, Exception], Awaitable[Response]]]
    refuse = {HTTPException: _refusal, PegwiseError: _refusal, Exception: _refusal}
    return Starlette(
        routes=[
            Route("/api/catalog", lambda _: _json(catalog)),
            api("match", matches.start, playing),
            api("move", matches.move, playing),
            api("rules", Fields.rules, reading),
            api("code", answers.code, reading),
            api("read", answers.read, reading),
            api("advice", answers.advice, thinking),
            api("strategy", answers.strategy, exploring),
            api("upload", answers.upload, exploring, MAX_UPLOAD),
            Mount("/", StaticFiles(directory=STATIC, html=True)),
        ],
        middleware=[Middleware(_OwnPageOnly, port)],
        exception_handlers=refuse,
        lifespan=lifespan,
    )


class _OwnPageOnly:
    """Keeps other sites out: by Origin for their scripts, and by Host for DNS rebinding."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app = app
        self._hosts = {name + f":{port}" * (port != 80) for name in ("127.0.0.1", "localhost")}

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
                app = _error(403, "The Host header must name this machine's loopback address.")
            elif headers.get("origin", f"http://{host}") != f"http://{host}":
                app = _error(403, "The Origin header names another site.")
        await app(scope, receive, send_with_headers)


async def _body_of(request: Request, most_bytes: int) -> bytes:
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


def _answer(job: Callable[[Fields], object], body: bytes) -> str:
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError):
        raise OptionError("The request is not valid JSON.") from None
    return to_page_json(job(Fields(fields)))


async def _refusal(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _error(error.status_code, error.detail)
    status = (
        404 if isinstance(error, UnknownMatch) else 400 if isinstance(error, PegwiseError) else 500
    )
    return _error(status, cause_of(error, on_the_page))


def _error(status: int, message: str) -> Response:
    return _json(to_json({"error": message}), status)


def _json(text: str, status: int = 200) -> Response:
    return Response(text, status, media_type="application/json")
