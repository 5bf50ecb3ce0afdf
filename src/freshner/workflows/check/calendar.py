"""Which period each document is in, for a text that is too large to hold."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean, median

from freshner.data.periods import by_period, field_of, require_successive, value_of
from freshner.dates import Date, Period, years_in
from freshner.document import Document
from freshner.errors import InputError
from freshner.parallel.executor import Executor
from freshner.parallel.mapreduce import Number, sum_over
from freshner.text.coverage import Dates

MOST_PERIODS = 400  # Each keeps a sample of its words, and its names.

_CHOICES = ("day", "week", "month", "quarter", "year", "5y", "decade", "20y", "50y")
_MOST_CHOSEN = 24
_DYING = 0.25  # Of the mean month's text.
_ENOUGH_CHARACTERS = 200_000  # News has 500 names in a third of this, and speeches in most of it.

UNDATED = Period(float("-inf"), "undated")

Key = tuple[Date | None, str | None]  # A document's date, and its value of the field to go by.


@dataclass(frozen=True)
class LastMonth:
    """It would be lost in a longer period that the user did not choose."""

    month: Date
    is_dying: bool

    @classmethod
    def of(cls, sizes: Counter[Key], periods: dict[Key, Period]) -> "LastMonth | None":
        """None if it is a period by itself, or if the dates are too coarse."""
        months: Counter[Date] = Counter()
        dates = {key: key[0] for key in sizes if key[0]}
        for key, date in dates.items():
            if date.precision not in ("day", "month"):
                return None
            months[date.widened("month")] += sizes[key]
        last = max(periods.values())
        if len({d.widened("month") for key, d in dates.items() if periods[key] == last}) < 2:
            return None
        return cls(max(months), months[max(months)] < _DYING * fmean(months.values()))

    def has(self, document: Document) -> bool:
        return document.date is not None and document.date.first >= self.month.first


@dataclass(frozen=True)
class Calendar:
    by: str | None
    periods: dict[Key, Period]
    last_month: LastMonth | None = None

    @classmethod
    def of(cls, documents: Iterable[Document], by: str | None, executor: Executor) -> "Calendar":
        """Reads the documents once. With no `by`, it takes the shortest periods that are full."""
        sizes = sum_over(documents, partial(_sizes, by), _added, Counter[Key](), executor)
        if not sizes:
            raise InputError("there are no documents to check.")
        calendar = cls(by, periods_for(sizes, by)) if by else cls._fitting(sizes)
        if (count := len(set(calendar.periods.values()))) > MOST_PERIODS:
            raise InputError(
                f"`by={by!r}` makes {count:,} periods, and the limit is {MOST_PERIODS}. "
                "Choose longer ones, or select some with `since=`."
            )
        if by or calendar.by == "week":
            return calendar
        return replace(calendar, last_month=LastMonth.of(sizes, calendar.periods))

    @classmethod
    def _fitting(cls, sizes: Counter[Key]) -> "Calendar":
        undated: dict[Key, Period] = {key: UNDATED for key in sizes if not key[0]}
        dated = [key for key in sizes if key[0]]
        for by in _CHOICES if dated else ():
            try:
                periods = periods_for(dated, by)
            except InputError:  # The dates are not that precise.
                continue
            totals: Counter[Period] = Counter()
            for key, period in periods.items():
                totals[period] += sizes[key]
            if len(totals) == 1 and by in _CHOICES[_CHOICES.index("year") + 1 :]:
                break  # It would be named for years that the text does not have.
            full = len(totals) == 1 or median(totals.values()) >= _ENOUGH_CHARACTERS
            if full and len(totals) <= _MOST_CHOSEN:
                return cls(by, periods | undated)
        dates = Dates.of(date for date, _ in dated)
        return cls(
            None, dict.fromkeys(dated, Period(0, f"{dates.first} to {dates.last}")) | undated
        )

    @property
    def years(self) -> float:
        """The length of a period. Where that is unknown, it is taken for a month."""
        return years_in(self.by if self.by and not field_of(self.by) else "month")

    @property
    def newest(self) -> list[Period]:
        """The last period, and any that may be as new: undated text, or groups side by side."""
        periods = sorted(set(self.periods.values()))
        if not self.is_in_order:
            return periods
        return [period for period in periods if period in (UNDATED, periods[-1])]

    @property
    def is_in_order(self) -> bool:
        """False for groups that may run side by side, such as the sections of a newspaper."""
        if not field_of(self.by or ""):
            return True
        groups: dict[Period, list[Document]] = {p: [] for p in sorted(self.periods.values())}
        for (date, _), period in self.periods.items():
            groups[period].append(Document("", date=date))
        try:
            require_successive(groups, self.by or "")
        except InputError:
            return False
        return True

    def __call__(self, document: Document) -> Period:
        return self.periods[key_for(document, self.by)]

    def place(self, document: Document) -> Period | None:
        """The period of a document from another text, if this one has that period.

        Where either has no dates, it is the latest.
        """
        key, dated = key_for(document, self.by), [known for known in self.periods if known[0]]
        if key in self.periods:
            return self.periods[key]
        if not key[0] or not (dated or self.by):
            return max(self.periods.values())
        if field_of(self.by or ""):
            return None
        if not self.by:
            return self.periods[dated[0]]
        # The earliest date stands with it, since counted years begin there.
        first = min(dated, key=lambda known: self.periods[known])
        try:
            period = periods_for([first, key], self.by)[key]
        except InputError:  # Its date spans several periods, and it goes to the latest.
            start, end = key[0].first, key[0].last
            within = [p for (d, _), p in self.periods.items() if d and start <= d.first <= end]
            return max(within, default=None)
        return period if period in self.periods.values() else None


def _sizes(by: str | None, batch: list[Document], _: Number) -> Counter[Key]:
    sizes: Counter[Key] = Counter()
    for document in batch:
        if by and not field_of(by) and not document.date:
            raise InputError(
                "has no date. Give it one, name its field with `date_field=`, or leave `by=` out.",
                document.place or "A document",
            )
        sizes[key_for(document, by)] += len(document.text)
    return sizes


def _added(sizes: Counter[Key], later: Counter[Key]) -> Counter[Key]:
    sizes.update(later)  # `+` would drop the key of an empty text.
    return sizes


def key_for(document: Document, by: str | None) -> Key:
    date, field = document.date, field_of(by or "")
    return date, value_of(document, field) if field else None


def periods_for(keys: Collection[Key], by: str) -> dict[Key, Period]:
    field = field_of(by) or ""
    stand_ins = [Document("", date=date, meta={field: value}) for date, value in keys]
    try:
        groups = by_period(stand_ins, by)
    except InputError:
        if not field:
            raise
        # Without dates, the groups are in the order in which the text brings them.
        order = {value: at for at, value in enumerate(dict.fromkeys(value for _, value in keys))}
        return {key: Period(order[key[1]], str(key[1])) for key in keys}
    return {(d.date, d.meta[field]): period for period, members in groups.items() for d in members}
