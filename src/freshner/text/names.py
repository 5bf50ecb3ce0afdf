"""Names as runs of tokens, and the way between them and spans of text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise

import numpy as np

from freshner.document import SCORE_DIGITS, TAGGED_BY, Document, Span, flattened
from freshner.kernels.compiled import Doubles, Ids, Ints, Mask, kernel
from freshner.text.corpus import Corpus, ranges
from freshner.text.tokenizer import laid_out


@dataclass(frozen=True, eq=False)
class Names:
    """In text order, and without overlap."""

    starts: Ints  # (names,) The first token.
    ends: Ints  # (names,) One past the last token.
    labels: Ids  # (names,) Places in a list of labels.
    scores: Doubles  # (names,) The chance that each is right.

    def __len__(self) -> int:
        return len(self.starts)

    def take(self, chosen: Mask | Ints) -> "Names":
        return Names(
            self.starts[chosen], self.ends[chosen], self.labels[chosen], self.scores[chosen]
        )

    def merged(self, others: "Names") -> "Names":
        both = Names(
            np.concatenate((self.starts, others.starts)),
            np.concatenate((self.ends, others.ends)),
            np.concatenate((self.labels, others.labels)),
            np.concatenate((self.scores, others.scores)),
        )
        return both.take(np.argsort(both.starts))

    def token_names(self, tokens: int) -> Ids:
        """The number of each token's name, or -1 outside names."""
        return _painted(tokens, self.starts, self.ends, np.arange(len(self), dtype=np.int32))

    def token_labels(self, tokens: int) -> Ids:
        """Each token's label, or -1 outside names."""
        return _painted(tokens, self.starts, self.ends, self.labels)

    def spans(
        self, corpus: Corpus, documents: Sequence[Document], labels: Sequence[str]
    ) -> list[list[Span]]:
        """A list for each of the documents that `corpus` was made from."""
        bounds = self.starts.searchsorted(corpus.documents)
        counts = bounds[1:] - bounds[:-1]
        origins = corpus.origins[:-1].repeat(counts)
        starts = (corpus.starts[self.starts] - origins).tolist()
        ends = (corpus.ends[self.ends - 1] - origins).tolist()
        named = map(labels.__getitem__, self.labels.tolist())
        rows = zip(starts, ends, named, self.scores.round(SCORE_DIGITS).tolist(), strict=True)
        texts = (document.text for document in documents)
        return [
            [Span(a, b, label, text[a:b], score) for a, b, label, score in islice(rows, count)]
            for text, count in zip(texts, counts.tolist(), strict=True)
        ]


@dataclass(frozen=True, eq=False)
class LabelledCorpus:
    corpus: Corpus
    labels: tuple[str, ...]
    names: Names
    unknown: Mask  # (tokens,) Ignored, or under a span that cuts a token: neither name nor not.
    misfits: int  # Spans that cut a token.
    second_hand: Mask  # (tokens,) Labelled by a tagger, as `tagged_by` shows.
    unasked: Mask  # (tokens, labels) Outside the names, the labels that it was not labelled for.

    @classmethod
    def align(cls, corpus: Corpus, documents: Sequence[Document]) -> "LabelledCorpus":
        """Lay the documents' spans on the tokens. No sentence ends within a name."""
        spans = [flattened(document.spans or ()) for document in documents]
        written = np.array(
            [span.label for document_spans in spans for span in document_spans], object
        )
        labels, ids = np.unique(written, return_inverse=True)
        offsets = laid_out(
            [[(s.start, s.end) for s in document_spans] for document_spans in spans], corpus.origins
        )
        firsts, stops = touched_tokens(corpus, offsets)

        fits = firsts < stops
        fits[fits] = (corpus.starts[firsts[fits]] == offsets[fits, 0]) & (
            corpus.ends[stops[fits] - 1] == offsets[fits, 1]
        )
        fits[1:] &= firsts[1:] >= np.maximum.accumulate(stops)[:-1]
        scores = [
            span.score if span.score is not None and TAGGED_BY in document.meta else 1.0
            for document, document_spans in zip(documents, spans, strict=True)
            for span in document_spans
        ]
        names = Names(firsts, stops, ids.astype(np.int32), np.array(scores, np.float64)).take(fits)

        unknown = np.zeros(len(corpus), bool)
        unknown[ranges(firsts[~fits], stops[~fits])[0]] = True
        unknown[ranges(names.starts, names.ends)[0]] = False
        ignored = laid_out([document.ignore for document in documents], corpus.origins)
        unknown[ranges(*touched_tokens(corpus, ignored))[0]] = True

        within = np.zeros(len(corpus), bool)
        within[ranges(names.starts + 1, names.ends)[0]] = True
        tagged = np.array([TAGGED_BY in document.meta for document in documents], bool)
        unasked = _unasked(corpus, documents, labels.tolist(), names)
        return cls(
            corpus.without_breaks(within), tuple(labels.tolist()), names, unknown,
            int(sum(~fits)), np.repeat(tagged, np.diff(corpus.documents)), unasked,
        )  # fmt: skip

    @property
    def nameless(self) -> Mask:
        """(tokens,) Known to be in no name, of whatever label."""
        outside = self.names.token_labels(len(self.corpus)) < 0
        known: Mask = outside & ~self.unknown & ~self.unasked.any(axis=1)
        return known

    def with_labels(self, labels: Sequence[str]) -> "LabelledCorpus":
        """The same text, numbered by these labels, which include its own."""
        numbers = np.array([labels.index(label) for label in self.labels], np.int32)
        unasked = np.zeros((len(self.corpus), len(labels)), bool)
        unasked[:, numbers] = self.unasked
        names = replace(self.names, labels=numbers[self.names.labels])
        return replace(self, labels=tuple(labels), names=names, unasked=unasked)


def _unasked(
    corpus: Corpus, documents: Sequence[Document], labels: Sequence[str], names: Names
) -> Mask:
    unasked = np.zeros((len(corpus), len(labels)), bool)
    for document, (first, stop) in zip(documents, pairwise(corpus.documents), strict=True):
        if document.labelled_for is not None:
            unasked[first:stop] = [label not in document.labelled_for for label in labels]
    unasked[ranges(names.starts, names.ends)[0]] = False
    return unasked


def touched_tokens(corpus: Corpus, offsets: Ints) -> tuple[Ints, Ints]:
    """For each offset pair, the first token that it touches and one past the last."""
    firsts = np.searchsorted(corpus.ends, offsets[:, 0], "right")
    return firsts, np.maximum(firsts, np.searchsorted(corpus.starts, offsets[:, 1]))


@kernel
def _painted(tokens: int, starts: Ints, ends: Ints, values: Ids) -> Ids:
    painted = np.full(tokens, -1, np.int32)
    for name, value in enumerate(values):
        painted[starts[name] : ends[name]] = value
    return painted
