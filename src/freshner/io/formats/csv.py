"""Separated values. Read, a row is a document. Written, a row is a name."""

import csv
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from freshner.document import Document
from freshner.errors import InputError
from freshner.io import limits
from freshner.io.exports import documents_in
from freshner.io.options import ReadOptions
from freshner.io.parsing.records import Record
from freshner.io.reading.files import InputFile
from freshner.io.rows import Row, header_among, no_header, records_under
from freshner.io.writing import sheet

SUFFIXES = (".csv",)

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"  # In a table of one column, every comma is part of the text.
_NOT_HEADINGS = tuple("[{<|")  # They open JSON, markup or a table in Markdown.
_HEADER_LINES = 200
_HEADER_CHARACTERS = 50_000  # Of one line. A spreadsheet may pad it to 16,384 columns.
_CONTEXT_CHARACTERS = 60  # On each side of a name: about ten words.
_COLUMNS = ("id", "date", "name", "label", "score", "start", "end", "context")


class _Header(NamedTuple):
    line: int
    cells: Row
    separator: str
    spaced: bool  # Whether a space follows each separator, as people type it.


def has_header(head: str, options: ReadOptions) -> bool:
    """Whether a file that begins so is a table, under any suffix."""
    lines = head.splitlines()[:_HEADER_LINES]
    return _has_tabbed_header(lines, options) or any(
        _has_punctuated_header(lines, mark, options) for mark in ",;|" if mark in head
    )


def read(file: InputFile, options: ReadOptions) -> Iterator[Document]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_CHARACTERS))
    header = _header(file, options)

    def records() -> Iterator[tuple[str, Record]]:
        placed = file.place(header.line), header.cells
        return records_under(placed, _rows(file, header), options, file.warnings)

    return documents_in(records, options, str(file), file.warnings)


def tabulate(documents: Iterable[Document]) -> sheet.Table:
    return sheet.Table(_COLUMNS, map(_names, documents))


def _has_punctuated_header(lines: list[str], mark: str, options: ReadOptions) -> bool:
    """Prose has these marks too, but with a space after them, and not as many on each line."""
    if (at := header_among((_cells(line, mark) for line in lines), options)) is None:
        return False
    width = len(_cells(lines[at], mark))
    if width == 1 or lines[at].lstrip().startswith(_NOT_HEADINGS):
        return False
    below = csv.reader(lines[at + 1 :], delimiter=mark, skipinitialspace=True)
    fits = [len(row) == width for row in below if row]
    if f"{mark} " in lines[at]:
        return at == 0 and len(fits) > 1 and all(fits[:-1]) and fits[1]  # The last may be cut off.
    return at == 0 or 2 * sum(fits) > len(fits)


def _has_tabbed_header(lines: list[str], options: ReadOptions) -> bool:
    rows = [_cells(line, "\t") for line in lines if "\t" in line]
    if (at := header_among(rows, options)) is None:
        return False
    # Under a title, the rows below must bear the header out.
    below = [row for row in rows[at + 1 :] if len(row) == len(rows[at])]
    return at == 0 or (sum(map(bool, rows[at])) > 1 and 2 * len(below) > len(rows) - at - 1)


def _header(file: InputFile, options: ReadOptions) -> _Header:
    lines = [line[:_HEADER_CHARACTERS] for _, line in islice(file.lines(), _HEADER_LINES)]
    tables = {mark: [_cells(line, mark) for line in lines] for mark in _SEPARATORS}
    found = []
    for mark, rows in tables.items():
        if (at := header_among(rows, options)) is not None:
            separator = mark if len(rows[at]) > 1 else _NO_SEPARATOR
            spaced = 0 < lines[at].count(mark) == lines[at].count(f"{mark} ")
            found.append(_Header(at + 1, rows[at], separator, spaced))
    if not found:
        widest = max(tables.values(), key=lambda rows: _usual_width(rows))
        raise no_header(widest, options, str(file))
    # A text below a lone heading may look like a wider header. Only a title is that short.
    return min(found, key=lambda header: (header.separator == _NO_SEPARATOR, header.line))


def _usual_width(rows: list[Row]) -> int:
    return sorted(len(row) for row in [*rows, ()])[(len(rows) + 1) // 2]


def _cells(line: str, separator: str) -> Row:
    with suppress(csv.Error):
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return []


def _rows(file: InputFile, header: _Header) -> Iterator[tuple[str, Row]]:
    taken: list[tuple[int, str]] = []  # The lines of the row being read.

    def lines() -> Iterator[str]:
        length = 0
        for number, line in islice(file.lines(), header.line, None):
            length = len(line) + (length if taken else 0)
            taken.append((number, line))
            if len(taken) > 1:  # One line has been measured already.
                limits.check_size("the row", length, len(taken), file.place(taken[0][0]))
            yield line

    separator, width = header.separator, len(header.cells)
    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=header.spaced, strict=True)
    while True:
        try:
            if (row := next(reader, None)) is None:
                return
            yield file.place(taken[0][0]), row
        except csv.Error:
            split = [(at, line.rstrip("\r\n").split("\t")) for at, line in taken if line.strip()]
            if separator == "\t" and all(len(cells) == width for _, cells in split):
                # Scripts join cells with tabs and quote nothing, so these quotes are text.
                yield from ((file.place(at), cells) for at, cells in split)
            else:
                what = f"lines {taken[0][0]} to {taken[-1][0]}" if len(taken) > 1 else "a record"
                file.warnings.skip(_stray_quote(file.place(taken[0][0])), what)
        taken.clear()


def _stray_quote(place: str) -> InputError:
    return InputError(
        "a quote opens a cell here, but none closes it at the cell's end. Double the quotes "
        'within a quoted cell, as in "say ""no""". If the file was cut off, copy it again.',
        place,
    )


def _names(document: Document) -> sheet.Rows:
    source = document.place if document.id is None else document.id
    where, text = (source, str(document.date or "")), document.text
    return [
        (*where, s.text, s.label, s.score, s.start, s.end, _context(text, s.start, s.end))
        for s in document.spans or ()
    ]


def _context(text: str, start: int, end: int) -> str:
    """The name among whole words, where the script has spaces."""
    first, last = max(0, start - _CONTEXT_CHARACTERS), end + _CONTEXT_CHARACTERS
    if first:
        first = max(first, text.find(" ", first - 1, start))
    if last < len(text) and (space := text.rfind(" ", end, last + 1)) >= 0:
        last = space
    return text[first:last]
