"""Word vectors that were learned elsewhere, made small enough to keep in a model."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from freshner.kernels.compiled import Floats, Keys
from freshner.lexicon.vectors import quantised, unit
from freshner.text.keys import KeyIndex
from freshner.text.typography import fold
from freshner.text.vocabulary import Vocabulary

MOST_WORDS = 500_000
DIMENSIONS = 128

_BASIS_WORDS = 100_000


@dataclass(frozen=True, eq=False)
class Pretrained:
    keys: Keys  # (words,)
    vectors: NDArray[np.int8]  # (words, dimensions)

    @classmethod
    def none(cls) -> "Pretrained":
        return cls(np.zeros(0, np.uint64), np.zeros((0, 0), np.int8))

    @classmethod
    def of(cls, words: Sequence[str], vectors: Floats) -> "Pretrained":
        """On their principal axes. Of words that differ only in typography, the first is kept."""
        keys = Vocabulary.of(fold(word).replace("\0", " ") for word in words).keys
        kept = np.sort(np.unique(keys, return_index=True)[1])
        vectors = unit(vectors[kept])
        basis = vectors[:: 1 + len(vectors) // _BASIS_WORDS]
        vectors -= basis.mean(axis=0)
        axes = np.linalg.eigh(basis.T @ basis)[1][:, ::-1][:, :DIMENSIONS]
        return cls(keys[kept], quantised(unit(vectors @ axes)))

    @cached_property
    def index(self) -> KeyIndex:
        return KeyIndex.of(self.keys)
