"""Dates whose month is a word of another language than English."""

import datetime
import re
import unicodedata
from functools import cache
from typing import NamedTuple

from freshner.dates import Date

# Not all that Babel has: each takes some milliseconds to load, and adds abbreviations that clash.
_LANGUAGES = """af ar bg ca cs cy da de de_AT el es et eu fi fr ga gl he hr hu id is it lt lv ms nb
    nl pl pt ro ru sk sl sq sr sr_Latn sv sw tr uk"""
_WORD = re.compile(r"[^\W\d_]+")
_TIME = re.compile(r"\d\d?[:h]\d\d(?::\d\d)?(?: ?(?:[+-]\d\d:?\d\d|uhr|[a-z]{1,4}\b))?")
_COUNTED = re.compile(r"(\d{4}) ?[年년] ?(?:(\d\d?) ?[月월] ?(?:(\d\d?) ?[日일号])?|$)")
_LONGEST_FILLER = 3  # Letters, as in "de", "del" and the "er" of "1er".


class _Language(NamedTuple):
    months: dict[str, int]
    others: frozenset[str]  # Weekdays, and the words of its patterns for dates.


def date_in(text: str) -> Date | None:
    """None unless the languages that read the text best agree: `listopad` is two months."""
    text = _TIME.sub(" ", _plain(text))
    if counted := _COUNTED.match(unicodedata.normalize("NFC", text).strip()):
        return _date(*(int(number) for number in counted.groups() if number))
    numbers, words = sorted(re.findall(r"\d+", text), key=len), _WORD.findall(text)
    if [len(number) for number in numbers] not in ([4], [1, 4], [2, 4]):
        return None
    readings = [reading for language in _languages() if (reading := _reading(words, language))]
    months = {month for fillers, month in readings if fillers == min(readings)[0]}
    return _date(int(numbers[-1]), *months, *map(int, numbers[:-1])) if len(months) == 1 else None


def _reading(words: list[str], language: _Language) -> tuple[int, int] | None:
    """How many words the language does not account for, and the month."""
    named = [word for word in words if word in language.months]
    if len(named) > 1 and named[0] in language.others:  # In Spanish, "mar" is Tuesday too.
        del named[0]
    rest = set(words).difference(named, language.others)
    is_read = len(named) == 1 and all(len(word) <= _LONGEST_FILLER for word in rest)
    return (len(rest), language.months[named[0]]) if is_read else None


def _date(year: int, month: int | None = None, day: int | None = None) -> Date | None:
    try:
        first = datetime.date(year, 1 if month is None else month, 1 if day is None else day)
    except ValueError:
        return None
    return Date(first, "day" if day else "month" if month else "year")


@cache
def _languages() -> list[_Language]:
    from babel import Locale  # Late, since most files have ISO dates.

    languages = []
    for locale in map(Locale.parse, _LANGUAGES.split()):
        forms = [
            (use, size) for use in ("format", "stand-alone") for size in ("abbreviated", "wide")
        ]
        months = {
            max(words, key=len): number
            for use, size in forms
            for number, name in locale.months[use][size].items()
            if (words := _WORD.findall(_plain(name)))
        }
        # People also cut a name after three letters, where no other month begins so.
        for short in {name[:3] for name in months}:
            if len(fitting := {n for name, n in months.items() if name.startswith(short)}) == 1:
                months[short] = fitting.pop()
        others = [name for use, size in forms for name in locale.days[use][size].values()]
        others += re.findall("'(.*?)'", locale.date_formats["full"].pattern)
        languages.append(_Language(months, frozenset(_WORD.findall(_plain(" ".join(others))))))
    return languages


def _plain(text: str) -> str:
    """Without case and accents, which people and old systems drop."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
