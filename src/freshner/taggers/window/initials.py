"""An initial may end both a name and its sentence: They sought Thomas K. Anna Berger saw him."""

from dataclasses import replace

import numpy as np

from freshner.kernels.compiled import Ints, Mask
from freshner.taggers.window.chain import OUTSIDE
from freshner.taggers.window.table import TypeTable
from freshner.taggers.window.window import UNITS
from freshner.text.characters import PERIOD, UPPER
from freshner.text.corpus import Corpus, ranges
from freshner.text.names import Names

_LEADS, _RATHER_LEADS = 0.4 * UNITS, 2.5 * UNITS


def parted_at_initials(corpus: Corpus, names: Names, table: TypeTable) -> Names:
    """Where a word comes before the initial, and a first name and another word after it."""
    if not len(long := (names.ends - names.starts >= 4).nonzero()[0]):
        return names
    tokens, bounds = ranges(names.starts[long] + 1, names.ends[long] - 2)
    words, owners = corpus.vocabulary, long.repeat(np.diff(bounds))

    def are_initials(tokens: Ints) -> Mask:
        starts, ends = words.starts[corpus.types[tokens]], words.ends[corpus.types[tokens]]
        dotted: Mask = (ends - starts == 2) & (words.kinds[ends - 1] == PERIOD)
        dotted &= words.kinds[starts] == UPPER
        return dotted

    chosen = are_initials(tokens) & ~are_initials(tokens - 1) & ~are_initials(tokens + 1)
    if not chosen.any():
        return names
    cuts, owners = tokens[chosen] + 1, owners[chosen]
    # A first name speaks for the next word as part of a name, and a surname for the one before.
    before, after = table.neighbours(words.take(corpus.types[cuts]))
    each, begins = np.arange(len(cuts)), 1 + names.labels[owners]
    leads = after[each, begins + after.shape[1] // 2] - after[:, OUTSIDE]
    follows = before[each, begins] - before[:, OUTSIDE]
    is_first = (leads > _LEADS) & (leads - follows > _RATHER_LEADS)
    cuts, owners = cuts[is_first], owners[is_first]
    parted = names.take(np.sort(np.append(np.arange(len(names)), owners)))
    starts, ends = (np.sort(np.append(edges, cuts)) for edges in (names.starts, names.ends))
    return replace(parted, starts=starts, ends=ends)
