"""Let in only the user's own browser: not another user, another site, or a rebound host name."""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = "127.0.0.1"

_HOSTS = (LOOPBACK, "localhost")  # On any port, which a tunnel may change.
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Private:
    """Middleware. Every path must begin with the secret."""

    def __init__(self, app: ASGIApp, secret: str) -> None:
        self._app, self._secret = app, secret.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = scope["type"] != "lifespan" and self._refusal(scope)
        app = JSONResponse({"detail": refusal}, 403) if refusal else self._app
        await app(scope, receive, with_headers)

    def _refusal(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        name, _, port = host.partition(":")
        if name not in _HOSTS or (port and not port.isdigit()):
            return f"Only the host names {' and '.join(_HOSTS)} are served."
        is_link = scope.get("method") == "GET" and headers.get("sec-fetch-dest") == "document"
        is_own = is_link or headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        if not is_own or headers.get("origin", f"http://{host}") != f"http://{host}":
            return "Requests from other pages are refused."
        given = scope["path"].removeprefix("/").partition("/")[0]
        if not secrets.compare_digest(given.encode(errors="replace"), self._secret):
            return "Open the whole address that `freshner label` printed. Each run has a new one."
        return None
