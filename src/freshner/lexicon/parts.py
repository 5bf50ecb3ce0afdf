"""The known words that a word begins and ends with: *Berlin* and *Besuch* in *Berlinbesuch*."""

import numpy as np

from freshner.kernels.compiled import Ids, Ints, kernel
from freshner.text.characters import UPPER, upper_case
from freshner.text.keys import ABSENT, KeyIndex, word_keys
from freshner.text.vocabulary import Vocabulary

_SHORTEST, _LONGEST = 3, 16  # Characters of a part.


def heads_and_tails(words: Vocabulary, known: KeyIndex) -> tuple[Ids, Ids]:
    """For each word, the longest known word at its start, and at its end. Either may be ABSENT.

    The tail of a capitalised word is given a capital, so that it stays a noun or a name.
    """
    starts, cuts, tail_starts, ends, bounds = _pieces(words.starts, words.ends)
    tails = Vocabulary.cut(words.codes, tail_starts, ends)
    initials = tails.starts[words.kinds[starts] == UPPER]
    tails.codes[initials] = upper_case(tails.codes[initials])
    heads = word_keys(words.codes, starts, cuts)
    return _last_found(known.find(heads), bounds), _last_found(known.find(tails.keys), bounds)


@kernel
def _pieces(starts: Ints, ends: Ints) -> tuple[Ints, Ints, Ints, Ints, Ints]:
    """The start and end of each word's heads, those of its tails, and the bounds between words."""
    offsets = np.empty((4, len(starts) * (_LONGEST - _SHORTEST + 1)), np.int64)
    bounds, count = np.zeros(len(starts) + 1, np.int64), 0
    for word in range(len(starts)):
        start, end = starts[word], ends[word]
        for length in range(_SHORTEST, min(end - start - 1, _LONGEST) + 1):
            offsets[0, count], offsets[1, count] = start, start + length
            offsets[2, count], offsets[3, count] = end - length, end
            count += 1
        bounds[word + 1] = count
    return offsets[0, :count], offsets[1, :count], offsets[2, :count], offsets[3, :count], bounds


@kernel
def _last_found(found: Ids, bounds: Ints) -> Ids:
    last = np.full(len(bounds) - 1, ABSENT, np.int32)
    for word in range(len(last)):
        for at in range(bounds[word], bounds[word + 1]):
            last[word] = last[word] if found[at] == ABSENT else found[at]
    return last
