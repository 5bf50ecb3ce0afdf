"""The date of records that have no `date`, but one other key that plainly holds it."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from freshner.dates import Date
from freshner.errors import InputError
from freshner.io.faults import Warnings, WholeFileError
from freshner.io.parsing.spelled_dates import DateReader

# Without case and spacing, the likeliest first. A date of birth or of a change is not the text's.
_RANKS = (
    "(date|time)?(of)?(published|publish|publication|pub)(at|on|date|time|datetime)?",
    "date|datum|data|fecha|datetime|timestamp|(date)?(posted|issued|created)(at|on|date)?",
    "day|time",
    "year",
)
_RECORDS = 100  # In which such a key must turn up.


class OtherDateKey:
    """A guess, so a value that is no date gives a warning and stops nothing."""

    def __init__(
        self, reader: Callable[[str], DateReader], origin: str, warnings: Warnings
    ) -> None:
        self._reader = reader
        self._warn = partial(warnings.give, place=origin)
        self._chosen: tuple[str, DateReader] | None = None
        self._records_left = _RECORDS

    def give_up(self) -> None:
        self._records_left, self._chosen = 0, None

    def date(self, record: Mapping[str, object], place: str) -> Date | None:
        if self._records_left:
            self._records_left -= 1
            self._choose(record)
        if not self._chosen:
            return None
        key, reader = self._chosen
        try:
            return reader.date(record.get(key), place)
        except InputError as error:
            self._warn(f"a document is left without a date. {error}")
            if isinstance(error, WholeFileError):
                self.give_up()
            return None

    def _choose(self, record: Mapping[str, object]) -> None:
        plain = {key: re.sub(r"[\W_]", "", str(key)).casefold() for key in record}
        for rank in _RANKS:
            readers = {k: self._reader(k) for k, name in plain.items() if re.fullmatch(rank, name)}
            found = [(k, reader) for k, reader in readers.items() if _is_date(record[k], reader)]
            if not found:
                continue
            self.give_up()
            keys = " and ".join(repr(key) for key, _ in found)
            if len(found) > 1:
                self._warn(f"{keys} may hold the date, and neither is read. Give `date_field=`.")
            else:
                self._chosen = found[0]
                self._warn(f"the dates are taken from {keys}. `date_field=` names another key.")
            return


def _is_date(value: object, reader: DateReader) -> bool:
    try:
        return not isinstance(value, dict | list) and reader.date(value, "") is not None
    except InputError as error:
        return isinstance(error, WholeFileError)  # Only the order of day and month is in doubt.
