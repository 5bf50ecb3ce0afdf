"""What a model keeps of the data that it was made from. Tagging needs none of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import msgspec
import numpy as np

from freshner.data.name_lists import NameLists
from freshner.document import TAGGED_BY, Document
from freshner.io import documents_of
from freshner.io.formats import jsonl
from freshner.lexicon.words import WordCounts
from freshner.model.reference import Reference
from freshner.stored import arrays_in, sound
from freshner.text.corpus import Corpus
from freshner.text.storage import runs_in, saved, words_in

_LABELLED = ("labelled.jsonl", "added.jsonl", "dev.jsonl")
_LISTS, _WORDS, _SAMPLE = "lists.json", "words.safetensors", "sample.safetensors"


@dataclass(frozen=True, eq=False)
class LabelledData:
    """What the user taught a model. `refresh` teaches it again."""

    labelled: Sequence[Document]
    added: Sequence[Document]  # Never held out: a refresh's, and other taggers' labels.
    dev: Sequence[Document]  # Empty unless the user gave one.
    lists: NameLists

    @classmethod
    def of(cls, files: Mapping[str, bytes]) -> "LabelledData":
        with sound():
            records = (msgspec.json.Decoder(dict).decode_lines(files[name]) for name in _LABELLED)
            labelled, added, dev = (list(documents_of(own)) for own in records)
            return cls(labelled, added, dev, msgspec.json.decode(files[_LISTS], type=NameLists))

    @property
    def documents(self) -> list[Document]:
        return [*self.labelled, *self.added]

    def files(self) -> dict[str, bytes]:
        records = (
            b"".join(jsonl.write(map(_bare, documents)))
            for documents in (self.labelled, self.added, self.dev)
        )
        return dict(zip(_LABELLED, records, strict=True)) | {
            _LISTS: msgspec.json.encode(self.lists)
        }


def source_files(
    lessons: LabelledData, words: WordCounts, sample: Corpus, reference: Reference
) -> dict[str, bytes]:
    """`words` and `sample` are the trainer's."""
    return {
        **lessons.files(),
        **reference.files(),
        _WORDS: saved(words.vocabulary, counts=words.counts),
        _SAMPLE: saved(sample.vocabulary, types=sample.types, bounds=sample.sentences),
    }


def stored_sample(files: Mapping[str, bytes]) -> Corpus:
    with sound():
        return Corpus.textless(*runs_in(arrays_in(files[_SAMPLE])))


def stored_words(files: Mapping[str, bytes]) -> WordCounts:
    with sound():
        stored = arrays_in(files[_WORDS])
        words = words_in(stored)
        return WordCounts(words, stored.array("counts", np.int64, len(words)))


def _bare(document: Document) -> Document:
    """Without the user's other keys, which a model has no use for."""
    return replace(document, meta={k: v for k, v in document.meta.items() if k == TAGGED_BY})
