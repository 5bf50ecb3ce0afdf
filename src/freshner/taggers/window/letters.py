"""Where each letter is a token, a type is a letter together with its two neighbours.

A letter alone says little. So the pairs and the triple that it is in get weights too, and a space
counts as a neighbour.
"""

from dataclasses import replace
from functools import cached_property

import numpy as np

from freshner.kernels.compiled import Codes, Ids, Ints, Keys
from freshner.text.characters import IDEOGRAPH
from freshner.text.corpus import Corpus
from freshner.text.vocabulary import Vocabulary, distinct

_MIXER = np.uint64(0x9E3779B97F4A7C15)


class InContext(Vocabulary):
    def __init__(self, alone: Vocabulary, before: Codes, after: Codes) -> None:
        super().__init__(alone.codes, alone.ends)
        self.alone, self.before, self.after = alone, before, after

    @cached_property
    def keys(self) -> Keys:
        return _keys(self.alone.keys, self.before, self.after)

    def take(self, types: Ints | Ids) -> "InContext":
        return InContext(self.alone.take(types), self.before[types], self.after[types])


def in_context(corpus: Corpus) -> Corpus:
    """A column file has a space after each ideograph, so a space between two does not count."""
    words, types = corpus.vocabulary, corpus.types
    is_ideograph = (words.kinds[words.starts] == IDEOGRAPH)[types]
    parted = np.ones(len(types) + 1, bool)
    parted[1:-1] = (corpus.starts[1:] > corpus.ends[:-1]) & ~(is_ideograph[1:] & is_ideograph[:-1])
    parted[corpus.sentences] = True
    before, after = (
        np.where(gaps, np.uint32(ord(" ")), np.roll(words.codes[edges][types], shift))
        for gaps, edges, shift in ((parted[:-1], words.ends - 1, 1), (parted[1:], words.starts, -1))
    )
    firsts, numbers = distinct(_keys(words.keys[types], before, after))
    vocabulary = InContext(words.take(types[firsts]), before[firsts], after[firsts])
    return replace(corpus, vocabulary=vocabulary, types=numbers)


def _keys(words: Keys, before: Codes, after: Codes) -> Keys:
    keys: Keys = (words * _MIXER + before) * _MIXER + after
    return keys
