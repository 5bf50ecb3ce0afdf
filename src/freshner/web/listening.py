"""What every server of ours does: it listens, reads bodies of a bounded size, and stops cleanly."""

import socket
from collections.abc import Callable
from typing import Any

import msgspec
import uvicorn
from fastapi import FastAPI, HTTPException, Request
from starlette.requests import ClientDisconnect

from freshner.errors import InputError

_SECONDS_TO_FINISH = 20  # For the requests in hand, after a signal to stop.


def listening(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise InputError(
            f"cannot be listened on: {cause.partition(' (while')[0]}. Give another `port=`, or 0 "
            "for any free one.",
            f"{host}:{port}",
        ) from None
    # Else the body of each answer on a kept connection waits 40 ms for its head to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(app: FastAPI, listener: socket.socket, ready: Callable[[str], None]) -> None:
    """Until a signal stops it. `ready` gets the URL, at which requests already wait their turn."""
    host, port, *_ = listener.getsockname()
    config = uvicorn.Config(
        app,
        log_config=None,
        proxy_headers=False,
        server_header=False,
        access_log=False,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    ready(f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")
    uvicorn.Server(config).run([listener])


async def json_body(request: Request, most_bytes: int) -> Any:
    too_large = HTTPException(
        413, f"The request is past the limit of {most_bytes:,} bytes. Send it in parts."
    )
    if int(request.headers.get("content-length", 0)) > most_bytes:
        raise too_large
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > most_bytes:
                raise too_large
    except ClientDisconnect:
        raise HTTPException(400, "The request was cut off.") from None
    try:
        return msgspec.json.decode(body.removeprefix(b"\xef\xbb\xbf"))
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise HTTPException(400, f"The body must be JSON in UTF-8. {error}") from None
