"""Dates as people spell them. No day, month or century is ever made up."""

import datetime
import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import islice

from freshner.dates import Date, Precision
from freshner.errors import InputError
from freshner.io.faults import WholeFileError
from freshner.io.parsing import month_names

_LOOK_AHEAD = 10_000  # Dates searched for one that shows whether the day or the month is first.
_REMEMBERED = 4096  # Spellings kept parsed: eleven years of days.
_MONTHS = 12
_LONGEST = 100  # Characters in a date, with its weekday, time and zone.
_SERIAL_DIGITS = 5  # A spreadsheet's count of days has had as many since 1927.
_SECOND_DIGITS = 10  # Unix time with more is in milliseconds, as JavaScript and pandas write it.

_NO_DATE = {"", "-", "--", "na", "n/a", "#n/a", "nan", "nat", "null", "none", "n.d."}

_UNIX_TIME = re.compile(r"(-?[0-9]{1,13})(?:\.[0-9]+)?")
_DAY_AND_MONTH = re.compile(r"(?<![\d:])(\d\d?)(?:[-/_ ]|\. ?)(\d\d?)(?:[-/_ ]|\. ?)\d{4}(?!\d)")
# dateutil fills what is missing from a default, so a part that follows the default was missing.
_DEFAULTS = datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 3)


class DateReader:
    """Reads the dates of one file, all with the same order of day and month."""

    def __init__(
        self, date_format: str | None, ahead: Callable[[], Iterable[object]] = tuple
    ) -> None:
        """`ahead` gives the file's dates from the start. It is called only in case of doubt."""
        self._format = date_format
        self._ahead = ahead
        self._day_first: bool | None = None
        self._parsed = lru_cache(_REMEMBERED)(self._parse)

    def date(self, value: object, place: str) -> Date | None:
        if value is None:
            return None
        try:
            return self._parsed(value if type(value) is str else _spelled(value))
        except InputError as error:
            raise type(error)(str(error), place) from None

    def _parse(self, text: str) -> Date | None:
        if len(text) > _LONGEST:
            raise InputError(f"{text!r:.60}... is not a date. Name another `date_field=`.")
        if (text := text.strip()).casefold() in _NO_DATE:
            return None
        if self._format and (date := _in_format(text, self._format)):
            return date
        try:
            return Date.parse(text)
        except InputError:
            if self._format:
                raise InputError(
                    f"the date {text!r} does not fit `date_format='{self._format}'`."
                ) from None
        if date := self._in_figures(text) or _in_words(text) or month_names.date_in(text):
            return date
        if text.isdecimal() and len(text) >= _SERIAL_DIGITS:
            raise InputError(
                f"{text!r} is a number and not a date. If it is a spreadsheet's count of days, "
                "format the column as dates. If it is Unix time, give `date_format='%s'`."
            )
        raise InputError(
            f"{text!r} is not a date that can be read without guessing. Write it as 1994, 1994-05 "
            "or 1994-05-17, describe it as in `date_format='%d/%m/%y'`, or name another "
            "`date_field=`."
        )

    def _in_figures(self, text: str) -> Date | None:
        if not (found := _DAY_AND_MONTH.search(text)):
            return None
        day, month, year = int(found[1]), int(found[2]), int(found[0][-4:])
        if day != month and not self._is_day_first(text):
            day, month = month, day
        try:
            return Date(datetime.date(year, month, day), "day")
        except ValueError:
            raise InputError(
                f"{text!r} is not in the calendar with the {'day' if self._day_first else 'month'} "
                "first. Write all dates in one order, and give it as in `date_format='%d/%m/%Y'`."
            ) from None

    def _is_day_first(self, text: str) -> bool:
        if self._day_first is None:
            self._day_first = _order_shown_by([text])
        if self._day_first is None:
            self._day_first = _order_shown_by(islice(self._ahead(), _LOOK_AHEAD))
        if self._day_first is None:
            mark = re.findall(r"\d([-/_. ])", text)[0]
            raise WholeFileError(
                f"nothing shows whether the day or the month is first in {text!r}. Give "
                f"`date_format='%d{mark}%m{mark}%Y'` or `date_format='%m{mark}%d{mark}%Y'`."
            )
        return self._day_first


def _spelled(value: object) -> str:
    is_year = isinstance(value, float) and value.is_integer()  # In a column with gaps.
    return f"{value:.0f}" if is_year else str(value)


def _order_shown_by(values: Iterable[object]) -> bool | None:
    """Whether the day is first, going by the first date that can be read only one way."""
    for value in values:
        found = _DAY_AND_MONTH.search(str(value))
        if found and max(int(found[1]), int(found[2])) > _MONTHS:
            return int(found[1]) > _MONTHS
    return None


def _in_format(text: str, date_format: str) -> Date | None:
    if date_format == "%s":  # As for the `date` program. `strptime` lacks it.
        return _in_unix_time(text)
    directives = set(re.findall("%(.)", date_format))
    if not directives & set("YyGcx"):
        raise WholeFileError(f"`date_format='{date_format}'` has no year. Write it as in %d/%m/%Y.")
    try:
        day = datetime.datetime.strptime(text, date_format).date()
    except (ValueError, re.error):
        return None
    precision: Precision = "month" if directives & set("mbB") else "year"
    return Date(day, "day" if directives & set("djuwcx") else precision)


def _in_unix_time(text: str) -> Date | None:
    if not (found := _UNIX_TIME.fullmatch(text)):
        return None
    seconds = int(found[1]) // 1000 if len(found[1].lstrip("-")) > _SECOND_DIGITS else int(found[1])
    return Date(datetime.date(1970, 1, 1) + datetime.timedelta(seconds=seconds), "day")


def _in_words(text: str) -> Date | None:
    from dateutil import parser  # Late, since most files have ISO dates.

    try:
        one, other = (parser.parse(text, default=day, ignoretz=True).date() for day in _DEFAULTS)
    except (ValueError, ArithmeticError):
        return None
    if (one.year, one.month) != (other.year, other.month) or f"{one.year:04}" not in text:
        return None
    if one.day != other.day:
        return Date(one.replace(day=1), "month")
    return Date(one, "day")
