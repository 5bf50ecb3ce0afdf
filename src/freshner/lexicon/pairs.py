"""Counts of words with their contexts, in a table that stays bounded."""

import numpy as np
import scipy

MOST_PAIRS = 40_000_000  # At 8 bytes each.


def add_pairs(a: "scipy.sparse.csr_array", b: "scipy.sparse.csr_array") -> "scipy.sparse.csr_array":
    """The sum, less the pairs with the smallest share of their word's row if there are too many.

    Those are the rare contexts of frequent words. The lowest counts would be all a rare word has.
    """
    total = a + b
    if (excess := total.nnz - MOST_PAIRS) > 0:
        shares = total.data / np.repeat(total.sum(axis=1), np.diff(total.indptr))
        limit = np.partition(shares, excess - 1)[excess - 1]
        lower = shares < limit
        total.data[lower] = 0
        # Of equal shares the last go, since words are in order of frequency.
        total.data[np.flatnonzero(shares == limit)[np.count_nonzero(lower) - excess :]] = 0
        total.eliminate_zeros()
    return total
