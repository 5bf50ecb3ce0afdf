"""More seeds: the candidates that are spelled and used most like the given ones.

From a few seeds, the first rules are accidents, and the rounds build on them. A linear model weighs
all the evidence on a name at once, from every place where it occurs, so its surest guesses are a
safer start.
"""

import warnings

import numpy as np
import scipy

from freshner.kernels.compiled import Floats, Ids, Ints
from freshner.lexicon.lexicon import Lexicon
from freshner.taggers.cotrain.features import View
from freshner.taggers.phrases import run_keys
from freshner.text.corpus import Corpus
from freshner.text.keys import ABSENT
from freshner.text.names import Names

_COST = 3.0  # Logistic regression's C.
_STEPS = 30  # The guesses are only ranked, which needs no more.


def widened(
    corpus: Corpus, candidates: Names, views: list[View], lexicon: Lexicon, share: float
) -> Ids:
    """The candidates' labels, and for each label the surest share of the names guessed for it."""
    from sklearn.linear_model import LogisticRegression  # Too slow an import for tagging.

    _, firsts, names = np.unique(
        run_keys(corpus, candidates.starts, candidates.ends), return_index=True, return_inverse=True
    )
    distinct = candidates.take(firsts)
    labels, known = distinct.labels, distinct.labels != ABSENT
    if known.all() or len(np.unique(labels[known])) < 2:
        return candidates.labels
    profiles = [_profiles(view, names, len(distinct)) for view in views]
    evidence = scipy.sparse.hstack([*profiles, _vectors(corpus, distinct, lexicon)], "csr")
    # A label with many seeds is no likelier for that, and what is no name has by far the most.
    model = LogisticRegression(C=_COST, class_weight="balanced", max_iter=_STEPS)
    with warnings.catch_warnings(action="ignore"):
        model.fit(evidence[known], labels[known])
    chances = model.predict_proba(evidence)
    for column, label in enumerate(model.classes_):
        guessed = np.flatnonzero(~known & (chances.argmax(axis=1) == column))
        surest = guessed[np.argsort(-chances[guessed, column], kind="stable")]
        labels[surest[: int(share * len(surest))]] = label
    return labels[names]


def _profiles(view: View, names: Ints, count: int) -> "scipy.sparse.csr_array":
    """(names, features): the root of each feature's share of the name's, so rows have length 1."""
    _, features, times = np.unique(view.keys, return_inverse=True, return_counts=True)
    shared = times[features] > 1
    rows = names[view.candidates[shared]]
    shares = 1 / np.bincount(rows)[rows]
    return scipy.sparse.csr_array(
        (shares, (rows, features[shared])), shape=(count, len(times))
    ).sqrt()


def _vectors(corpus: Corpus, names: Names, lexicon: Lexicon) -> Floats:
    """The mean of the first word's vector and the last word's. A rare word's is zero."""
    vectors = lexicon.vectors
    rows = lexicon.index.find(corpus.vocabulary.keys)[corpus.types[[names.starts, names.ends - 1]]]
    has = (rows != ABSENT) & (rows < len(vectors))
    both = np.zeros((*rows.shape, vectors.shape[1]), np.float32)
    both[has] = vectors[rows[has]] / np.iinfo(vectors.dtype).max
    mean: Floats = both.mean(axis=0)
    return mean
