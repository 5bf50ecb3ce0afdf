"""A sentence that is in several documents counts in one of them, which is drawn by lot.

If it counted in the first, all boilerplate would seem to fall. If it counted once in each period,
it would loom large in the small ones. The lot knows nothing of dates, so it makes no trend.
"""

from contextlib import ExitStack

import numpy as np

from freshner.kernels.compiled import Doubles, Ints, Keys, Mask
from freshner.workflows.trends.reading import Text
from freshner.workflows.trends.spool import Spool

# The fingerprints are sorted in parts, of which one is in memory. This is about a million of them.
_PART_CHARACTERS = 100_000_000


def counted_sentences(text: Text, seed: int) -> list[Mask]:
    """For each batch, whether each of its sentences counts. A reprint's all go together."""
    random, bounds = np.random.default_rng(seed), [0]
    count = 1 + text.characters // _PART_CHARACTERS
    with ExitStack() as stack:
        parts = [Spool[tuple[Keys, Doubles, Ints]](stack) for _ in range(count)]
        for batch in text.batches:
            keys = batch.fingerprints
            lots = random.random(len(batch.dates))[batch.sentence_documents]
            part_of = keys % np.uint64(count)
            for number, part in enumerate(parts):
                places = np.flatnonzero(part_of == number)
                part.append((keys[places], lots[places], places + bounds[-1]))
            bounds.append(bounds[-1] + len(keys))
        counted = np.zeros(bounds[-1], bool)
        for part in parts:
            keys, lots, places = map(np.concatenate, zip(*part, strict=True))
            distinct, sentences = np.unique(keys, return_inverse=True)
            lowest = np.ones(len(distinct))
            np.minimum.at(lowest, sentences, lots)
            counted[places] = lots == lowest[sentences]
    return np.split(counted, bounds[1:-1])
