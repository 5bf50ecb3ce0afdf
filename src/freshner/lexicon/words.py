"""How often each word occurs."""

import operator
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from freshner.kernels.compiled import Ints
from freshner.lexicon.archive import Archive
from freshner.stored import arrays_in, sound
from freshner.text.corpus import Corpus
from freshner.text.storage import saved, words_in
from freshner.text.vocabulary import Vocabulary

MOST_WORDS = 1_000_000  # Bounds the size of a model.
MOST_COUNTED = 2 * MOST_WORDS  # Bounds a table while it is counted, and leaves words room to rise.

_FILE = "words.safetensors"


@dataclass(frozen=True, eq=False)
class WordCounts:
    vocabulary: Vocabulary
    counts: Ints  # (types,)

    @classmethod
    def of(cls, corpus: Corpus) -> "WordCounts":
        return cls(corpus.vocabulary, corpus.type_counts())

    @classmethod
    def in_state(cls, state: Mapping[str, bytes]) -> "WordCounts | None":
        if _FILE not in state:
            return None
        with sound():
            stored = arrays_in(state[_FILE])
            words = words_in(stored)
            return cls(words, stored.array("counts", np.int64, len(words)))

    def state(self) -> dict[str, bytes]:
        return {_FILE: saved(self.vocabulary, counts=self.counts)}

    def __add__(self, other: "WordCounts") -> "WordCounts":
        vocabulary, types = Vocabulary.joined([self.vocabulary, other.vocabulary]).distinct()
        counts = np.bincount(types, np.concatenate((self.counts, other.counts)))
        return WordCounts(*bounded(vocabulary, counts.astype(np.int64)))

    def most_frequent(self, limit: int) -> "WordCounts":
        """At most `limit` words, the most frequent first."""
        order = np.argsort(-self.counts, kind="stable")[:limit]
        return WordCounts(self.vocabulary.take(order), self.counts[order])


def bounded(vocabulary: Vocabulary, counts: Ints) -> tuple[Vocabulary, Ints]:
    """Without the rarest words, if there are too many. `counts` has a number or a row for each."""
    if len(counts) <= MOST_COUNTED:
        return vocabulary, counts
    totals = counts.reshape(len(counts), -1).sum(axis=1)
    kept = np.sort(np.argsort(-totals, kind="stable")[:MOST_COUNTED])
    return vocabulary.take(kept), counts[kept]


def count_words(archive: Archive) -> WordCounts:
    """The archive's words, the most frequent first."""
    none = WordCounts(Vocabulary.of([]), np.zeros(0, np.int64))
    return archive.sum("Counting words", WordCounts.of, operator.add, none).most_frequent(
        MOST_WORDS
    )
