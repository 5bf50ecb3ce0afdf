"""Rössler's corpus lexicon: how a tagger judged each word, over all its occurrences."""

import operator
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import scipy
from numpy.typing import NDArray

from freshner.kernels.compiled import Bytes, Floats, Ids, kernel
from freshner.lexicon.archive import Archive
from freshner.text.corpus import Corpus
from freshner.text.keys import ABSENT, KeyIndex

# A decision value is cut into grades. 0 is a clear no, and from TAGGED on the word got the label.
GRADES, TAGGED = 6, 3

Judge = Callable[[Corpus], Bytes]  # Gives (tokens, labels) grades.


@dataclass(frozen=True, eq=False)
class Decisions:
    """A sparse table of (words, width), by rows. It is not SciPy's, so tagging imports no SciPy."""

    bounds: Ids  # (words + 1,)
    columns: NDArray[np.uint16]
    counts: Floats
    width: int  # labels × (GRADES − 1) + 1, or 0.

    @classmethod
    def none(cls, words: int) -> "Decisions":
        return cls(np.zeros(words + 1, np.int32), np.zeros(0, np.uint16), np.zeros(0, "f4"), 0)

    @classmethod
    def of(cls, table: "scipy.sparse.csr_array") -> "Decisions":
        bounds, columns = table.indptr.astype(np.int32), table.indices.astype(np.uint16)
        return cls(bounds, columns, table.data, table.shape[1])

    def table(self) -> "scipy.sparse.csr_array":
        parts = self.counts, self.columns.astype(np.int32), self.bounds
        return scipy.sparse.csr_array(parts, shape=(len(self.bounds) - 1, self.width))

    def is_sound(self) -> bool:
        ordered = self.bounds[0] == 0 and (self.bounds[:-1] <= self.bounds[1:]).all()
        fits = self.bounds[-1] == len(self.columns) == len(self.counts)
        return bool(ordered and fits and (self.columns < self.width).all())

    def at_least(self, words: Ids) -> tuple[Floats, Floats]:
        """How often each word had each grade or more, (words, labels, GRADES − 1), and was seen."""
        return _at_least(self.bounds, self.columns, self.counts, words, self.width // (GRADES - 1))


def count_decisions(
    archive: Archive, title: str, index: KeyIndex, judge: Judge, labels: int, labelled: Corpus
) -> "scipy.sparse.csr_array":
    """(words, labels × (GRADES − 1) + 1): each label's grades above 0, then all occurrences.

    The sentences of `labelled` are left out. The judge was trained on them and would give their
    labels away, and the next tagger would learn to trust the lexicon too much.
    """
    known = KeyIndex.of(labelled.fingerprints())
    shape = (len(index), labels * (GRADES - 1) + 1)

    def count(corpus: Corpus) -> "scipy.sparse.csr_array":
        ids = index.find(corpus.vocabulary.keys)[corpus.types]
        unseen = known.find(corpus.fingerprints()) == ABSENT
        counted = (ids != ABSENT) & np.repeat(unseen, np.diff(corpus.sentences))
        grades = judge(corpus)
        grades[~counted] = 0
        tokens, label = np.divmod(np.flatnonzero(grades > 0), labels)
        rows = np.concatenate((ids[tokens], ids[counted]))
        columns = np.full(len(rows), shape[1] - 1, np.int32)
        columns[: len(tokens)] = label * (GRADES - 1) + grades[tokens, label] - 1
        return scipy.sparse.csr_array(
            (np.ones(len(rows), np.float32), (rows, columns)), shape=shape
        )

    return archive.sum(title, count, operator.add, scipy.sparse.csr_array(shape, dtype=np.float32))


@kernel
def _at_least(
    bounds: Ids, columns: NDArray[np.uint16], values: Floats, words: Ids, labels: int
) -> tuple[Floats, Floats]:
    counts = np.zeros((len(words), labels, GRADES - 1), np.float32)
    totals = np.zeros((len(words), 1), np.float32)
    for i, word in enumerate(words):
        if word == ABSENT:
            continue
        for at in range(bounds[word], bounds[word + 1]):
            label, grade = divmod(np.int64(columns[at]), GRADES - 1)
            if label == labels:
                totals[i, 0] = values[at]
            else:
                for lower in range(grade + 1):
                    counts[i, label, lower] += values[at]
    return counts, totals
