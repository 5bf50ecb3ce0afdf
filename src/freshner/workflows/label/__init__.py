"""A page in which a person labels, while a tagger learns from the answers."""

import os
import secrets
import socket
import threading
import webbrowser
from collections.abc import Callable, Collection, Mapping
from contextlib import closing

from msgspec import structs

from freshner import progress
from freshner.arguments import checked
from freshner.data.labels_file import LabelsFile
from freshner.errors import InputError
from freshner.extras import optional
from freshner.io import Documents, documents_of
from freshner.io.formats import jsonl
from freshner.io.protection import protect, require_outside
from freshner.io.writing.guard import Guard
from freshner.io.writing.transaction import output_path, require_replaceable
from freshner.labelling.bookmark import bookmark_of, update_bookmark
from freshner.labelling.labels import extended
from freshner.labelling.learner import Learner, Start
from freshner.labelling.sample import sample_of
from freshner.labelling.session import Session
from freshner.model.model import AnyModel
from freshner.parallel.background import Background
from freshner.workflows.label.saving import save_model


@checked
def label(
    documents: Documents,
    output: str | os.PathLike[str],
    *,
    model: AnyModel | None = None,
    labels: Collection[str] | None = None,
    teacher: AnyModel | None = None,
    port: int = 0,
    browser: bool = True,
    map: Mapping[str, str] | None = None,
    seed: int = 0,
    ready: Callable[[str], None] = print,
) -> None:
    """Serve the labelling page until a signal stops it. `ready` is called with its URL.

    Answers go to `output` as they are given, and it goes on from those that are there. It starts
    from `model`, from `teacher`, or from nothing but `labels`. `map` renames the teacher's labels.
    """
    for module in ("fastapi", "uvicorn"):
        optional(module, "web", "the labelling page")
    file = _labels_file(documents, output)
    given = [part.strip() for part in labels.split(",")] if isinstance(labels, str) else labels
    listed = extended([], filter(None, given or ()))
    if model is None and teacher is None and not listed and not file.entries():
        raise InputError(
            "there is nothing to start from. Give `model=`, `teacher=` or `labels=['PER', 'LOC']`."
        )
    with closing(Background(Learner)) as learner, _listening(file, port) as listener:
        from freshner.web.labelling import labelling_app
        from freshner.web.listening import run

        text = sample_of(documents_of(documents), seed)
        start = Start(text, model, teacher, listed, map, seed, file.beside("curve"))
        with progress.step("Choosing the first sentences"):
            session = Session(file, learner, start, save_model)
        secret = secrets.token_urlsafe(24)

        def announce(origin: str) -> None:
            ready(url := f"{origin}/{secret}/")
            if browser:
                threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

        with session.learning():
            run(labelling_app(session, secret), listener, announce)


def _labels_file(documents: Documents, output: str | os.PathLike[str]) -> LabelsFile:
    path = output_path(output)
    require_replaceable([output], Guard(force=True))
    if path.suffix.lower() not in jsonl.SUFFIXES or (path.exists() and not path.is_file()):
        raise InputError("must be a file of JSON Lines, such as labels.jsonl.", str(output))
    protect(documents, [output])
    require_outside(documents, output)
    file = LabelsFile(path)
    file.entries()
    return file


def _listening(file: LabelsFile, port: int) -> socket.socket:
    """Any free port will do for 0, but the last one is best."""
    from freshner.web.listening import listening
    from freshner.web.private import LOOPBACK

    try:
        listener = listening(LOOPBACK, port or bookmark_of(file).port)
    except InputError:
        listener = listening(LOOPBACK, port)
    try:
        update_bookmark(file, lambda old: structs.replace(old, port=listener.getsockname()[1]))
    except OSError as error:
        listener.close()
        raise InputError(f"cannot be written: {error.strerror or error}.", str(file.path)) from None
    return listener
