"""Choosing documents by their date and their fields."""

from collections.abc import Iterable, Iterator

from freshner.dates import Date
from freshner.document import Document
from freshner.errors import InputError
from freshner.io.options import ReadOptions
from freshner.io.parsing.records import field_at
from freshner.io.reading.files import InputFile


class Selection:
    """`since`, `until` and `where`. As a string, it is those options as they are typed."""

    def __init__(self, options: ReadOptions) -> None:
        self._since = Date.parse(str(options.since)) if options.since else None
        self._until = Date.parse(str(options.until)) if options.until else None
        self._where = {key: _spelled(value) for key, value in (options.where or {}).items()}
        if self._since and self._until and self._since.first > self._until.last:
            raise InputError(f"`since='{self._since}'` is later than `until='{self._until}'`.")

    def __bool__(self) -> bool:
        return bool(self._since or self._until or self._where)

    def __str__(self) -> str:
        given = {"since": self._since, "until": self._until}
        typed = [f"`{keyword}='{date}'`" for keyword, date in given.items() if date]
        return " ".join(typed + [f"`where={dict([pair])}`" for pair in self._where.items()])

    def of(self, documents: Iterable[Document], file: InputFile) -> Iterator[Document]:
        undecided = 0
        for document in documents:
            if all(_has(document, key, value) for key, value in self._where.items()):
                in_time = self._in_time(document.date)
                undecided += in_time is None
                if in_time:
                    yield document
        if undecided:
            file.warn(
                f"documents left out for having no date, or one too coarse for {self}: {undecided}."
            )

    def _in_time(self, date: Date | None) -> bool | None:
        """None if the date cannot tell, as 1994 cannot for `since='1994-06'`."""
        since, until = self._since, self._until
        if date is None:
            return None if since or until else True
        if (since and date.last < since.first) or (until and date.first > until.last):
            return False
        if (since and date.first < since.first) or (until and date.last > until.last):
            return None
        return True


def selectable(document: Document) -> dict[str, object]:
    """What `where` can ask about."""
    fields = {"id": document.id, "date": document.date}
    return {**document.meta, **{key: value for key, value in fields.items() if value is not None}}


def _has(document: Document, key: str, wanted: str) -> bool:
    found = field_at(selectable(document), key)
    return wanted in map(_spelled, found if isinstance(found, list) else [found])


def _spelled(value: object) -> str:
    """A value as it is written in a JSON file, less the quotes."""
    if value is None:
        return "null"
    return str(value).lower() if isinstance(value, bool) else str(value)
