"""Word vectors that were learned elsewhere, made small enough to keep in a model."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from freshner.kernels.compiled import Floats, Ids, Keys
from freshner.lexicon.pieces import CONTINUES, pieces_of
from freshner.lexicon.vectors import quantised, unit
from freshner.text.keys import ABSENT, KeyIndex
from freshner.text.typography import fold
from freshner.text.vocabulary import Vocabulary

MOST_WORDS = 500_000
DIMENSIONS = 128

_BASIS_WORDS = 100_000

Units = Literal["words", "pieces", "uncased pieces"]


@dataclass(frozen=True, eq=False)
class Pretrained:
    keys: Keys  # (words or pieces,)
    vectors: NDArray[np.int8]  # (words or pieces, dimensions)
    units: Units = "words"

    @classmethod
    def none(cls) -> "Pretrained":
        return cls(np.zeros(0, np.uint64), np.zeros((0, 0), np.int8))

    @classmethod
    def of(cls, words: Sequence[str], vectors: Floats) -> "Pretrained":
        return cls(*_reduced(_keys(words), vectors))

    @classmethod
    def of_pieces(cls, pieces: Sequence[str], vectors: Floats, is_cased: bool) -> "Pretrained":
        """A piece that opens a word has a space before it."""
        continues = np.array([not piece.startswith(" ") for piece in pieces], bool)
        keys = _keys([piece.strip() for piece in pieces]) ^ CONTINUES * continues
        return cls(*_reduced(keys, vectors), "pieces" if is_cased else "uncased pieces")

    @cached_property
    def index(self) -> KeyIndex:
        return KeyIndex.of(self.keys)

    def look_up(self, words: Vocabulary) -> tuple[NDArray[np.int8], Ids]:
        """A table of vectors, and each word's row in it, which may be ABSENT."""
        if self.units == "words":
            exact, lower = (self.index.find(each.keys) for each in (words, words.lower_case))
            return self.vectors, np.where(exact == ABSENT, lower, exact)
        sums = np.zeros((len(words), self.vectors.shape[1]), np.float32)
        spelled = words if self.units == "pieces" else words.lower_case
        for rows, pieces in pieces_of(spelled, self.index):
            sums[rows] += self.vectors[pieces]
        return quantised(unit(sums)), np.arange(len(words), dtype=np.int32)


def _keys(words: Sequence[str]) -> Keys:
    return Vocabulary.of(fold(word).replace("\0", " ") for word in words).keys


def _reduced(keys: Keys, vectors: Floats) -> tuple[Keys, NDArray[np.int8]]:
    """On their principal axes. Of words that differ only in typography, the first is kept."""
    kept = np.sort(np.unique(keys, return_index=True)[1])
    vectors = unit(vectors[kept])
    basis = vectors[:: 1 + len(vectors) // _BASIS_WORDS]
    vectors -= basis.mean(axis=0)
    axes = np.linalg.eigh(basis.T @ basis)[1][:, ::-1][:, :DIMENSIONS]
    return keys[kept], quantised(unit(vectors @ axes))
