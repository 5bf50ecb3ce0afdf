"""What a word's spelling says of its entry, learned from the entries of all the other words.

The labelled text shows a tagger few spellings, and the lexicon has hundreds of thousands. So a
linear map from a word's features to its entry tells the tagger about words that neither text has.
Features are hashed into the rows of one table, with no check for collisions.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from freshner.kernels.compiled import Floats, Ids, Ints, Keys, kernel
from freshner.kernels.simd_int16 import padded, sum_rows

Examples = Callable[[Ints], tuple[Keys, Ints, Floats]]  # Words' features, their bounds, entries.

_MOST_BYTES = 1 << 25
_UNITS = 512  # To one, in the table.
_EPOCHS = 2
_RATE = 0.1
_FIRST_VISITS = 3  # Damps a feature's first steps.
_WORDS_AT_ONCE = 20_000


@dataclass(frozen=True, eq=False)
class Guesses:
    table: NDArray[np.int8]  # (a power of two, columns)

    def __call__(self, features: Keys, bounds: Ints) -> Floats:
        """(words, columns). bounds: (words + 1,), each word's stretch of `features`."""
        sums = sum_rows(self._padded, _rows(features, len(self.table)), bounds)
        guesses: Floats = np.divide(sums, _UNITS, dtype=np.float32)
        return guesses

    @cached_property
    def _padded(self) -> NDArray[np.int8]:
        return padded(self.table)


def learn_guesses(examples: Examples, words: int, columns: int, seed: int) -> Guesses:
    """Least squares by stochastic descent. A feature's steps shrink with the root of its visits."""
    size = 1 << min((8 * words).bit_length(), (_MOST_BYTES // columns).bit_length() - 1)
    weights = np.zeros((size, columns), np.float32)
    visits, random = np.full(size, _FIRST_VISITS, np.float32), np.random.default_rng(seed)
    for _ in range(_EPOCHS):
        for chosen in np.array_split(random.permutation(words), 1 + words // _WORDS_AT_ONCE):
            features, bounds, entries = examples(chosen)
            _descend(weights, visits, _rows(features, size), bounds, entries)
    return Guesses(np.rint(weights * _UNITS).clip(-127, 127).astype(np.int8))


def _rows(features: Keys, size: int) -> Ids:
    return ((features >> np.uint64(20)) & np.uint64(size - 1)).astype(np.int32)


@kernel
def _descend(weights: Floats, visits: Floats, rows: Ids, bounds: Ints, entries: Floats) -> None:
    """Each entry is left as its error, entry − guess."""
    for word in range(len(entries)):
        features = rows[bounds[word] : bounds[word + 1]]
        for row in features:
            for i in range(weights.shape[1]):
                entries[word, i] -= weights[row, i]
        for row in features:
            visits[row] += 1
            rate = np.float32(_RATE) / np.sqrt(visits[row])
            for i in range(weights.shape[1]):
                weights[row, i] += rate * entries[word, i]
