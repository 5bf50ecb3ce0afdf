"""Frankfurt/Main is one name and Hamburg/Bremen two, where the labelled text has both as one token.

The tokeniser parts both. The halves are joined again unless each is plainly a name by itself.
"""

import numpy as np

from freshner.kernels.compiled import Ints, Mask
from freshner.text.characters import SLASH, UPPER
from freshner.text.corpus import Corpus
from freshner.text.keys import ABSENT, KeyIndex
from freshner.text.names import Names

_SURE = 0.7


def joined_at_slashes(corpus: Corpus, names: Names, known: KeyIndex) -> Names:
    """There must be a name."""
    words = corpus.vocabulary
    initials = words.kinds[words.starts]
    if not np.count_nonzero(initials == SLASH):
        return names
    slashes = np.flatnonzero((initials == SLASH).take(corpus.types[1:-1])) + 1
    is_inside = corpus.starts[slashes + 1] - corpus.ends[slashes - 1] == 1
    slashes = slashes[is_inside & (initials[corpus.types[slashes + 1]] == UPPER)]
    left = np.searchsorted(names.ends[:-1], slashes)
    right = np.searchsorted(names.starts[:-1], slashes + 1)
    has_left, has_right = names.ends[left] == slashes, names.starts[right] == slashes + 1

    def is_plain(name: Ints, token: Ints) -> Mask:
        is_known = known.find(words.keys[corpus.types[token]]) != ABSENT
        plain: Mask = (names.scores[name] >= _SURE) & (is_known | (len(known) == 0))
        return plain

    joins = ~(has_left & has_right & is_plain(left, slashes - 1) & is_plain(right, slashes + 1))
    starts, ends = names.starts.copy(), names.ends.copy()
    ends[left[joins & has_left]] += 2
    starts[right[joins & has_right]] -= 2
    # Names that now overlap become one, with the label and the score of the first.
    firsts = np.flatnonzero(starts >= np.append(0, ends[:-1]))
    lasts = np.append(firsts[1:], len(names)) - 1
    return Names(starts[firsts], ends[lasts], names.labels[firsts], names.scores[firsts])
