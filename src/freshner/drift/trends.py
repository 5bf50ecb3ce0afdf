"""Which entities rise or fall in their share of the documents, by more than chance.

An entity rises if a run of periods names it more often than all the periods before it, by Fisher's
exact test. A fall is a rise with time reversed. Runs of 1, 2, 4... periods are tried from every
start, so a burst is found as well as a step. Bonferroni's correction is over all the entities, runs
and both directions: where dates mean nothing, the chance of any finding at all is under LEVEL.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.special import gammaln

from freshner.kernels.compiled import Doubles, Ints

LEVEL = 0.05
FEWEST_DOCUMENTS = 4  # Fewer are an anecdote, and testing them would only raise the bar for all.
NOTABLE_RATIO = 1.5  # In a large archive, smaller changes are certain and of no interest.

_CELLS = 1_000_000  # Entities times runs that are tested at once.


@dataclass(frozen=True)
class Shift:
    """An entity's share in the periods `high`, against its share in the periods `low`."""

    entity: int
    high: range
    low: range
    log_p: float  # Corrected for all the comparisons.

    @property
    def is_rise(self) -> bool:
        return self.low.start < self.high.start

    @property
    def period(self) -> int:
        """The first after the change."""
        return max(self.low.start, self.high.start)


def shifts(documents: csr_array, sizes: Ints) -> list[Shift]:
    """The clearest rise and fall of each entity that has one, the clearest first.

    documents: (entities, periods), those that name each. sizes: (periods,), all of them.
    """
    count = len(sizes)
    tested = np.flatnonzero(documents.sum(axis=1) >= FEWEST_DOCUMENTS)
    lengths = [1 << power for power in range(count.bit_length() + 1)]
    runs = np.array(sorted({(a, min(a + n, count)) for a in range(1, count) for n in lengths}))
    if not len(runs) or not len(tested):
        return []
    correction = float(np.log(2 * len(tested) * len(runs)))
    factorials = gammaln(np.arange(sizes.sum() + 1) + 1)
    found = []
    for entities in np.array_split(tested, 1 + len(tested) * len(runs) // _CELLS):
        table = documents[entities].toarray()
        for step in (1, -1):
            periods = range(count)[::step]
            for row, (a, b), log_p in _rises(table[:, ::step], sizes[::step], runs, factorials):
                if log_p + correction < np.log(LEVEL):
                    high, low = periods[a:b][::step], periods[:a][::step]
                    found.append(Shift(int(entities[row]), high, low, log_p + correction))
    return sorted(found, key=lambda shift: shift.log_p)


def _rises(
    table: Ints, sizes: Ints, runs: Ints, factorials: Doubles
) -> Iterator[tuple[int, list[int], float]]:
    """Each row's clearest run, with the logarithm of its p-value, if that is under LEVEL."""
    named = np.pad(table.cumsum(axis=1), ((0, 0), (1, 0)))
    held = np.append(0, sizes.cumsum())
    starts, ends = runs.T
    before, size_before, size = named[:, starts], held[starts], held[ends] - held[starts]
    within = named[:, ends] - before
    ratios = (NOTABLE_RATIO * size / np.maximum(size_before, 1)).astype(np.float32)
    rows, columns = np.nonzero((within >= FEWEST_DOCUMENTS) & (within >= before * ratios))
    log_p = np.zeros(within.shape, np.float32)
    log_p[rows, columns] = log_fisher(
        within[rows, columns],
        size[columns],
        before[rows, columns],
        size_before[columns],
        factorials,
    )
    best = log_p.argmin(axis=1)
    lowest = log_p[np.arange(len(table)), best]
    for row in np.flatnonzero(lowest < np.log(LEVEL)).tolist():
        yield row, runs[best[row]].tolist(), float(lowest[row])


def log_fisher(high: Ints, of_high: Ints, low: Ints, of_low: Ints, factorials: Doubles) -> Doubles:
    """A close upper bound on the one-sided p-value of `high / of_high` against `low / of_low`.

    Each term of the tail is at most r times the one before, so the tail is at most its first term
    over 1 − r. `factorials` holds their logarithms.
    """

    def ways(whole: Ints, part: Ints) -> Doubles:
        count: Doubles = factorials[whole] - factorials[part] - factorials[whole - part]
        return count

    first = ways(of_high, high) + ways(of_low, low) - ways(of_high + of_low, high + low)
    ratio = (of_high - high) / (high + 1) * low / (of_low - low + 1)
    bound: Doubles = np.minimum(first - np.log(np.maximum(1 - ratio, 1e-300)), 0)
    return bound
