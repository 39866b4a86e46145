"""Listen on a port, and keep out the requests that shouldn't reach an app."""

import ipaddress
import logging
import socket
import traceback
from collections.abc import Collection, Iterable
from secrets import compare_digest
from typing import TypeVar

import uvicorn
from fastapi import HTTPException, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ValidationError
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from hf_style.core.errors import UserError

logger = logging.getLogger(__name__)

Body = TypeVar("Body", bound=BaseModel)


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return False


class Guard:
    """Refuses other sites' pages, and any caller without the token if there is one."""

    def __init__(self, app: ASGIApp, token: str | None = None, public: Collection[str] = ()):
        self._app, self._token, self._public = app, token, public

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = scope["type"] == "http" and self._refusal(Headers(scope=scope), scope["path"])
        await (refusal or self._app)(scope, receive, send)

    def _refusal(self, headers: Headers, path: str) -> JSONResponse | None:
        host = headers.get("host", "")
        if headers.get("origin", f"//{host}").partition("//")[2] != host:
            return JSONResponse({"detail": "Pages of other sites can't use this server."}, 403)
        if not self._token:
            # A site can point its own name at 127.0.0.1, and so pass for the same origin.
            name, _, port = host.rpartition(":")
            if is_loopback(name if port.isdecimal() else host):
                return None
            return JSONResponse({"detail": "Call this server as 127.0.0.1 or localhost."}, 403)
        scheme, _, given = headers.get("authorization", "").partition(" ")
        is_right = compare_digest(given.strip().encode("latin-1"), self._token.encode())
        if path in self._public or (scheme.lower() == "bearer" and is_right):
            return None
        detail = "Send the server's token in the header 'Authorization: Bearer TOKEN'."
        return JSONResponse({"detail": detail}, 401, {"WWW-Authenticate": "Bearer"})


async def read_json(request: Request, kind: type[Body], max_bytes: int) -> Body:
    """The request's body. An error names the field, and never quotes its value."""
    too_large = HTTPException(413, f"A request is limited to {max_bytes:,} bytes. Split it.")
    stated, body = request.headers.get("content-length", ""), bytearray()
    if stated.isdecimal() and int(stated) > max_bytes:
        raise too_large
    async for chunk in request.stream():
        body += chunk
        if len(body) > max_bytes:
            raise too_large
    try:
        return kind.model_validate_json(body)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        field = str(first["loc"][0])[:80] if first["loc"] else "body"
        detail = f"{field}: {first['msg']}."
        if first["type"] == "extra_forbidden":
            detail = f"Unknown field {field!r}. The fields: {', '.join(kind.model_fields)}."
        raise HTTPException(400 if first["type"] == "json_invalid" else 422, detail) from None


def log_fault(error: BaseException) -> None:
    """Without the error's message, which may quote a user's text."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    logger.error(f"A rewrite failed with {type(error).__name__}:\n{frames}")


def listen(host: str, ports: Iterable[int]) -> socket.socket:
    """On the first of `ports` that is free."""
    failure = ""
    for port in ports:
        if not 0 <= port < 2**16:
            raise UserError(f"--port must be from 1 to 65535, not {port}.")
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            listener = socket.create_server((host, port), family=family, backlog=2048)
        except OSError as error:
            failure = f"{host} port {port}: {str(error.strerror).partition(' (')[0]}"
        else:
            # Connections inherit it. Without it, each answer's body waits 40 ms for an ACK.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise UserError(f"Can't listen on {failure}. Choose another with --port.")


def run(app: ASGIApp, listener: socket.socket, what: str) -> None:
    host, port = listener.getsockname()[:2]
    host = f"[{host}]" if ":" in host else host
    print(f"{what} at http://{host}:{port} (Ctrl+C stops it)", flush=True)
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        proxy_headers=False,
        server_header=False,
        ws="none",
        timeout_keep_alive=75,
        timeout_graceful_shutdown=30,
    )
    uvicorn.Server(config).run([listener])
