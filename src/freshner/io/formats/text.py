"""Plain text. A file is a document, and a date in its name is its date."""

import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from freshner.dates import Date
from freshner.document import Document
from freshner.errors import InputError
from freshner.io import limits
from freshner.io.options import ReadOptions
from freshner.io.parsing.spelled_dates import DateReader
from freshner.io.reading.files import InputFile, Pipe

logger = logging.getLogger(__name__)

SUFFIXES = (".txt", ".text", ".md", "")

_Slot = tuple[str, int]  # A file's name without its numbers, and the rank of one of them.

_YEAR = r"(?:1[6-9]|20)\d\d"  # From the first newspapers on. Other numbers are not years.
_YEAR_FIRST = [
    re.compile(rf"(?<!\d)({_YEAR}){rest}(?!\d)", re.ASCII)
    for rest in (r"[-_./](\d\d?)[-_./](\d\d?)", r"(\d\d)(\d\d)(?:\d{4}|\d{6})?")
]
_YEAR_LAST = re.compile(rf"(?<!\d)\d\d?[-_.]\d\d?[-_.]{_YEAR}(?!\d)", re.ASCII)
_PART_OF_YEAR = re.compile(rf"(?<!\d)({_YEAR})(?:[-_./](\d\d)|[-_]?([HQW]\d\d?))(?!\d)", re.ASCII)
_FOUR_DIGITS = re.compile(r"(?<!\d)\d{4}(?!\d)", re.ASCII)
_NUMBER = re.compile(r"[0-9]+")
_DATED = re.compile(rf"{_YEAR}(?:\d\d)*")
_FIGURES = re.compile(r"\d+(?:[-_.]\d+)*", re.ASCII)


def read(file: InputFile, options: ReadOptions) -> Iterator[Document]:
    if not options.format and isinstance(file, Pipe) and file.is_feed():
        logger.info(
            "%s goes on, so each line is a document. `format='text'` makes it all one.", file
        )
        yield from read_lines(file, options)
        return
    with file.text() as stream:
        text = stream.read(limits.RECORD_CHARACTERS + 1)
    if len(text) > limits.RECORD_CHARACTERS:
        raise limits.too_long("the text", str(file))
    if isinstance(file, Pipe):
        yield Document(text, place=str(file))
    else:
        date = _date_in_name(file, options.date_format)
        yield Document(text, id=file.name, date=date, place=str(file))


def read_lines(file: InputFile, options: ReadOptions) -> Iterator[Document]:
    """A document for each line that is not blank."""
    date = None if isinstance(file, Pipe) else _date_in_name(file, options.date_format)
    for number, line in file.lines():
        if not line.isspace():
            yield Document(line.rstrip("\r\n"), date=date, place=file.place(number))


def _date_in_name(file: InputFile, date_format: str | None) -> Date | None:
    """The most precise date in the file's path within the folder given, as in `1994/05/a.txt`."""
    if date_format and (figures := _FIGURES.findall(file.path.name)):
        return DateReader(date_format).date(max(figures, key=len), str(file))
    if date := _first_date(_YEAR_FIRST, file.name):
        return date
    dates, numbered, counters = _habits_of(file.neighbours())
    if found := _YEAR_LAST.search(file.name):
        return dates.date(found[0], str(file))
    own = "" if numbered else _without_counters(file.path.name, counters)
    name = file.name.removesuffix(file.path.name) + own
    years = [year for year in _FOUR_DIGITS.findall(name) if re.fullmatch(_YEAR, year)]
    return _first_date([_PART_OF_YEAR], name) or (Date.parse(years[0]) if years else None)


def _first_date(patterns: list[re.Pattern[str]], name: str) -> Date | None:
    for pattern in patterns:
        for found in pattern.finditer(name):
            with suppress(InputError):  # Figures that are not in the calendar are something else.
                return Date.parse("-".join(filter(None, found.groups())))
    return None


@lru_cache(maxsize=16)
def _habits_of(neighbours: frozenset[str]) -> tuple[DateReader, bool, set[_Slot]]:
    """What only a file's neighbours can show.

    That is the order of day and month, and whether the files are numbered: `1994.txt` has no date
    if it stands beside `0001.txt` or `2500.txt`. Nor has `a_1994.txt` beside `a_12.txt`, which has
    another kind of number in the same slot.
    """
    names = sorted(neighbours)
    numbers = (_FOUR_DIGITS.findall(name) for name in names)
    numbered = any(found and not re.search(_YEAR, " ".join(found)) for found in numbers)
    counters = {
        slot for name in names for slot, number in _slots(name) if not _DATED.fullmatch(number[0])
    }
    return DateReader(None, lambda: names), numbered, counters


def _slots(name: str) -> Iterator[tuple[_Slot, re.Match[str]]]:
    shape = _NUMBER.sub("/", name)
    return (((shape, rank), number) for rank, number in enumerate(_NUMBER.finditer(name)))


def _without_counters(name: str, counters: set[_Slot]) -> str:
    for slot, number in list(_slots(name)):
        if slot in counters and _FOUR_DIGITS.fullmatch(number[0]):
            name = f"{name[: number.start()]}xxxx{name[number.end() :]}"
    return name
