"""`nlp.add_pipe("freshner", config={"model": PATH})`.

spaCy imports this through an entry point whenever it makes any pipeline, so Numba must wait until a
model is used.
"""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Self

import msgspec
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import filter_spans, split_requirement

import freshner
from freshner.extras import installed_from

if TYPE_CHECKING:
    from freshner.model.model import Model

_SCORE = "freshner_score"


@Language.factory(
    "freshner",
    assigns=["doc.ents", "token.ent_iob", "token.ent_type"],
    default_config={"overwrite_ents": False},
)
def make_component(nlp: Language, name: str, model: str, overwrite_ents: bool) -> "Component":
    _require_freshner(nlp.meta.setdefault("requirements", []))
    return Component(model, overwrite_ents)


def _require_freshner(requirements: list[str]) -> None:
    """For `spacy package`. By name alone, pip would look on PyPI, where anyone can take it."""
    if all(split_requirement(each)[0] != "freshner" for each in requirements) and (
        url := installed_from()
    ):
        requirements.append(f"freshner @ {url}")


class Component:
    """Adds a model's names to `doc.ents`, each with its score in `span._.freshner_score`."""

    def __init__(self, path: str, overwrite_ents: bool) -> None:
        self._path, self._overwrite = path, overwrite_ents
        self._model: Model | None = None

    def _opened(self) -> "Model":
        """Opened on first use: a saved pipeline brings its own copy, and the path may be gone."""
        if self._model is None:
            self._model = freshner.load(self._path).tag_only()  # Pickles get shared too.
        return self._model

    @property
    def labels(self) -> tuple[str, ...]:
        with suppress(freshner.InputError):  # spaCy asks before it has loaded the saved copy.
            return self._opened().labels
        return ()

    def __call__(self, doc: Doc) -> Doc:
        return self._annotated(doc, self._opened()(doc.text))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 1000) -> Iterator[Doc]:
        stream = iter(docs)
        while batch := list(islice(stream, batch_size)):
            tagged = self._opened().pipe([doc.text for doc in batch], jobs=1)
            for doc, document in zip(batch, tagged, strict=True):
                yield self._annotated(doc, document.spans or ())

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Pipelines get shared, so the model's training data stays behind."""
        self._opened().save(path, force=True)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        self._model = freshner.load(path).tag_only()
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            self.to_disk(folder)
            return msgspec.msgpack.encode({f.name: f.read_bytes() for f in Path(folder).iterdir()})

    def from_bytes(self, content: bytes, *, exclude: Iterable[str] = ()) -> Self:
        with tempfile.TemporaryDirectory() as folder:
            for name, file_bytes in msgspec.msgpack.decode(content, type=dict[str, bytes]).items():
                Path(folder, Path(name).name).write_bytes(file_bytes)
            return self.from_disk(folder)

    def _annotated(self, doc: Doc, names: Iterable[freshner.Span]) -> Doc:
        """A name is widened to spaCy's tokens. Of two that then overlap, the longer stays."""
        scores = {
            span: name.score
            for name in names
            if (span := doc.char_span(name.start, name.end, name.label, alignment_mode="expand"))
        }
        earlier, found = list(doc.ents), filter_spans(scores)
        first, second = (found, earlier) if self._overwrite else (earlier, found)
        taken = {token.i for span in first for token in span}
        second = [span for span in second if taken.isdisjoint(range(span.start, span.end))]
        doc.set_ents([*first, *second])
        for span in first if self._overwrite else second:
            span._.set(_SCORE, scores[span])
        return doc


Span.set_extension(_SCORE, default=None, force=True)
