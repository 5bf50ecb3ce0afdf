"""The periods of a text, and the column in which each document is counted."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median

import numpy as np

from freshner.data.periods import field_of
from freshner.dates import Period, periods_of
from freshner.errors import InputError
from freshner.kernels.compiled import Doubles, Ints
from freshner.notes import Note
from freshner.workflows.check.calendar import Calendar, Key, periods_for

MOST_PERIODS = 1000

_CHOICES = ("day", "week", "month", "quarter", "year", "5y", "decade", "20y", "50y")
_MOST_CHOSEN = 36  # A small chart shows no more.
_ENOUGH_DOCUMENTS = 20  # In the median period. With fewer, a share jumps with each document.


@dataclass(frozen=True, eq=False)
class Timeline:
    """There is a column for each period, and a last one for the documents without a date."""

    by: str | None
    periods: Sequence[Period]
    columns: Ints  # For each of the text's dates.
    documents: Ints  # (columns,)
    is_in_order: bool  # False for groups that run side by side, such as a paper's sections.

    @classmethod
    def of(cls, dates: Sequence[Key], documents: Counter[Key], by: str | None) -> "Timeline":
        dated = [key for key in dates if key[0] or field_of(by or "")]
        by = (by or _fitting(dated, documents)) if dated else None
        period_of = periods_for(dated, by) if by else {}
        periods = sorted(set(period_of.values()))
        if len(periods) > MOST_PERIODS:
            raise InputError(
                f"`by={by!r}` makes {len(periods):,} periods, and the limit is {MOST_PERIODS:,}. "
                "Choose longer ones, or select some with `since=`."
            )
        numbers: dict[Period | None, int] = {period: at for at, period in enumerate(periods)}
        columns = np.array([numbers.get(period_of.get(key), len(periods)) for key in dates])
        sizes = np.bincount(columns, [documents[key] for key in dates], len(periods) + 1)
        return cls(
            by, periods, columns, sizes.astype(np.int64), Calendar(by, period_of).is_in_order
        )

    @property
    def names(self) -> list[str]:
        return [period.name for period in self.periods]

    @property
    def times(self) -> Doubles:
        """(columns,) In years. NaN where a column has no place in time."""
        times = [period.time if self.is_in_order else np.nan for period in self.periods]
        return np.array([*times, np.nan])

    @property
    def can_change(self) -> bool:
        return self.is_in_order and len(self.periods) > 1

    def notes(self) -> Iterator[Note]:
        if not self.periods:
            yield Note(
                "undated",
                "The text has no dates, so there are leaders and no trends. If a field holds the "
                "dates, name it with `date_field=`.",
            )
        elif undated := int(self.documents[-1]):
            yield Note(
                "undated_documents",
                "Documents without a date count in the totals, and in no period: {count:,}.",
                count=undated,
            )
        if len(self.periods) == 1:
            template = "All the dated text is of {period}, so nothing can rise or fall."
            yield Note("one_period", template, period=self.periods[0].name)
        elif not self.is_in_order:
            template = "The groups do not follow one another in time, so nothing rises or falls."
            yield Note("unordered_groups", template)


def require_unit(by: str | None) -> None:
    """Refuse a slip before the text is read."""
    if by is not None and not field_of(by):
        periods_of([], by)


def _fitting(dated: Sequence[Key], documents: Counter[Key]) -> str:
    """The shortest periods that are few and full. If none are, the longest that are several."""
    chosen = None
    for by in _CHOICES:
        try:
            period_of = periods_for(dated, by)
        except InputError:  # The dates are not that precise.
            continue
        sizes = Counter[Period]()
        for key, period in period_of.items():
            sizes[period] += documents[key]
        if len(sizes) == 1:
            return chosen or by
        chosen = by
        is_long = _CHOICES.index(by) >= _CHOICES.index("year")
        if len(sizes) <= _MOST_CHOSEN and (is_long or median(sizes.values()) >= _ENOUGH_DOCUMENTS):
            break
    return chosen or _CHOICES[-1]
