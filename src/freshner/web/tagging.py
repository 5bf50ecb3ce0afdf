"""The routes of `serve`."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import FastAPI, HTTPException, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from freshner.document import Document
from freshner.errors import InputError
from freshner.io import documents_of
from freshner.io.formats import jsonl
from freshner.model.model import tagger_of
from freshner.version import __version__
from freshner.web.batching import Batcher
from freshner.web.listening import json_body
from freshner.web.metrics import Metrics
from freshner.web.watched import Watched

MOST_BYTES = 10_000_000  # Of a request: about a second of work.
MOST_RECORDS = 10_000

_ROUTES = "POST /tag, GET /health, GET /metrics and GET /openapi.json"
_RECORD = {"type": "object", "required": ["text"], "properties": {"text": {"type": "string"}}}
_RECORDS = {
    "application/json": {"schema": {"oneOf": [_RECORD, {"type": "array", "items": _RECORD}]}}
}


def tagging_app(watched: Watched) -> FastAPI:
    metrics = Metrics()

    def tagged(documents: list[Document]) -> list[Document]:
        found = list(watched.model.pipe(documents, jobs=1)) if documents else []
        metrics.add(found)
        return found

    batcher = Batcher(tagged, lambda: tagger_of(watched.model).batch_characters is None)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        worker = asyncio.create_task(batcher.run())
        with watched.watching():
            yield
        worker.cancel()

    # FastAPI's own pages would fetch scripts from another host.
    app = FastAPI(
        title="freshner", version=__version__, lifespan=lifespan, docs_url=None, redoc_url=None
    )

    @app.post("/tag", openapi_extra={"requestBody": {"required": True, "content": _RECORDS}})
    async def tag(request: Request) -> Response:
        """A record, or an array of them. The answer is the same, with `spans`."""
        metrics.requests.inc()
        with metrics.latency.time(), metrics.errors.count_exceptions():
            body = await json_body(request, MOST_BYTES)
            try:
                lines = list(jsonl.write(await batcher(_documents_in(body))))
            except InputError as error:
                raise HTTPException(422, str(error)) from None
            content = b"[%b]" % b",".join(lines) if isinstance(body, list) else lines[0]
            return Response(content, media_type="application/json")

    @app.get("/health")
    async def health() -> dict[str, str]:
        return {"status": "ok", "model": watched.model.manifest.name}

    @app.get("/metrics", response_class=Response)
    async def prometheus() -> Response:
        return Response(metrics.text(), media_type=CONTENT_TYPE_LATEST)

    @app.exception_handler(404)
    @app.exception_handler(405)
    async def astray(_: Request, error: HTTPException) -> Response:
        """Whoever opens the printed URL in a browser arrives here."""
        detail = f"{error.detail}. The routes are {_ROUTES}."
        return JSONResponse({"detail": detail}, error.status_code, error.headers)

    def shortcut(inner: ASGIApp) -> ASGIApp:
        """FastAPI's layers take as long as it takes to tag an article, so /tag goes round them."""

        async def route(scope: Scope, receive: Receive, send: Send) -> None:
            if (scope.get("method"), scope.get("path")) != ("POST", "/tag"):
                return await inner(scope, receive, send)
            try:
                response = await tag(Request(scope, receive))
            except HTTPException as error:
                response = JSONResponse({"detail": error.detail}, error.status_code)
            return await response(scope, receive, send)

        return route

    app.add_middleware(shortcut)
    return app


def _documents_in(body: Any) -> list[Document]:
    """Only objects are let through, since the library takes a string for a path."""
    records = body if isinstance(body, list) else [body]
    if len(records) > MOST_RECORDS:
        raise HTTPException(413, f"A request takes {MOST_RECORDS:,} records. Send them in parts.")
    if not all(isinstance(r, dict) and isinstance(r.get("text"), str) for r in records):
        raise InputError('Send a record such as {"text": "Ana Lima left."}, or an array of them.')
    if all(r.keys() <= {"text", "id"} and type(r.get("id", 0)) in (str, int) for r in records):
        return [Document(record["text"], id=record.get("id")) for record in records]  # No reader.
    documents = list(documents_of(records))
    if len(documents) != len(records):
        raise InputError("Each record must hold one text.")
    return documents
