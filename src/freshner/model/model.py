"""A trained tagger, with what is known of it."""

import logging
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from freshner.arguments import checked
from freshner.batches import batches
from freshner.data.fixes import Fixes, fixes_in
from freshner.data.sketch import Sketch
from freshner.document import Document, Span, with_names
from freshner.errors import InputError
from freshner.io import Documents, LabelMap, documents_of
from freshner.model.external import is_external, open_external
from freshner.model.folder import ModelFolder, write_folder
from freshner.model.manifest import Manifest
from freshner.model.tagger_files import stored_tagger, tagger_files
from freshner.model.training_folder import Absence
from freshner.model.training_state import TrainingState
from freshner.notebook import Displayed
from freshner.parallel.executor import Executor
from freshner.parallel.forks import delaying_forks
from freshner.parallel.threads import Threads
from freshner.taggers.fixes import FixedTagger
from freshner.taggers.methods import METHODS
from freshner.taggers.protocol import Tagger
from freshner.taggers.remembering import RememberingTagger
from freshner.taggers.renamed import RenamedTagger

logger = logging.getLogger(__name__)


class Model(Displayed):
    """Comes from `freshner.train` or `freshner.load`."""

    def __init__(self, tagger: Tagger, manifest: Manifest, training: TrainingState) -> None:
        self._tagger, self._training = tagger, training
        self.manifest = manifest

    @property
    def labels(self) -> tuple[str, ...]:
        return self._tagger.labels

    def __call__(self, text: str | Document, *, fixes: Fixes | None = None) -> list[Span]:
        """The names in one text. `fixes` are as for `tag`."""
        if not isinstance(text, str | Document):
            raise InputError(f"a model takes one text, not {text!r:.60}. For many, use `pipe`.")
        document = text if isinstance(text, Document) else Document(text)
        return fixed(self, fixes)._names([document])[0]

    def pipe(
        self, documents: Documents, *, fixes: Fixes | None = None, jobs: int | None = None
    ) -> Iterator[Document]:
        """The documents with this model's names, lazily and in order.

        Strings in an iterable are texts. A string by itself is a path.
        """
        yield from tagged(fixed(self, fixes), _texts_or_documents(documents), Threads(jobs))

    def save(self, path: str | os.PathLike[str], *, force: bool = False) -> None:
        """Write the model as a folder, and its training data beside it in `PATH.training`.

        `force` allows it to replace another model.
        """
        if self.manifest.method not in METHODS:
            raise InputError("is another library's model. Save it with that.", self.manifest.name)
        tagger, training = tagger_files(self.manifest.method, self._tagger), self._training.files()
        write_folder(Path(path), self.manifest, tagger, training, self._training.sketch(), force)
        if isinstance(training, Absence) and training.checksum:
            logger.warning("%s: %s The copy has none either.", training.place, training.cause)

    def tag_only(self) -> "Model":
        """The same tagger without its training data. Saving it writes no training folder."""
        manifest = replace(self.manifest, tag_only=True, refresh=None)
        training = TrainingState.left_out(manifest.name, self._training.sketch())
        return Model(self._tagger, manifest, training)

    def tokenized(self, document: Document) -> Document:
        """The document with the tokens and sentences that the tagger sees."""
        return self._tagger.tokenizer.tokenized(document)

    def __repr__(self) -> str:
        return f"<Model {self.manifest.name}: {', '.join(self.labels)}>"

    def _names(self, documents: list[Document]) -> list[list[Span]]:
        with delaying_forks():
            return self._tagger(documents)

    def _tag(self, documents: list[Document]) -> list[Document]:
        found = zip(documents, self._names(documents), strict=True)
        return [with_names(document, spans, self.manifest.name) for document, spans in found]


AnyModel = Model | str | os.PathLike[str]


@checked
def load(path: str | os.PathLike[str]) -> Model:
    """Open a model's folder. It holds only data, and no code is run.

    `spacy:NAME_OR_PATH` and `hf:NAME_OR_PATH` open those libraries' models, which can only tag.
    """
    if is_external(name := os.fspath(path)):
        return Model(*open_external(name))
    folder = ModelFolder(Path(path))
    manifest = folder.manifest()
    if manifest.method not in METHODS:
        raise InputError(
            f"has the method {manifest.method!r}, which this freshner lacks. Upgrade freshner.",
            str(path),
        )
    files = folder.tagger_files()
    try:
        tagger = stored_tagger(files, manifest)
    except (ValueError, OverflowError, RecursionError) as error:
        raise folder.damaged(str(error)) from None
    sketch = Sketch(*folder.header.sketch) if folder.header.sketch else None
    if manifest.tag_only:
        return Model(tagger, manifest, TrainingState.left_out(manifest.name, sketch))
    return Model(tagger, manifest, TrainingState(folder, sketch))


@checked
def info(model: AnyModel) -> Manifest:
    """A model's labels, data, dates, scores and settings. The tagger is checked, not loaded."""
    if isinstance(model, Model) or is_external(os.fspath(model)):
        return opened(model).manifest
    folder = ModelFolder(Path(model))
    folder.tagger_files()
    return folder.manifest()


def opened(model: AnyModel) -> Model:
    return model if isinstance(model, Model) else load(model)


def tagger_of(model: Model) -> Tagger:
    return model._tagger


def training_of(model: Model) -> TrainingState:
    return model._training


def for_tagging(model: Model) -> Model:
    """Without anything of its training data, which need not go to workers or into a pickle."""
    return Model(model._tagger, model.manifest, TrainingState.left_out(model.manifest.name, None))


def tagged(model: Model, documents: Iterable[Document], executor: Executor) -> Iterator[Document]:
    for batch in executor.map(model._tag, batches(documents, model._tagger.batch_characters)):
        yield from batch


def with_fixes(model: Model, fixes: Mapping[str, str]) -> Model:
    """Only to tag with: fixes are not stored."""
    return Model(FixedTagger.of(model._tagger, fixes), model.manifest, model._training)


def fixed(model: Model, fixes: Fixes | None) -> Model:
    """With fixes as a user gives them, if there are any."""
    return model if fixes is None else with_fixes(model, fixes_in(fixes, model.labels, ()))


def remembering(model: Model) -> Model:
    """Only to tag with, likewise. It is for text that each run reads again."""
    tagger = RememberingTagger.of(model._tagger, model.manifest.name)
    return Model(tagger, model.manifest, model._training)


def with_map(model: Model, renames: LabelMap) -> Model:
    """Only to tag with, likewise."""
    tagger = RenamedTagger.of(model._tagger, renames)
    return model if tagger is model._tagger else Model(tagger, model.manifest, model._training)


def _texts_or_documents(documents: Documents) -> Iterable[Document]:
    is_table = hasattr(documents, "iloc") and hasattr(documents, "columns")
    if is_table or isinstance(documents, str | Mapping) or not isinstance(documents, Iterable):
        return documents_of(documents)
    return documents_of(Document(item) if isinstance(item, str) else item for item in documents)
