"""Which entities rise or fall in their share of the documents, by more than chance.

An entity rises if a run of periods names it more often than all the periods before it, by Fisher's
exact test. A fall is a rise with time reversed. Runs of 1, 2, 4... periods are tried from every
start, so a burst is found as well as a step. Bonferroni's correction is over all the entities, runs
and both directions: where dates mean nothing, the chance of any finding at all is under LEVEL.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.special import gammaln

from freshner.kernels.compiled import Doubles, Ints

LEVEL = 0.05
FEWEST_DOCUMENTS = 4  # Fewer are an anecdote, and testing them would only raise the bar for all.
NOTABLE_RATIO = 1.5  # In a large archive, smaller changes are certain and of no interest.

_CELLS = 1_000_000  # Entities times periods that are tested at once.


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
    lengths = 1 << np.arange(count.bit_length() + 1)
    runs = len({(start, min(start + n, count)) for start in range(1, count) for n in lengths})
    if not runs or not len(tested):
        return []
    correction = float(np.log(2 * len(tested) * runs))
    factorials = gammaln(np.arange(sizes.sum() + 1) + 1)
    found = []
    for entities in np.array_split(tested, 1 + len(tested) * count // _CELLS):
        table = documents[entities].toarray()
        for step in (1, -1):
            periods = range(count)[::step]
            log_p, starts, ends = _rises(table[:, ::step], sizes[::step], lengths, factorials)
            for row in np.flatnonzero(log_p + correction < np.log(LEVEL)).tolist():
                high, low = periods[starts[row] : ends[row]], periods[: starts[row]]
                corrected = float(log_p[row]) + correction
                found.append(Shift(int(entities[row]), high[::step], low[::step], corrected))
    return sorted(found, key=lambda shift: shift.log_p)


def _rises(
    table: Ints, sizes: Ints, lengths: Ints, factorials: Doubles
) -> tuple[Doubles, Ints, Ints]:
    """For each row, the logarithm of the p-value of its clearest run, and that run's bounds.

    Only the runs that start where the entity is named are worked out.
    """
    named, held = np.pad(table.cumsum(axis=1), ((0, 0), (1, 0))), np.append(0, sizes.cumsum())
    rows, starts = np.nonzero(table[:, 1:])
    starts += 1
    before, of_before = named[rows, starts], held[starts]
    lowest, bounds = np.zeros(len(table)), np.zeros((2, len(table)), np.int64)
    for length in lengths:
        ends = np.minimum(starts + length, len(sizes))
        within, of_within = named[rows, ends] - before, held[ends] - of_before
        is_notable = within * of_before >= NOTABLE_RATIO * before * of_within
        at = np.flatnonzero(is_notable & (within >= FEWEST_DOCUMENTS))
        log_p = log_fisher(within[at], of_within[at], before[at], of_before[at], factorials)
        np.minimum.at(lowest, rows[at], log_p)
        best = at[log_p == lowest[rows[at]]]
        bounds[:, rows[best]] = starts[best], ends[best]
    return lowest, bounds[0], bounds[1]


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
