"""A table to correct in a spreadsheet. Its names are marked in the text: [Ana Lima](PER) left."""

from collections.abc import Iterable

from freshner.document import CONFIRMED, LABELLED_FOR, TAGGED_BY, Document
from freshner.io.parsing.brackets import HEADING, marked
from freshner.io.parsing.provenance import SAMPLE_KEYS, marks_of
from freshner.io.writing import sheet

_COLUMNS = ("id", "date", *SAMPLE_KEYS, HEADING, TAGGED_BY, LABELLED_FOR, CONFIRMED)


def tabulate(documents: Iterable[Document]) -> sheet.Table:
    return sheet.Table(_COLUMNS, ([_row(document)] for document in documents))


def _row(document: Document) -> list[object]:
    # Unlike an apostrophe, a backslash is taken off again when the table is read.
    cell = sheet.inert(marked(document), guard="\\")
    known = {"id": document.id, "date": str(document.date or ""), HEADING: cell}
    return list(map((known | marks_of(document)).get, _COLUMNS))
