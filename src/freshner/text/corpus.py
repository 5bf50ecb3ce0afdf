"""A batch of documents as flat arrays."""

from dataclasses import dataclass, replace

import numpy as np

from freshner.kernels.compiled import Ids, Ints, Keys, Mask, kernel
from freshner.text.characters import in_words
from freshner.text.keys import word_keys
from freshner.text.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False)
class Corpus:
    vocabulary: Vocabulary  # Local to this corpus. Keys join it to others.
    types: Ids  # (tokens,)
    starts: Ints  # (tokens,) Offsets in the texts laid end to end.
    ends: Ints  # (tokens,)
    sentences: Ints  # (sentences + 1,) Bounds in tokens. No sentence is empty.
    documents: Ints  # (documents + 1,) Bounds in tokens.
    origins: Ints  # (documents + 1,) The offset at which each text begins.

    @classmethod
    def textless(cls, vocabulary: Vocabulary, types: Ids | Ints, sentences: Ints) -> "Corpus":
        """Each sentence is a document, and each token counts as one character."""
        places, ids = np.arange(len(types) + 1), types.astype(np.int32)
        return cls(vocabulary, ids, places[:-1], places[1:], sentences, sentences, sentences)

    @classmethod
    def none(cls) -> "Corpus":
        return cls.textless(Vocabulary.of([]), np.zeros(0, np.int32), np.zeros(1, np.int64))

    def __len__(self) -> int:
        return len(self.types)

    def type_counts(self) -> Ints:
        return np.bincount(self.types, minlength=len(self.vocabulary))

    def tokens_of(self, sentences: Ints) -> tuple[Ints, Ints]:
        """The tokens of the chosen sentences, and those sentences' bounds among them."""
        return ranges(self.sentences[sentences], self.sentences[sentences + 1])

    def fingerprints(self) -> Keys:
        """A hash of each sentence's letters and digits, the same however it is tokenised."""
        words = self.vocabulary
        places = np.arange(len(words.codes))
        letters = word_keys(words.codes, places, places + 1) ** 2 * in_words(words.kinds)
        sums = np.add.reduceat(letters, words.starts)
        return np.add.reduceat(sums[self.types], self.sentences[:-1])

    def without_breaks(self, tokens: Mask) -> "Corpus":
        """The same corpus, in which none of these tokens opens a sentence."""
        return replace(self, sentences=self.sentences[~np.append(tokens, False)[self.sentences]])


def bounds_of(lengths: Ints | Mask) -> Ints:
    """Lengths 2, 3 give bounds 0, 2, 5."""
    bounds = np.zeros(len(lengths) + 1, np.int64)
    np.add.accumulate(lengths, dtype=np.int64, out=bounds[1:])
    return bounds


def owners(bounds: Ints, items: Ints) -> Ints:
    """The stretch that holds each item: its sentence, say, or its document."""
    return bounds.searchsorted(items, "right") - 1


@kernel
def ranges(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Every `range(start, end)` laid end to end, and the bounds between them."""
    bounds = np.zeros(len(starts) + 1, np.int64)
    for i in range(len(starts)):
        bounds[i + 1] = bounds[i] + max(ends[i] - starts[i], 0)
    items = np.empty(bounds[-1], np.int64)
    for i in range(len(starts)):
        for at in range(bounds[i], bounds[i + 1]):
            items[at] = starts[i] + at - bounds[i]
    return items, bounds
