"""The labelling page, and the routes that it calls."""

import asyncio
import hashlib
import os
from collections.abc import Callable
from importlib import resources
from typing import Annotated, Any, TypeVar

import msgspec
from fastapi import APIRouter, FastAPI, HTTPException, Query, Request, Response

from freshner.data.fair_sample import is_fair
from freshner.data.labels_file import DamagedLabelsError
from freshner.errors import InputError
from freshner.labelling.session import Session
from freshner.web.cards import Answer, Card, NameCard, cards_of, matching
from freshner.web.listening import json_body
from freshner.web.private import Private

Body = TypeVar("Body")

MOST_BYTES = 5_000_000

_FOUND = 30  # Earlier answers that are sent at a time.
_TYPES = {"html": "text/html", "js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}


class _Asking(msgspec.Struct):
    tab: Annotated[str, msgspec.Meta(max_length=100)] = ""
    held: dict[str, bool] = {}  # What the tab shows or has yet to save, and whether each is fair.
    only_fair: bool = False


class _Answering(msgspec.Struct):
    answers: list[Answer] = []
    skips: dict[Annotated[str, msgspec.Meta(max_length=100)], bool] = {}


class _Label(msgspec.Struct):
    label: str


def labelling_app(session: Session, secret: str) -> FastAPI:
    routes = APIRouter(prefix=f"/{secret}")
    files = {
        file.name: file.read_bytes() for file in (resources.files(__package__) / "page").iterdir()
    }

    def post(path: str, kind: type[Body], work: Callable[[Body], object]) -> None:
        async def route(request: Request) -> Response:
            body = msgspec.convert(await json_body(request, MOST_BYTES), kind)
            return _json(await asyncio.to_thread(work, body))

        routes.post(path)(route)

    def sentences(asking: _Asking) -> list[Card]:
        questions = session.sentences(asking.tab, asking.held, asking.only_fair)
        return [Card.of(question, session.plan.tokenizer) for question in questions]

    def names(asking: _Asking) -> list[NameCard]:
        questions = session.names(asking.tab, asking.held)
        return [NameCard.of(question, session.plan.tokenizer) for question in questions]

    def answer(body: _Answering) -> dict[str, Any]:
        conflicts = session.answer([answer.as_change() for answer in body.answers], body.skips)
        return {"conflicts": cards_of(conflicts.items(), session.plan.tokenizer)}

    def add_label(body: _Label) -> list[str]:
        session.add_label(body.label)
        return session.labels

    post("/api/sentences", _Asking, sentences)
    post("/api/names", _Asking, names)
    post("/api/answers", _Answering, answer)
    post("/api/labels", _Label, add_label)
    post("/api/leave", _Asking, lambda asking: session.leave(asking.tab))
    post("/api/model", dict, lambda _: session.save_model())

    @routes.get("/api/status")
    def status() -> Response:
        return _json(_status(session))

    @routes.get("/api/answers")
    def search(q: str = "", label: str = "", offset: Annotated[int, Query(ge=0)] = 0) -> Response:
        found = matching(session.documents, q, label)
        cards = cards_of(found[offset : offset + _FOUND], session.plan.tokenizer)
        return _json({"total": len(found), "cards": cards})

    @routes.get("/")
    @routes.get("/{name}")
    async def page(name: str = "index.html") -> Response:
        if name not in files:
            raise HTTPException(404)
        return Response(files[name], media_type=_TYPES[name.rpartition(".")[2]])

    app = FastAPI(openapi_url=None)
    app.include_router(routes)
    app.add_middleware(Private, secret=secret)
    for error in (InputError, msgspec.ValidationError, OSError):
        app.add_exception_handler(error, _refused)
    return app


def _status(session: Session) -> dict[str, Any]:
    is_learning = session.is_learning  # First, so that what follows is no older than this.
    documents, plan, path = session.documents.values(), session.plan, session.file.path
    return {
        "file": path.name,
        "file_key": hashlib.blake2b(os.fsencode(path), digest_size=8).hexdigest(),
        "labels": session.labels,
        "answers": len(documents),
        "fair": sum(map(is_fair, documents)),
        "start": plan.start,
        "progress": plan.progress,
        "learning": is_learning,
        "rounds": session.rounds,
        "failure": session.failure,
        "saving": session.saving,
    }


def _refused(_: Request, error: Exception) -> Response:
    """A 422 will never succeed. After a 507, the page keeps the answer and tries again."""
    if isinstance(error, OSError):
        return _json({"detail": f"{error.strerror or error}"}, 507)
    return _json({"detail": str(error)}, 507 if isinstance(error, DamagedLabelsError) else 422)


def _json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")
