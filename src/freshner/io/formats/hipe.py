"""HIPE's historical newspapers: columns under a header, and a blank line after each document."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from operator import itemgetter

from freshner.document import Document
from freshner.errors import InputError
from freshner.io import limits
from freshner.io.options import ReadOptions
from freshner.io.parsing.columns import Row, column_named, sample_of, splits
from freshner.io.parsing.spelled_dates import DateReader
from freshner.io.parsing.tags import TaggedText, parse_tag
from freshner.io.reading.files import InputFile

_DEFAULT_COLUMN = "NE-COARSE-LIT"
_FIELD = re.compile(r"# (?:\w++:)?(\w++) *+=(.*)")


def recognises(head: str) -> bool:
    return _DEFAULT_COLUMN in head.upper() and any(map(_header, head.splitlines()))


def read(file: InputFile, options: ReadOptions) -> Iterator[Document]:
    return _Reader(file, options).documents()


class _Reader:
    def __init__(self, file: InputFile, options: ReadOptions) -> None:
        sample = sample_of(file)
        top = next((at for at, line in enumerate(sample) if _header(line)), None)
        if top is None:
            raise InputError(
                f"a HIPE file starts with the columns TOKEN and {_DEFAULT_COLUMN}. "
                "For other column files, give `format='conll'`.",
                str(file),
            )
        self._file = file
        self._top = top
        self._header = header = _header(sample[top])
        rows = [line for line in sample[top:] if line.strip() and not line.startswith("# ")]
        self._split = max(splits(rows), key=lambda split: len(split(sample[top])) == len(header))
        self._token = header.index("TOKEN")
        choice = _DEFAULT_COLUMN if options.tag_column is None else options.tag_column
        self._tag = column_named(choice, header, len(header), str(file))
        self._flags = header.index("MISC") if "MISC" in header else self._tag
        self._date_key = options.date_field or "date"
        self._dates = DateReader(options.date_format, self._dates_ahead)

    def documents(self) -> Iterator[Document]:
        for _, rows in groupby(self._rows(), key=itemgetter(0)):
            try:
                yield from self._article(rows)
            except InputError as error:
                self._file.warnings.skip(error, "a document")

    def _rows(self) -> Iterator[tuple[int, int, Row]]:
        """The comments and rows, each after the number of its article and of its line."""
        article, has_tokens = 0, False
        for number, line in islice(self._file.lines(), self._top, None):
            row = self._split(line)
            ends = not row or recognises(line)  # The header recurs where files were joined.
            is_comment = not ends and row[0].startswith("# ")
            if has_tokens and (ends or (is_comment and "document_id" in _field(row))):
                article, has_tokens = article + 1, False
            if not ends and not (is_comment and has_tokens):
                has_tokens = not is_comment
                yield article, number, row

    def _article(self, rows: Iterable[tuple[int, int, Row]]) -> Iterator[Document]:
        text, place = TaggedText(), ""
        fields: dict[str, str] = {}
        width = 1 + max(self._token, self._tag, self._flags)
        for _, number, row in rows:
            if row[0].startswith("# "):
                fields |= _field(row)
                continue
            place = place or self._file.place(number)
            if not width <= len(row) <= len(self._header) or not (tag := parse_tag(row[self._tag])):
                raise InputError(
                    f"the row of {row[0]!r:.60} needs {len(self._header)} columns, with a tag such "
                    f"as B-pers or O under {self._header[self._tag]}. "
                    "Correct it, or give `tag_column=`.",
                    self._file.place(number),
                )
            if token := row[self._token]:
                text.add(token, tag, "" if "NoSpaceAfter" in row[self._flags] else " ")
            if "EndOfSentence" in row[self._flags]:
                text.end_sentence()
            if text.is_too_long:
                raise limits.too_many_tokens(place)
        if text:
            date = self._dates.date(fields.get(self._date_key), place)
            identifier = fields.pop("document_id", None)
            fields.pop("date", None)
            fields.pop("applicable_columns", None)  # It describes the file and not the article.
            yield text.document(identifier, date, fields, place)

    def _dates_ahead(self) -> Iterator[str]:
        fields = (_field(row) for _, _, row in self._rows())
        return (field[self._date_key] for field in fields if self._date_key in field)


def _header(line: str) -> Row:
    """The names of the columns, or none if the line is not a header."""
    names = [cell.strip('" \r\n\ufeff').upper() for cell in re.split("[\t,;]", line.rstrip())]
    return names if "TOKEN" in names and _DEFAULT_COLUMN in names else []


def _field(row: Row) -> dict[str, str]:
    """What a comment of the form `# key = value` says."""
    return {found[1]: found[2].strip()} if (found := _FIELD.match(row[0])) else {}
