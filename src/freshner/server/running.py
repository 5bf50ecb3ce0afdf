"""What the servers share: taking a port, reading a request's body, and stopping when told to."""

import signal
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn
from fastapi import FastAPI, HTTPException, Request

from freshner.errors import InputError

LOOPBACK = "127.0.0.1"

_SECONDS_TO_FINISH = 20  # For the requests under way. An orchestrator usually kills after 30.


def listening(host: str, port: int) -> socket.socket:
    """Port 0 takes any that is free. Clients can connect from now on, and wait until `run`."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError, TypeError) as error:
        raise InputError(
            f"cannot listen on {host}, port {port}: {getattr(error, 'strerror', None) or error}. "
            "Give another `port=`, or `port=0` for any that is free."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # Else each answer waits 40 ms.
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def run(app: FastAPI, listener: socket.socket) -> None:
    """Returns after SIGTERM or Ctrl-C, once the requests under way are answered."""
    config = uvicorn.Config(
        app,
        log_config=None,
        log_level="error",
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    server = uvicorn.Server(config)
    with listener, _stopping(server):
        server.run([listener])


async def body_of(request: Request, most_bytes: int) -> bytes:
    """A body that is too large is refused before it has been read."""
    too_large = HTTPException(413, f"the request is over {most_bytes:,} bytes. Send it in parts.")
    if int(request.headers.get("content-length", 0)) > most_bytes:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most_bytes:
            raise too_large
    return bytes(body)


@contextmanager
def _stopping(server: uvicorn.Server) -> Iterator[None]:
    """Uvicorn passes a signal on when it is done. For a server, that is no failure."""

    def stop(*_: object) -> None:
        server.should_exit = True

    is_main = threading.current_thread() is threading.main_thread()
    numbers = (signal.SIGINT, signal.SIGTERM) if is_main else ()
    handlers = {number: signal.signal(number, stop) for number in numbers}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
