"""Find the names in a stream of documents."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from freshner import progress
from freshner.arguments import checked
from freshner.data.fixes import Fixes, fixes_in
from freshner.document import Document
from freshner.errors import InputError
from freshner.io import Documents, LabelMap, Source, documents_of, write
from freshner.io.bursts import bursts
from freshner.io.protection import file_names, protect, require_outside
from freshner.io.reading.files import AnyPath
from freshner.io.writing.transaction import is_folder, output_path
from freshner.model.model import (
    AnyModel,
    Model,
    for_tagging,
    opened,
    tagged,
    tagger_of,
    with_fixes,
    with_map,
)
from freshner.parallel.executor import executor_for
from freshner.results import frame
from freshner.version import __version__
from freshner.workflows.tag.folder import write_each

if TYPE_CHECKING:
    import pandas

_REPORTED_CHARACTERS = 100_000  # Telling the progress bar of each short document would slow them.
_COLUMNS = ("document", "id", "date", "start", "end", "label", "text", "score")


class Tagged(Iterator[Document]):
    """Documents with a model's names, made as they are asked for.

    It is iterated once. `to_frame` and `write` always take all the documents, from the first.
    """

    def __init__(
        self,
        model: Model,
        documents: Documents,
        fixes: Fixes | None,
        jobs: int | None,
        cluster: str | None,
    ) -> None:
        self._given, self._source = documents, documents_of(documents)
        self._model = for_tagging(model)
        self._executor = executor_for(jobs, cluster)
        self._fixes = None
        self._fixes_file = fixes if isinstance(fixes, str | os.PathLike) else ()
        if fixes is not None:
            self._fixes = fixes_in(fixes, self._model.labels, self._source)
            self._model = with_fixes(self._model, self._fixes)
        self.labels = self._model.labels
        self._is_begun = False
        self._stream: Iterator[Document] | None = None

    def __next__(self) -> Document:
        self._stream = self._stream or self._all()
        return next(self._stream)

    def to_frame(self) -> "pandas.DataFrame":
        """A row per name. `document` counts from 0, so it is the position of an input's row."""
        rows = []
        for number, document in enumerate(self._all()):
            where = (number, document.id, document.date and str(document.date))
            for span in document.spans or ():
                row = (*where, span.start, span.end, span.label, span.text, span.score)
                rows.append(dict(zip(_COLUMNS, row, strict=True)))
        return frame(rows).reindex(columns=_COLUMNS)

    def write(
        self, output: str | os.PathLike[str] | None, *, to: str | None = None, force: bool = False
    ) -> int:
        """Like `convert`, with the model's tokens. `DIR/` gets a file per input file.

        Files that an earlier run finished there are kept, and their documents count as written.
        """
        if output is not None and is_folder(output):
            return self._write_each(output_path(output), to, force)
        self._protect([output])
        require_outside(self._given, output)
        return write(self._all(), output, to, tokenize=self._model.tokenized, force=force)

    def _all(self) -> Iterator[Document]:
        if self._is_begun and isinstance(self._source, Iterator):
            raise InputError(
                "the documents came from an iterator, which has been used. "
                "Give `tag` a list or a path, or keep `list(tag(...))`."
            )
        self._is_begun = True
        return self._tag(self._source)

    def _write_each(self, folder: Path, to: str | None, force: bool) -> int:
        if not isinstance(self._source, Source):
            raise InputError("is a folder, and the input is not files. Name a file.", str(folder))
        self._source.stream()
        parts = file_names(self._source, to)
        self._protect([folder / name for name in parts])
        require_outside(self._given, folder)
        name = self._model.manifest.name
        recipe = __version__, name, tagger_of(self._model).stamp(), self._fixes
        return write_each(
            self._model, self._source, parts, folder, to, recipe, self._tag, self._executor, force
        )

    def _protect(self, outputs: Sequence[AnyPath | None]) -> None:
        protect(self._given, outputs)
        protect(self._fixes_file, outputs)

    def _tag(self, documents: Iterable[Document]) -> Iterator[Document]:
        done = 0
        parts = (tagged(self._model, part, self._executor) for part in bursts(documents))
        with progress.step("Tagging", unit="characters") as advance:
            for document in chain.from_iterable(parts):
                yield document
                done += len(document.text)
                if done >= _REPORTED_CHARACTERS:
                    advance(done)
                    done = 0
            advance(done)


@checked
def tag(
    model: AnyModel,
    documents: Documents,
    *,
    fixes: Fixes | None = None,
    map: Mapping[str, str] | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
) -> Tagged:
    """The documents with the model's names, lazily and in order. Strings are paths.

    `fixes` maps names to the label that they always get, or to `O` if they are never names. It may
    be the path of a CSV file of `name,label`. `cluster` is the address of a Dask scheduler.
    """
    return Tagged(with_map(opened(model), LabelMap.of(map)), documents, fixes, jobs, cluster)
