"""Cuts words into an encoder's pieces as WordPiece does: the longest that fits, from the left."""

from collections.abc import Iterator

import numpy as np

from freshner.kernels.compiled import Ids, Ints
from freshner.text.characters import in_words
from freshner.text.corpus import ranges
from freshner.text.keys import ABSENT, KeyIndex, word_keys
from freshner.text.vocabulary import Vocabulary

CONTINUES = np.uint64(0x9E3779B97F4A7C15)  # Flips the key of a piece that cannot open a word.

_LONGEST = 20  # Characters of a piece.
_MOST = 10  # Pieces of a word. The rest of a longer one is not read.


def pieces_of(words: Vocabulary, known: KeyIndex) -> Iterator[tuple[Ints, Ids]]:
    """The words that have a first piece, and that piece; then those with a second; and so on."""
    places, is_letter = words.starts.copy(), in_words(words.kinds)
    for _ in range(_MOST):
        if not len(unfinished := np.flatnonzero(places < words.ends)):
            return
        starts = places[unfinished]
        ends, bounds = ranges(starts + 1, np.minimum(starts + _LONGEST, words.ends[unfinished]) + 1)
        begins = starts.repeat(np.diff(bounds))
        keys = word_keys(words.codes, begins, ends) ^ CONTINUES * is_letter[begins - 1]
        found = known.find(keys)
        # A mark or an ideograph may have a piece of only one of the two kinds.
        single = bounds[:-1][found[bounds[:-1]] == ABSENT]
        found[single] = known.find(keys[single] ^ CONTINUES)
        longest = np.maximum.reduceat(np.arange(len(found)) * (found != ABSENT), bounds[:-1])
        longest = np.maximum(longest, bounds[:-1])  # An unknown character is passed over.
        places[unfinished], is_known = ends[longest], found[longest] != ABSENT
        yield unfinished[is_known], found[longest[is_known]]
