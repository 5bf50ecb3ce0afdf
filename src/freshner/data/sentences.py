"""The sentences of a batch as arrays, and one of them as a document of its own."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from typing import Any

import numpy as np

from freshner.data.splits import excerpt
from freshner.document import Document, Offsets, Span, flattened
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
        first, stop = self.corpus.sentences[sentence : sentence + 2]
        number, start, end = self.place(sentence)
        whole, meta = self.documents[number], self._fields[number]
        document = Document(
            whole.text[start:end],
            id=None if whole.id is None else f"{whole.id}:{start}",
            date=whole.date,
            tokens=None if whole.tokens is None else self._tokens(sentence),
            sentences=None if whole.sentences is None else [(0, end - start)],
            meta=meta if whole.id is None else meta | {"excerpt_of": whole.id},
        )
        return Sentence(document, frozenset(self.words[first:stop].tolist()) - {0})

    def labelled(self, sentence: int) -> Document:
        """With the labels of its document, and none of its fields."""
        number, start, end = self.place(sentence)
        whole, names = self.documents[number], self._names[number]
        first = bisect_right(names, start, key=attrgetter("end"))
        touched = names[first : bisect_left(names, end, key=attrgetter("start"))]
        spans = whole.spans and touched
        bare = Document(whole.text, spans, ignore=whole.ignore, labelled_for=whole.labelled_for)
        return replace(
            excerpt(bare, start, end),
            tokens=None if whole.tokens is None else self._tokens(sentence),
            sentences=[(0, end - start)],
        )

    @cached_property
    def _names(self) -> list[list[Span]]:
        return [flattened(document.spans or ()) for document in self.documents]

    def place(self, sentence: int) -> tuple[int, int, int]:
        """The number of its document, and its offsets there."""
        corpus = self.corpus
        first, stop = corpus.sentences[sentence : sentence + 2]
        number = int(owners(corpus.documents, first))
        origin = corpus.origins[number]
        return number, int(corpus.starts[first] - origin), int(corpus.ends[stop - 1] - origin)

    def _tokens(self, sentence: int) -> list[Offsets]:
        corpus = self.corpus
        first, stop = corpus.sentences[sentence : sentence + 2]
        offsets = np.column_stack((corpus.starts[first:stop], corpus.ends[first:stop]))
        return [(a, b) for a, b in (offsets - corpus.starts[first]).tolist()]
