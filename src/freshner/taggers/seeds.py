"""Seeds: the distinct names of name lists and of labelled text, each with one label."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from freshner.data.name_lists import NameLists
from freshner.document import Document
from freshner.kernels.compiled import Ids, Ints, Keys, Mask
from freshner.taggers.phrases import Phrases, run_keys, word_keys_of
from freshner.text.corpus import Corpus
from freshner.text.names import LabelledCorpus, Names
from freshner.text.tokenizer import Tokenizer


class SeedSettings(Struct, frozen=True):
    mentions: Annotated[
        int, Meta(ge=1, description="At most this many names of the labelled text are used")
    ] = 1_000_000


@dataclass(frozen=True, eq=False)
class Seeds:
    labels: tuple[str, ...]
    corpus: Corpus  # Each spelling is a document.
    names: Names  # The seeds in it. No two are the same words.
    listed: Mask  # (seeds,) Whether it is on a list.

    @classmethod
    def of(cls, labelled: Sequence[Document], lists: NameLists, tokenizer: Tokenizer) -> "Seeds":
        """A name gets its most frequent label. Being on a list counts as one mention.

        A name is dropped if it is on no list and the labelled text mostly leaves it unlabeled.
        """
        mentions = Counter((s.label, s.text) for document in labelled for s in document.spans or ())
        on_lists = {(label, name): 1 for label, names in lists.items() for name in names}
        mentions.update(on_lists)
        labels, ids = np.unique(np.array([k for k, _ in mentions], object), return_inverse=True)
        corpus = tokenizer([Document(name) for _, name in mentions])
        worded = np.diff(corpus.documents) > 0
        starts, ends = corpus.documents[:-1][worded], corpus.documents[1:][worded]

        _, firsts, seed = np.unique(
            run_keys(corpus, starts, ends), return_index=True, return_inverse=True
        )
        votes, listed = np.zeros((len(firsts), len(labels))), np.zeros(len(firsts), bool)
        np.add.at(votes, (seed, ids[worded]), np.fromiter(mentions.values(), int)[worded])
        listed[seed[np.array([mention in on_lists for mention in mentions], bool)[worded]]] = True
        best = votes.argmax(axis=1).astype(np.int32)
        names = Names(starts[firsts], ends[firsts], best, np.ones(len(firsts)))
        every = cls(tuple(labels.tolist()), corpus, names, listed)

        text = LabelledCorpus.align(tokenizer(labelled), labelled)
        kept = listed | (_unlabeled_matches(every, text) <= votes.sum(axis=1))
        return every.take(np.flatnonzero(kept)[np.argsort(firsts[kept])])

    def take(self, chosen: Mask | Ints) -> "Seeds":
        return replace(self, names=self.names.take(chosen), listed=self.listed[chosen])

    @property
    def keys(self) -> Keys:
        return run_keys(self.corpus, self.names.starts, self.names.ends)

    @property
    def phrases(self) -> Phrases:
        """Finds the seeds, and gives each its label."""
        return self._finder(self.names.labels)

    @property
    def numbered(self) -> Phrases:
        """Finds the seeds, and gives each its place in `names` for a label."""
        return self._finder(np.arange(len(self.names), dtype=np.int32))

    def _finder(self, labels: Ids) -> Phrases:
        return Phrases.of(word_keys_of(self.corpus), self.names.starts, self.names.ends, labels)


def first_mentions(documents: Sequence[Document], limit: int) -> list[Document]:
    """The documents that hold the first names. What follows the last of them is to be ignored."""
    for number, document in enumerate(documents):
        spans = sorted(document.spans or (), key=lambda span: span.start)
        if spans and not limit:
            return list(documents[:number])
        if len(spans) > limit:
            rest = (spans[limit].start, len(document.text))
            last = replace(document, spans=spans[:limit], ignore=[*document.ignore, rest])
            return [*documents[:number], last]
        limit -= len(spans)
    return list(documents)


def _unlabeled_matches(seeds: Seeds, text: LabelledCorpus) -> Ints:
    """How often each is left unlabeled in text that was labelled for its label."""
    outside = (text.names.token_labels(len(text.corpus)) < 0) & ~text.unknown
    found = seeds.numbered.find(text.corpus)
    labels = seeds.names.labels[found.labels]
    unasked = text.with_labels(seeds.labels).unasked[found.starts, labels]
    return np.bincount(found.labels[outside[found.starts] & ~unasked], minlength=len(seeds.names))
