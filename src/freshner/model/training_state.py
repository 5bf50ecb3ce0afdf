"""What a model keeps of the data that it was made from. Tagging needs none of it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, chain

import msgspec

from freshner.data.leaks import untaught
from freshner.data.name_lists import NameLists
from freshner.data.partial import LabelRates, overruled
from freshner.data.review import label_counts
from freshner.data.sketch import Sketch
from freshner.data.splits import identity
from freshner.document import TAGGED_BY, Document
from freshner.errors import InputError
from freshner.io import documents_of
from freshner.io.formats import jsonl
from freshner.model.folder import ModelFolder
from freshner.model.reference import Reference
from freshner.model.training_folder import Absence
from freshner.stored import sound
from freshner.taggers.protocol import MethodState
from freshner.text.typography import name_key

MOST_ANSWERS = 6_000_000  # Characters: about a million words. Beyond that, the oldest go.

_LABELLED = ("labelled", "added", "dev")
_OPTIONAL = ("answers", "heard", "held_out", "predicted")
_LISTS = "lists.json"


@dataclass(frozen=True, eq=False)
class LabelledData:
    """What the user taught a model. `refresh` teaches it again."""

    labelled: Sequence[Document]
    added: Sequence[Document]  # Never held out: a refresh's, and other taggers' labels.
    dev: Sequence[Document]  # Empty unless the user gave one.
    lists: NameLists
    answers: Sequence[Document] = ()  # A teacher's, in the user's labels, to learn from.
    heard: Sequence[Document] = ()  # A teacher's, in its own labels, so that none is asked again.
    held_out: Sequence[Document] = ()  # Some of the text that the model was measured on,
    predicted: Sequence[Document] = ()  # and the names that it found there before it was refitted.

    @classmethod
    def of(cls, files: Mapping[str, bytes]) -> "LabelledData":
        with sound():
            decode = msgspec.json.Decoder(dict).decode_lines
            parts = {
                part: list(documents_of(decode(files[f"{part}.jsonl"])))
                for part in (*_LABELLED, *_OPTIONAL)
                if part in _LABELLED or f"{part}.jsonl" in files
            }
            return cls(lists=msgspec.json.decode(files[_LISTS], type=NameLists), **parts)

    @property
    def documents(self) -> list[Document]:
        return [*self.labelled, *self.added]

    @property
    def taught(self) -> list[Document]:
        return [*self.documents, *self.answers]

    def with_added(self, documents: Sequence[Document]) -> "LabelledData":
        """New labels for a text that it holds take the place of the old ones with those labels."""
        rates, labels = LabelRates([self.taught, documents]), label_counts(self.taught)
        lacking = rates.lacking(self.taught, "The model's own labelled text")
        new: dict[bytes, dict[object, Document]] = {}
        for document in documents:
            new.setdefault(identity(document), {})[document.labelled_for] = document
        unplaced = dict(new)

        def corrected(old: Sequence[Document]) -> Iterator[Document]:
            for document in rates.marked(old, lacking):
                text = identity(document)
                yield from overruled(document, new.get(text, {}).values(), labels)
                yield from unplaced.pop(text, {}).values()

        labelled, added = list(corrected(self.labelled)), list(corrected(self.added))
        added += [document for versions in unplaced.values() for document in versions.values()]
        dev = rates.marked(self.dev, lacking - label_counts(self.dev).keys())
        answers = rates.marked(
            untaught(self.answers, documents), label_counts(documents).keys() - labels
        )
        return replace(self, labelled=labelled, added=added, dev=dev, answers=answers)

    def with_answers(self, answers: Sequence[Document]) -> "LabelledData":
        return replace(self, answers=_latest(self.answers, answers))

    def with_heard(self, heard: Sequence[Document]) -> "LabelledData":
        """What the model has learned from will not be asked about again in any case."""
        learned = {answer.text for answer in self.answers}
        return replace(self, heard=_latest([d for d in heard if d.text not in learned], ()))

    def files(self) -> dict[str, bytes]:
        return {
            f"{part}.jsonl": b"".join(jsonl.write(map(_bare, getattr(self, part))))
            for part in (*_LABELLED, *_OPTIONAL)
            if part in _LABELLED or getattr(self, part)
        } | {_LISTS: msgspec.json.encode(self.lists)}


class TrainingState:
    """Each part is read when it is asked for, so that tagging opens none of them.

    Where the data is absent the parts are empty, and a job that cannot do so calls `require`.
    """

    def __init__(
        self, source: Mapping[str, bytes] | ModelFolder | Absence, sketch: Sketch | None = None
    ) -> None:
        self._source, self._sketch = source, sketch

    @classmethod
    def of(
        cls, labelled: LabelledData, reference: Reference, state: MethodState
    ) -> "TrainingState":
        files = {**labelled.files(), **reference.files(), **state}
        return cls(files, Sketch.of(labelled.documents))

    @classmethod
    def left_out(cls, model: str, sketch: Sketch | None) -> "TrainingState":
        cause = "was saved with `tag_only=True`, so it lacks the training data that this needs."
        return cls(Absence(model, cause, "Give the full model."), sketch)

    def labelled(self) -> LabelledData:
        files = self._present()
        return LabelledData.of(files) if files else LabelledData([], [], [], {})

    def names(self) -> set[str]:
        """The keys of those that the model was taught."""
        data = self.labelled()
        labelled = (span.text for document in data.taught for span in document.spans or ())
        return set(map(name_key, chain(labelled, *data.lists.values())))

    def sketch(self) -> Sketch:
        """It is stored with the model, and so outlasts the rest. Format 1 has none."""
        return self._sketch or Sketch.of(self.labelled().documents)

    def reference(self) -> Reference | None:
        files = self._present()
        return Reference.of(files) if files else None

    def method_state(self) -> MethodState:
        return self._present()

    def require(self) -> None:
        if isinstance(absence := self.files(), Absence):
            raise InputError(f"{absence.cause} {absence.way_out}", absence.place)

    def files(self) -> Mapping[str, bytes] | Absence:
        source = self._source
        return source.training_files() if isinstance(source, ModelFolder) else source

    def _present(self) -> Mapping[str, bytes]:
        files = self.files()
        return {} if isinstance(files, Absence) else files


def _latest(old: Sequence[Document], new: Sequence[Document]) -> list[Document]:
    """All the new, which the user has just paid for, and the latest of the old that fit."""
    room = MOST_ANSWERS - sum(len(document.text) for document in new)
    sizes = accumulate(len(document.text) for document in reversed(old))
    return [*old[len(old) - sum(size <= room for size in sizes) :], *new]


def _bare(document: Document) -> Document:
    """Without the user's other keys, which a model has no use for."""
    return replace(document, meta={k: v for k, v in document.meta.items() if k == TAGGED_BY})
