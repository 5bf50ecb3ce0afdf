"""The routes of `serve`."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from itertools import chain, islice
from typing import Any

from fastapi import FastAPI, HTTPException, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST

from freshner.document import Document
from freshner.errors import InputError
from freshner.io import documents_of
from freshner.io.formats import jsonl
from freshner.version import __version__
from freshner.web.listening import json_body
from freshner.web.metrics import Metrics
from freshner.web.watched import Watched

MOST_BYTES = 10_000_000  # Of a request: about a second of work.
MOST_RECORDS = 10_000

_RECORD = {"type": "object", "required": ["text"], "properties": {"text": {"type": "string"}}}
_RECORDS = {
    "application/json": {"schema": {"oneOf": [_RECORD, {"type": "array", "items": _RECORD}]}}
}

_Waiting = tuple[Sequence[Document], "asyncio.Future[list[Document]]"]


def tagging_app(watched: Watched) -> FastAPI:
    metrics, queue = Metrics(), asyncio.Queue[_Waiting]()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        worker = asyncio.create_task(_tag_in_batches(queue, watched, metrics))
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
                queue.put_nowait((_documents_in(body), answer := asyncio.Future[list[Document]]()))
                lines = list(jsonl.write(await answer))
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

    return app


def _documents_in(body: Any) -> list[Document]:
    """Only objects are let through, since the library takes a string for a path."""
    records = body if isinstance(body, list) else [body]
    if len(records) > MOST_RECORDS:
        raise HTTPException(413, f"A request takes {MOST_RECORDS:,} records. Send them in parts.")
    if not all(isinstance(r, dict) and isinstance(r.get("text"), str) for r in records):
        raise InputError('Send a record such as {"text": "Ana Lima left."}, or an array of them.')
    documents = list(documents_of(records)) if records else []
    if len(documents) != len(records):
        raise InputError("Each record must hold one text.")
    return documents


async def _tag_in_batches(
    queue: "asyncio.Queue[_Waiting]", watched: Watched, metrics: Metrics
) -> None:
    """A call has a fixed cost, so all the requests that came in meanwhile share one."""

    def tagged(documents: list[Document]) -> list[Document]:
        found = list(watched.model.pipe(documents, jobs=1)) if documents else []
        metrics.add(found)
        return found

    async def answer(waiting: Sequence[_Waiting]) -> None:
        try:
            found = iter(await asyncio.to_thread(tagged, list(chain(*(d for d, _ in waiting)))))
        except Exception as error:  # It is raised in the request that caused it, and in no other.
            if len(waiting) > 1:
                for one in waiting:
                    await answer([one])
            elif not waiting[0][1].done():
                waiting[0][1].set_exception(error)
            return
        for documents, future in waiting:
            own = list(islice(found, len(documents)))
            if not future.done():
                future.set_result(own)

    while True:
        await answer([await queue.get(), *(queue.get_nowait() for _ in range(queue.qsize()))])
