"""What a model keeps of the data that it was made from. Tagging needs none of it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import msgspec
import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from freshner.compiled import Ids, Ints
from freshner.corpus.characters import code_points, text_of
from freshner.corpus.corpus import Corpus
from freshner.corpus.vocabulary import Vocabulary
from freshner.document import TAGGED_BY, Document
from freshner.drift.mentions import NameCounts
from freshner.drift.reference import Passages
from freshner.errors import InputError
from freshner.formats import documents_of, jsonl
from freshner.lexicon.words import WordCounts
from freshner.taggers.protocol import Stored
from freshner.taggers.seeds import NameLists

_LABELLED = ("labelled.jsonl", "added.jsonl", "dev.jsonl")
_LISTS, _WORDS, _SAMPLE = "lists.json", "words.safetensors", "sample.safetensors"
_NAMES, _PASSAGES = "names.json", "reference.safetensors"
SOURCE_FILES = (*_LABELLED, _LISTS, _WORDS, _SAMPLE, _NAMES, _PASSAGES)


@dataclass(frozen=True, eq=False)
class Lessons:
    """What the user taught a model. `refresh` teaches it again."""

    labelled: Sequence[Document]
    added: Sequence[Document]  # Never held out: a refresh's, and other taggers' labels.
    dev: Sequence[Document]  # Empty unless the user gave one.
    lists: NameLists

    @classmethod
    def of(cls, files: Mapping[str, bytes]) -> "Lessons":
        with _sound():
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


class KnownNames(msgspec.Struct, frozen=True):
    taught: NameCounts  # In the labelled text and the lists.
    found: NameCounts  # By the tagger, in the unlabeled text.
    usual_new_rate: float | None  # The share of new names to expect in more of the same text.

    def __contains__(self, name: object) -> bool:
        return name in self.taught or name in self.found


@dataclass(frozen=True, eq=False)
class Reference:
    """The text that a model was made for, as `check` compares later text with it."""

    passages: Passages
    names: KnownNames

    @classmethod
    def of(cls, files: Mapping[str, bytes]) -> "Reference":
        with _sound():
            stored = _arrays(files[_PASSAGES])
            words, types, bounds = _runs(stored)
            lots = stored.array("lots", np.float64, len(bounds) - 1)
            names = msgspec.json.decode(files[_NAMES], type=KnownNames)
            return cls(Passages(words, types, bounds, lots), names)

    def files(self) -> dict[str, bytes]:
        bags = self.passages.as_bags()
        passages = _saved(bags.vocabulary, types=bags.types, bounds=bags.bounds, lots=bags.lots)
        return {_PASSAGES: passages, _NAMES: msgspec.json.encode(self.names)}


def source_files(
    lessons: Lessons, words: WordCounts, sample: Corpus, reference: Reference
) -> dict[str, bytes]:
    """`words` and `sample` are the trainer's."""
    return {
        **lessons.files(),
        **reference.files(),
        _WORDS: _saved(words.vocabulary, counts=words.counts),
        _SAMPLE: _saved(sample.vocabulary, types=sample.types, bounds=sample.sentences),
    }


def stored_sample(files: Mapping[str, bytes]) -> Corpus:
    with _sound():
        return Corpus.textless(*_runs(_arrays(files[_SAMPLE])))


def stored_words(files: Mapping[str, bytes]) -> WordCounts:
    with _sound():
        stored = _arrays(files[_WORDS])
        words = _words(stored)
        return WordCounts(words, stored.array("counts", np.int64, len(words)))


def _bare(document: Document) -> Document:
    """Without the user's other keys, which a model has no use for."""
    return replace(document, meta={k: v for k, v in document.meta.items() if k == TAGGED_BY})


@contextmanager
def _sound() -> Iterator[None]:
    try:
        yield
    except (ValueError, KeyError, RecursionError, safetensors.SafetensorError) as error:
        raise InputError(
            f"the model's training data is damaged: {error}. Copy it again, or train it anew."
        ) from None


def _saved(words: Vocabulary, **arrays: NDArray[Any]) -> bytes:
    utf8 = np.frombuffer(text_of(words.codes).encode(errors="surrogatepass"), np.uint8)
    return safetensors.numpy.save(arrays | {"words": utf8})


def _arrays(file: bytes) -> Stored:
    return Stored(b"", safetensors.numpy.load(file))


def _words(stored: Stored) -> Vocabulary:
    utf8 = stored.array("words", np.uint8, None).tobytes()
    return Vocabulary(code_points(utf8.decode(errors="surrogatepass")))


def _runs(stored: Stored) -> tuple[Vocabulary, Ids, Ints]:
    """Runs of words, such as sentences: their types end to end, and the bounds between them."""
    words = _words(stored)
    types, bounds = stored.array("types", np.int32, None), stored.array("bounds", np.int64, None)
    if np.any((types < 0) | (types >= len(words))):
        raise ValueError("a passage has an unknown word")
    if not len(bounds) or bounds[0] != 0 or bounds[-1] != len(types) or any(np.diff(bounds) < 1):
        raise ValueError("the passages are out of order")
    return words, types, bounds
