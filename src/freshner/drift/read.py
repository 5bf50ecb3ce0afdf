"""Which sentences a model has read. It is surer of itself on them, right or wrong."""

from dataclasses import dataclass, field

import numpy as np

from freshner.kernels.compiled import Ints, Keys, Mask

MOST_SENTENCES = 4_000_000  # About 80M words, in 32 MB.


@dataclass(frozen=True, eq=False)
class ReadSentences:
    """Their fingerprints. Of too many, the lowest are kept, which are a random sample."""

    keys: Keys = field(default_factory=lambda: np.zeros(0, np.uint64))  # Sorted and distinct.

    @classmethod
    def of(cls, *parts: Keys) -> "ReadSentences":
        keys = np.sort(np.concatenate((cls().keys, *parts)))  # `np.unique` is many times slower.
        return cls(np.delete(keys, np.flatnonzero(keys[1:] == keys[:-1]))[:MOST_SENTENCES])

    def __add__(self, other: "ReadSentences") -> "ReadSentences":
        return self.of(self.keys, other.keys)

    def among(self, fingerprints: Keys, documents: Ints) -> Mask:
        """Whether each sentence was read. `documents` has the number of each one's document.

        A sentence that the sample cannot speak for goes with most of its document, or else with
        most of the batch.
        """
        if not len(self.keys):
            return np.zeros(len(fingerprints), bool)
        sampled = fingerprints <= self.keys[-1]
        found: Mask = self.keys[np.searchsorted(self.keys, fingerprints * sampled)] == fingerprints
        if len(self.keys) < MOST_SENTENCES:
            return found
        votes = 2 * found - 1.0 * sampled
        of_document = np.bincount(documents, votes)[documents]
        return np.where(sampled, found, np.where(of_document, of_document, votes.sum()) > 0)
