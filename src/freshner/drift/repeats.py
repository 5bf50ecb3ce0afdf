"""Boilerplate and reprints would count many times over. Each sentence counts once."""

import numpy as np

from freshner.kernels.compiled import Keys, Mask
from freshner.text.characters import DIGIT, in_words
from freshner.text.corpus import Corpus
from freshner.text.keys import KeyIndex

_REMEMBERED = 4_000_000  # Sentences. When it is full it starts again, so memory is bounded.


def wording(corpus: Corpus) -> Keys:
    """(tokens,): the key of each word in lower case, and 0 for a number or a mark."""
    types = corpus.vocabulary
    kinds = types.kinds[types.starts]
    keys: Keys = (types.lower_case.keys * (in_words(kinds) & (kinds != DIGIT)))[corpus.types]
    return keys


def sentence_keys(corpus: Corpus) -> Keys:
    """(sentences,): the same for two that differ only in numbers, as datelines and footers do."""
    return np.add.reduceat(wording(corpus), corpus.sentences[:-1])


class Repeats:
    def __init__(self) -> None:
        self._seen = KeyIndex(0)

    def first_seen(self, fingerprints: Keys) -> Mask:
        """Whether each is new, to this batch and to those before it."""
        if self._seen.room < len(fingerprints):
            kept = self._seen.keys[: len(self._seen) * (len(self._seen) < _REMEMBERED)]
            self._seen = KeyIndex(2 * (len(kept) + len(fingerprints)))
            self._seen.add(kept)
        last = len(self._seen) - 1
        ids = self._seen.add(fingerprints)
        return ids > np.maximum.accumulate(np.append(last, ids))[:-1]
