"""An initial may end both a name and its sentence: They sought Thomas K. Anna Berger saw him."""

from dataclasses import replace

import numpy as np

from freshner.kernels.compiled import Ints, Mask
from freshner.taggers.window.table import TypeTable
from freshner.taggers.window.window import UNITS
from freshner.text.characters import PERIOD, UPPER
from freshner.text.corpus import Corpus, ranges
from freshner.text.names import Names

_OPENS = UNITS  # By so much a word must itself favour opening a name over going on with one.


def parted_at_initials(corpus: Corpus, names: Names, table: TypeTable) -> Names:
    """Where a word comes before the initial, and a first name and another word after it."""
    long = np.flatnonzero(names.ends - names.starts >= 4)
    tokens, bounds = ranges(names.starts[long] + 1, names.ends[long] - 2)
    words, owners = corpus.vocabulary, long.repeat(np.diff(bounds))

    def are_initials(tokens: Ints) -> Mask:
        starts, ends = words.starts[corpus.types[tokens]], words.ends[corpus.types[tokens]]
        dotted: Mask = (words.kinds[starts] == UPPER) & (words.kinds[ends - 1] == PERIOD)
        return dotted & (ends - starts == 2)

    chosen = are_initials(tokens) & ~are_initials(tokens - 1) & ~are_initials(tokens + 1)
    if not chosen.any():
        return names
    cuts, owners = tokens[chosen] + 1, owners[chosen]
    own = table.own_scores(words.take(corpus.types[cuts]))
    begins = own[np.arange(len(own)), 1 + names.labels[owners]]
    goes_on = own[np.arange(len(own)), 1 + own.shape[1] // 2 + names.labels[owners]]
    cuts, owners = cuts[begins - goes_on > _OPENS], owners[begins - goes_on > _OPENS]
    parted = names.take(np.sort(np.append(np.arange(len(names)), owners)))
    starts, ends = (np.sort(np.append(edges, cuts)) for edges in (names.starts, names.ends))
    return replace(parted, starts=starts, ends=ends)
