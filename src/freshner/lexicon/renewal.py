"""A lexicon takes in new text without the old, and forgets no word that it has room for.

Evidence fades with use and not with time: each new occurrence of a word weakens what was known of
it. So a word in the news follows its latest sense, and one that has left the news keeps its entry.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from freshner.kernels.compiled import Floats, Ids, Keys
from freshner.lexicon.decisions import GRADES
from freshner.lexicon.lexicon import Lexicon
from freshner.lexicon.vectors import FEWEST_OCCURRENCES, MOST_VECTORS, unit
from freshner.lexicon.words import MOST_WORDS, WordCounts
from freshner.text.keys import ABSENT, KeyIndex

HALF_LIFE = 100  # Occurrences.

_FADED = 0.01  # A count below this is dropped.
_ANCHORS = 20_000  # The words from which one space of vectors is mapped into the other.
_RIDGE = 0.1


@dataclass(frozen=True, eq=False)
class Inherited:
    """In each method, `keys` are the words of the renewed lexicon."""

    words: WordCounts
    lexicon: Lexicon
    labels: Sequence[str]

    def with_words(self, new: WordCounts) -> WordCounts:
        """If there is no room for all, a new word displaces an old one that is no more frequent."""
        return (new + self.words).most_frequent(MOST_WORDS)

    def with_decisions(
        self, keys: Keys, labels: Sequence[str], new: "scipy.sparse.csr_array"
    ) -> "scipy.sparse.csr_array":
        """The last column, a word's total, becomes the plain sum of the two."""
        if not self.lexicon.decisions.width:
            return new
        grades, width = GRADES - 1, new.shape[1]
        columns = [
            labels.index(label) * grades + grade if label in labels else ABSENT
            for label in self.labels
            for grade in range(grades)
        ]
        old = (
            _selector(self.lexicon.index.find(keys), len(self.lexicon.keys))
            @ self.lexicon.decisions.table()
        )
        old = old @ _selector(np.array([*columns, width - 1]), width)

        before, since = (side[:, [-1]].toarray()[:, 0] for side in (old, new))
        kept = 0.5 ** (since / HALF_LIFE)
        scale = (before + since) / np.maximum(kept * before + since, 1)
        both = scipy.sparse.csr_array(
            scipy.sparse.diags_array(scale * kept) @ old + scipy.sparse.diags_array(scale) @ new,
            dtype=np.float32,
        )
        both.data[both.data < _FADED] = 0
        both.eliminate_zeros()
        return both

    def with_vectors(self, keys: Keys, words: WordCounts, vectors: Floats) -> Floats:
        """The mean of a word's two vectors, by how often each text has it.

        Each text has axes of its own, so the smaller text's are first mapped into the larger's.
        """
        sides = [_Side.of(keys, self.words, unit(self.lexicon.vectors.astype(np.float32)))]
        sides.append(_Side.of(keys, words, vectors))
        size = np.count_nonzero(sides[0].counts + sides[1].counts >= FEWEST_OCCURRENCES)
        base, other = sorted(sides, key=lambda side: -side.weights.sum())
        anchors = np.flatnonzero(base.weights * other.weights)[:_ANCHORS]
        if len(anchors) <= other.vectors.shape[1]:  # Too few shared words to map by.
            return base.vectors[:size]
        source, target = other.vectors[anchors], base.vectors[anchors]
        gram = source.T @ source + _RIDGE * np.eye(source.shape[1], dtype=np.float32)
        mapped = unit(other.vectors @ np.linalg.solve(gram, source.T @ target))
        return unit(base.vectors * base.weights + mapped * other.weights)[:size]


@dataclass(frozen=True, eq=False)
class _Side:
    """One text's vectors, in the order of the renewed lexicon."""

    vectors: Floats  # (words, dimensions) Zero for a word that has none.
    counts: Floats  # (words, 1)

    @classmethod
    def of(cls, keys: Keys, words: WordCounts, vectors: Floats) -> "_Side":
        rows = KeyIndex.of(words.vocabulary.keys).find(keys[:MOST_VECTORS])
        counts = np.append(words.counts, 0).astype(np.float32)[rows, None]
        return cls(
            _selector(np.where(rows < len(vectors), rows, ABSENT), len(vectors)) @ vectors, counts
        )

    @property
    def weights(self) -> Floats:
        weights: Floats = self.counts * self.vectors.any(axis=1, keepdims=True)
        return weights


def _selector(places: Ids, width: int) -> "scipy.sparse.csr_array":
    """Row i has a one in column places[i], unless that is ABSENT."""
    rows = np.flatnonzero(places != ABSENT)
    ones = np.ones(len(rows), np.float32)
    return scipy.sparse.csr_array((ones, (rows, places[rows])), shape=(len(places), width))
