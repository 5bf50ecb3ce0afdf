"""Word vectors by counting: the SVD of each word's PPMI with its neighbours.

A context is a frequent word at a given distance. Keeping left and right apart, and near and far,
groups words that can take each other's place, which is what a tagger needs to know.
"""

import numpy as np
import scipy
from numpy.typing import NDArray

from freshner import progress
from freshner.kernels.compiled import Floats, Ints
from freshner.lexicon.archive import Archive
from freshner.lexicon.pairs import add_pairs
from freshner.lexicon.words import WordCounts
from freshner.text.corpus import Corpus
from freshner.text.keys import ABSENT, KeyIndex

DISTANCES = (-2, -1, 1, 2)
CONTEXT_WORDS = 10_000
FEWEST_OCCURRENCES = 3
MOST_VECTORS = 400_000

VECTOR_UNITS = 127  # Vectors are kept in a byte per dimension.

_BASIS_WORDS = 50_000  # The SVD sees the frequent words. The others are projected on its axes.
_SMOOTHING = 0.75  # Raises rare contexts' share, so that they do not get the highest PMI.


def well_attested(words: WordCounts) -> int:
    """How many of the first words are seen often enough to learn from."""
    return min(int(np.sum(words.counts >= FEWEST_OCCURRENCES)), MOST_VECTORS)


def learn_vectors(archive: Archive, words: WordCounts, dimensions: int, seed: int) -> Floats:
    """Unit vectors for the first of `words`, which are in order of frequency."""
    size = well_attested(words)
    if size <= dimensions:
        return np.zeros((0, 0), np.float32)
    index = KeyIndex.of(words.vocabulary.keys[:size])
    none = scipy.sparse.csr_array((size, len(DISTANCES) * CONTEXT_WORDS), dtype=np.float32)
    counts = archive.sum(
        "Counting contexts", lambda corpus: count_contexts(corpus, index), add_pairs, none
    )
    with progress.step("Reducing contexts to vectors"):
        return _reduce(ppmi(counts), dimensions, seed)


def count_contexts(corpus: Corpus, index: KeyIndex) -> "scipy.sparse.csr_array":
    """(words, distances × context words), within sentences."""
    ids = index.find(corpus.vocabulary.keys)[corpus.types]
    reach = max(DISTANCES)
    ids = np.insert(ids, np.repeat(corpus.sentences, reach), ABSENT)
    centres: Ints = np.flatnonzero(ids != ABSENT)
    neighbours = ids[centres[:, None] + DISTANCES]
    counted = (neighbours != ABSENT) & (neighbours < CONTEXT_WORDS)
    rows = np.repeat(ids[centres], counted.sum(axis=1))
    columns = (neighbours + np.arange(len(DISTANCES), dtype=np.int32) * CONTEXT_WORDS)[counted]
    return scipy.sparse.csr_array(
        (np.ones(len(rows), np.float32), (rows, columns)),
        shape=(len(index), len(DISTANCES) * CONTEXT_WORDS),
    )


def ppmi(counts: "scipy.sparse.csr_array") -> "scipy.sparse.csr_array":
    """max(0, log(P(context | word) / P(context))), with P(context) smoothed."""
    contexts = counts.sum(axis=0) ** _SMOOTHING
    weights = counts.copy()
    weights.data /= np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    weights.data /= (contexts / max(contexts.sum(), 1))[counts.indices]
    weights.data = np.log(np.maximum(weights.data, 1))
    weights.eliminate_zeros()
    return weights


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return scaled


def quantised(vectors: Floats) -> NDArray[np.int8]:
    return np.rint(vectors * VECTOR_UNITS).astype(np.int8)


def _reduce(weights: "scipy.sparse.csr_array", dimensions: int, seed: int) -> Floats:
    # Importing scikit-learn takes longer than loading a model, so only training pays for it.
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd

    weights = normalize(weights, copy=False)
    _, strengths, axes = randomized_svd(
        weights[:_BASIS_WORDS], dimensions, n_iter=3, random_state=seed
    )
    return unit(weights @ (axes.T / np.sqrt(strengths + 1e-6)))
