"""Group documents by period."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import fmean

from freshner.data.splits import shuffled
from freshner.dates import Date, Period, periods_of, years_in
from freshner.document import Document
from freshner.errors import InputError

Periods = Mapping[Period, Sequence[Document]]

_FIELD = "field:"


def by_period(
    documents: Sequence[Document], by: str, origin: int | None = None
) -> dict[Period, list[Document]]:
    """In order of time. The arguments are as for `periods_of`, or `by` is `field:NAME`."""
    if (field := field_of(by)) is not None:
        periods = _from_field(documents, field)
    else:
        periods = periods_of(_dates(documents), by, origin)
    groups: dict[Period, list[Document]] = {period: [] for period in sorted(set(periods))}
    for period, document in zip(periods, documents, strict=True):
        groups[period].append(document)
    return groups


def shuffled_by_period(
    documents: Sequence[Document], by: str, seed: int, origin: int | None = None, near: bool = True
) -> dict[Period, list[Document]]:
    """Each period's documents in random order, with only the first copy of a repeated text.

    With `near`, near-copies count as copies.
    """
    by_period(documents, by, origin)  # So that an error names the first bad document of the file.
    return by_period([copies[0] for copies in shuffled(documents, seed, near)], by, origin)


def holes(periods: Sequence[Period], by: str) -> list[tuple[Period, Period]]:
    """The neighbours between which the calendar has other periods."""
    if by.startswith(_FIELD):
        return []
    length = years_in(by)
    return [(a, b) for a, b in pairwise(periods) if round((b.time - a.time) / length) > 1]


def require_successive(periods: Periods, by: str) -> None:
    """A field may name groups that run side by side, such as sections. They have no gaps."""
    named = by.startswith(_FIELD) and _times_of([period.name for period in periods]) is None
    for a, b in pairwise(periods):
        overlap = False
        if named:
            earlier, later = (sorted(date.time for date in _dates(periods[p])) for p in (a, b))
            overlap = earlier[3 * (len(earlier) - 1) // 4] > later[len(later) // 4]
        if overlap or a.time == b.time:
            raise InputError(
                f"`by={by!r}` gives {a.name!r} and {b.name!r}, which cover much the same time. "
                "A study needs periods that follow one another. To study one of these groups, "
                "select it with `where=`, and give `by=` a unit such as year."
            )


def field_of(by: str) -> str | None:
    return by.removeprefix(_FIELD) if by.startswith(_FIELD) else None


def _dates(documents: Sequence[Document]) -> list[Date]:
    if undated := [document for document in documents if document.date is None]:
        way_out = "Give each a `date`, or name the field that holds it with `date_field=`."
        if len(undated) < len(documents):
            way_out += " `since=` selects only the dated ones."
        raise InputError(
            f"has no date, and in all {len(undated):,} of the {len(documents):,} documents have "
            f"none. {way_out}",
            undated[0].place or "A document",
        )
    return [document.date for document in documents if document.date]


def _from_field(documents: Sequence[Document], key: str) -> list[Period]:
    """A value that is a date gives its own time. Any other takes the mean of its documents'."""
    values = [value_of(document, key) for document in documents]
    groups: dict[str, list[Document]] = {}
    for value, document in zip(values, documents, strict=True):
        groups.setdefault(value, []).append(document)
    times = _times_of(list(groups)) or {
        value: fmean(date.time for date in _dates(group)) for value, group in groups.items()
    }
    return [Period(times[value], value) for value in values]


def _times_of(values: Sequence[str]) -> dict[str, float] | None:
    """None unless all are dates."""
    try:
        return {value: Date.parse(value).time for value in values}
    except InputError:
        return None


def value_of(document: Document, key: str) -> str:
    value = document.date if key == "date" else document.meta.get(key)
    if value is None:
        raise InputError(
            f"has no field {key!r}. It has: {', '.join(document.meta) or 'no other fields'}.",
            document.place or "A document",
        )
    return str(value)
