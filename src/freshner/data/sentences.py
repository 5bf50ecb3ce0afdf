"""The sentences of a batch as arrays, and one of them as a document of its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from freshner.document import Document
from freshner.drift.repeats import sentence_keys, wording
from freshner.kernels.compiled import Doubles, Keys, Mask
from freshner.text.corpus import Corpus, owners

_LARGEST_FIELD = 500  # Characters. A title or a URL is shorter, and a page's HTML is longer.


@dataclass(frozen=True, eq=False)
class Sentence:
    document: Document  # It does not keep the text that it was cut from alive.
    words: frozenset[int]  # Their keys, in lower case and without numbers.


@dataclass(frozen=True, eq=False)
class Sentences:
    documents: Sequence[Document]
    corpus: Corpus
    words: Keys  # (tokens,) In lower case. 0 for a number or a mark.
    fingerprints: Keys  # (sentences,) The same for two that differ only in those, or in case.
    errors: Doubles  # (tokens,) How many a tagger is expected to make.

    @classmethod
    def of(
        cls, documents: Sequence[Document], corpus: Corpus, errors: Doubles | None = None
    ) -> "Sentences":
        errors = np.zeros(len(corpus)) if errors is None else errors
        return cls(documents, corpus, wording(corpus), sentence_keys(corpus), errors)

    @property
    def have_words(self) -> Mask:
        some: Mask = self.fingerprints != 0
        return some

    @cached_property
    def _fields(self) -> list[dict[str, Any]]:
        """What the sentences of each document take over from it."""
        return [
            {
                key: value
                for key, value in document.meta.items()
                if key != "excerpt_of" and len(str(value)) <= _LARGEST_FIELD
            }
            for document in self.documents
        ]

    def cut(self, sentence: int) -> Sentence:
        corpus = self.corpus
        first, stop = corpus.sentences[sentence : sentence + 2]
        number = int(owners(corpus.documents, first))
        whole, origin = self.documents[number], corpus.starts[first]
        start, end = (int(at - corpus.origins[number]) for at in (origin, corpus.ends[stop - 1]))
        meta, tokens = self._fields[number], None
        if whole.tokens is not None:
            offsets = np.column_stack((corpus.starts[first:stop], corpus.ends[first:stop]))
            tokens = [(a, b) for a, b in (offsets - origin).tolist()]
        document = Document(
            whole.text[start:end],
            id=None if whole.id is None else f"{whole.id}:{start}",
            date=whole.date,
            tokens=tokens,
            sentences=None if whole.sentences is None else [(0, end - start)],
            meta=meta if whole.id is None else meta | {"excerpt_of": whole.id},
        )
        return Sentence(document, frozenset(self.words[first:stop].tolist()) - {0})
