"""Dates that keep their precision, and the periods that group them."""

import calendar
import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, Self, get_args

from freshner.errors import InputError

Precision = Literal["day", "week", "month", "quarter", "semester", "year"]

_UNITS: tuple[Precision, ...] = get_args(Precision)
_MONTHS = {"year": 12, "semester": 6, "quarter": 3, "month": 1}
_DAYS_PER_YEAR = 365.2425
_ISO = re.compile(
    r"""(?P<year>\d{4}) (?:
          -?H(?P<semester>[12]) | -?Q(?P<quarter>[1-4]) | -?W(?P<week>\d\d)
        | -(?P<month>\d\d?) (?: -(?P<day>\d\d?) (?: [T\ ]\d\d?:\d\d.* )? )?
    )?""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


@dataclass(frozen=True, order=True, slots=True)
class Date:
    """A stretch of the calendar, from a year down to a day: `1994`, `1994H1`, `1994-05-17`."""

    first: datetime.date
    precision: Precision
    written: str = field(default="", compare=False, repr=False)  # Keeps a time of day.

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read an ISO date at any precision. Other spellings are the readers' business."""
        text = text.strip()
        if not (found := _ISO.fullmatch(text)):
            raise InputError(
                f"{text!r} is not a date. Write it as 1994, 1994H1, 1994Q2, 1994-05 or 1994-05-17."
            )
        try:
            match {name: int(digits) for name, digits in found.groupdict().items() if digits}:
                case {"year": year, "month": month, "day": day}:
                    return cls(datetime.date(year, month, day), "day", text if ":" in text else "")
                case {"year": year, "week": week}:
                    return cls(datetime.date.fromisocalendar(year, week, 1), "week")
                case {"year": year, "month": month}:
                    return cls(datetime.date(year, month, 1), "month")
                case {"year": year, "quarter": quarter}:
                    return cls(datetime.date(year, 3 * quarter - 2, 1), "quarter")
                case {"year": year, "semester": semester}:
                    return cls(datetime.date(year, 6 * semester - 5, 1), "semester")
                case _:
                    return cls(datetime.date(int(found["year"]), 1, 1), "year")
        except ValueError as error:
            raise InputError(f"{text!r} is not in the calendar: {error}.") from None

    @property
    def last(self) -> datetime.date:
        if self.precision in _MONTHS:
            year, month = self.first.year, self.first.month + _MONTHS[self.precision] - 1
            return datetime.date(year, month, calendar.monthrange(year, month)[1])
        return self.first + datetime.timedelta(days=6 if self.precision == "week" else 0)

    @property
    def time(self) -> float:
        """The middle of the stretch, in years. 1994 gives 1994.5."""
        if self.precision in _MONTHS:
            return self.first.year + (self.first.month - 1 + _MONTHS[self.precision] / 2) / 12
        return 1 + (self.first.toordinal() + self.last.toordinal() - 1) / 2 / _DAYS_PER_YEAR

    def widened(self, precision: Precision) -> "Date":
        """The stretch of that precision which holds this one."""
        first = self.first
        if precision in _MONTHS:
            first = first.replace(month=first.month - (first.month - 1) % _MONTHS[precision], day=1)
        elif precision == "week":
            first -= datetime.timedelta(days=first.weekday())
        wider = Date(first, precision)
        if wider.last < self.last:
            raise InputError(
                f"the date {self} does not fall within one {precision}. "
                f"Choose longer periods, or give dates to the {precision}."
            )
        return wider

    def __str__(self) -> str:
        year, month = f"{self.first.year:04}", self.first.month
        match self.precision:
            case "year":
                return year
            case "semester":
                return f"{year}H{(month + 5) // 6}"
            case "quarter":
                return f"{year}Q{(month + 2) // 3}"
            case "month":
                return f"{year}-{month:02}"
            case "week":
                return "{:04}-W{:02}".format(*self.first.isocalendar())
            case "day":
                return self.written or self.first.isoformat()


@dataclass(frozen=True, order=True, slots=True)
class Period:
    time: float  # Its middle, in years. The gap between two periods is the difference.
    name: str


def periods_of(dates: Sequence[Date], by: str, origin: int | None = None) -> list[Period]:
    """The period of each date. `by` is a calendar unit, `decade`, or a count of years like `5y`.

    Decades follow the calendar. Counted years start at `origin`, or with the earliest date's.
    """
    if by in _UNITS:
        stretches = [date.widened(by) for date in dates]
        return [Period(stretch.time, str(stretch)) for stretch in stretches]
    years = [date.first.year for date in dates]
    if by == "decade":
        return [Period(year - year % 10 + 5, f"{year - year % 10}s") for year in years]
    if not re.fullmatch(r"[1-9][0-9]{0,3}y", by):
        raise InputError(
            f"{by!r} is not a period. Use {', '.join(_UNITS)}, decade, "
            "a count of years such as 5y, or field:NAME."
        )
    length, origin = int(by[:-1]), origin or min(years, default=0)
    firsts = [year - (year - origin) % length for year in years]
    return [
        Period(first + length / 2, f"{first}-{first + length - 1}" if length > 1 else str(first))
        for first in firsts
    ]


def years_in(by: str) -> float:
    """The length of a period that `periods_of` takes."""
    day = 1 / _DAYS_PER_YEAR
    lengths = {"day": day, "week": 7 * day, "decade": 10}
    lengths |= {unit: months / 12 for unit, months in _MONTHS.items()}
    return lengths.get(by) or int(by.removesuffix("y"))
