"""Tell that a text was taught to a model which no longer has its training data."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from freshner.data.leaks import FEWEST_TOKENS
from freshner.document import Document
from freshner.kernels.compiled import Keys
from freshner.text.tokenizer import standard_tokenizer

_SLOTS_PER_SENTENCE = 8  # So one stranger in eight is a hit, and no single hit proves anything.
_MOST_SLOTS = 2**15  # Those past it are not kept, which leaves a random sample of the sentences.
_SURE = 3  # Standard errors.


class Sketch(NamedTuple):
    """A Bloom filter of sentences, with one hash. It is too coarse to give any of them away."""

    slots: int
    bits: bytes

    @classmethod
    def of(cls, documents: Sequence[Document]) -> Self:
        sentences = _sentences(documents)
        slots = _SLOTS_PER_SENTENCE * max(len(sentences), 1)
        filled = np.isin(np.arange(min(slots, _MOST_SLOTS)), sentences % slots)
        return cls(slots, np.packbits(filled).tobytes())

    def holds_over(self, share: float, documents: Sequence[Document]) -> bool:
        """Whether it surely holds more than that share of the documents' sentences."""
        if not 0 < self.slots < 2**63 or not self.bits:
            return False
        filled = np.unpackbits(np.frombuffer(self.bits, np.uint8))
        slots = _sentences(documents) % self.slots
        hits = filled[slots[slots < len(filled)]]
        rate = share + (1 - share) * filled.mean()
        error = math.sqrt(len(hits) * rate * (1 - rate))
        return bool(hits.sum() > len(hits) * rate + _SURE * error)


def _sentences(documents: Sequence[Document]) -> Keys:
    corpus = standard_tokenizer(documents)
    return np.unique(corpus.fingerprints()[np.diff(corpus.sentences) >= FEWEST_TOKENS])
