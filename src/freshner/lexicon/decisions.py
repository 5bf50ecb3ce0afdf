"""Rössler's corpus lexicon: how a tagger judged each word, over all its occurrences."""

import operator
from collections.abc import Callable

import numpy as np
from scipy import sparse

from freshner.kernels.compiled import Bytes, Floats, Ids, kernel
from freshner.lexicon.archive import Archive
from freshner.text.corpus import Corpus
from freshner.text.keys import ABSENT, KeyIndex

# A decision value is cut into grades. 0 is a clear no, and from TAGGED on the word got the label.
GRADES, TAGGED = 6, 3

Judge = Callable[[Corpus], Bytes]  # Gives (tokens, labels) grades.


def count_decisions(
    archive: Archive, title: str, index: KeyIndex, judge: Judge, labels: int, labelled: Corpus
) -> sparse.csr_array:
    """(words, labels × (GRADES − 1) + 1): each label's grades above 0, then all occurrences.

    The sentences of `labelled` are left out. The judge was trained on them and would give their
    labels away, and the next tagger would learn to trust the lexicon too much.
    """
    known = KeyIndex.of(labelled.fingerprints())
    shape = (len(index), labels * (GRADES - 1) + 1)

    def count(corpus: Corpus) -> sparse.csr_array:
        ids = index.find(corpus.vocabulary.keys)[corpus.types]
        unseen = known.find(corpus.fingerprints()) == ABSENT
        counted = (ids != ABSENT) & np.repeat(unseen, np.diff(corpus.sentences))
        grades = judge(corpus)
        grades[~counted] = 0
        tokens, label = np.divmod(np.flatnonzero(grades > 0), labels)
        rows = np.concatenate((ids[tokens], ids[counted]))
        columns = np.full(len(rows), shape[1] - 1, np.int32)
        columns[: len(tokens)] = label * (GRADES - 1) + grades[tokens, label] - 1
        return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=shape)

    return archive.sum(title, count, operator.add, sparse.csr_array(shape, dtype=np.float32))


def at_least(decisions: sparse.csr_array, words: Ids) -> tuple[Floats, Floats]:
    """How often each word had each grade or more, (words, labels, GRADES − 1), and was seen."""
    labels = decisions.shape[1] // (GRADES - 1)
    return _at_least(decisions.indptr, decisions.indices, decisions.data, words, labels)


@kernel
def _at_least(
    bounds: Ids, columns: Ids, values: Floats, words: Ids, labels: int
) -> tuple[Floats, Floats]:
    counts = np.zeros((len(words), labels, GRADES - 1), np.float32)
    totals = np.zeros((len(words), 1), np.float32)
    for i, word in enumerate(words):
        if word == ABSENT:
            continue
        for at in range(bounds[word], bounds[word + 1]):
            label, grade = divmod(columns[at], GRADES - 1)
            if label == labels:
                totals[i, 0] = values[at]
            else:
                for lower in range(grade + 1):
                    counts[i, label, lower] += values[at]
    return counts, totals
