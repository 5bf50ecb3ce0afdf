"""Kilgarriff's distance between corpora: χ² by degrees of freedom, on counts per slice.

Counts have a column for each word, and a last one for all other words together. The two sides of a
comparison must have the same columns.
"""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from freshner.kernels.compiled import Doubles, Ints, Mask

SLICES = 10
FREQUENT_WORDS = 2000


@dataclass(frozen=True)
class Distance:
    """Over the splits. They share their slices, so `sd` is a spread and not a standard error."""

    mean: float
    sd: float


def all_splits(slices: int = SLICES) -> Mask:
    """(splits, slices): each way to choose half of the slices, without the mirror images."""
    halves = [(0, *others) for others in combinations(range(1, slices), slices // 2 - 1)]
    return np.array([np.isin(range(slices), half) for half in halves])


def random_splits(count: int, seed: int, slices: int = SLICES) -> Mask:
    halves = np.tile(np.arange(slices) < slices // 2, (count, 1))
    return np.random.default_rng(seed).permuted(halves, axis=1)


def distance(a: Ints, b: Ints, splits: Mask, frequent: int = FREQUENT_WORDS) -> Distance:
    """a, b: (slices, words + 1). Each split sets its slices of `a` against the others of `b`.

    So no slice meets itself, and `distance(a, a, splits)` is the homogeneity of `a`.
    """
    values = [cbdf(a[half].sum(axis=0), b[~half].sum(axis=0), frequent) for half in splits]
    return Distance(float(np.mean(values)), float(np.std(values)))


def cbdf(a: Ints, b: Ints, frequent: int = FREQUENT_WORDS) -> float:
    """a, b: (words + 1,). It is near 1 for two random draws from one bag of words."""
    terms = chi_squared_terms(a, b, frequent)[1]
    return float(terms.sum() / max(len(terms) - 1, 1))


def chi_squared_terms(a: Ints, b: Ints, frequent: int = FREQUENT_WORDS) -> tuple[Ints, Doubles]:
    """The columns of the words that are most frequent in both together, and each one's term.

    With p the share of all words that are in `a`, a word's two cells come to

        (a − p (a + b))² / (p (1 − p) (a + b))
    """
    words = _most_frequent((a + b)[:-1], frequent)
    share, joint = a.sum() / (a.sum() + b.sum()), a[words] + b[words]
    return words, (a[words] - share * joint) ** 2 / (share * (1 - share) * joint)


def _most_frequent(counts: Ints, limit: int) -> Ints:
    """Only words that occur. Of equally frequent ones, the first are taken."""
    least = max(1, np.sort(counts)[-limit]) if len(counts) > limit else 1
    above = np.flatnonzero(counts > least)
    return np.append(above, np.flatnonzero(counts == least)[: limit - len(above)])
