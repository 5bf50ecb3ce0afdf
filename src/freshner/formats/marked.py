"""A table to correct in a spreadsheet. Its names are marked in the text: [Ana Lima](PER) left."""

import re
from collections.abc import Iterable, Iterator

from freshner.document import Document
from freshner.errors import InputError
from freshner.formats import sheet
from freshner.formats.records import Record
from freshner.formats.spans import longest

HEADING = "marked_text"

_SAMPLE_KEYS = ("excerpt_of", "suggested")  # Scoring needs to know how a sample was drawn.
_SPECIAL = re.compile(r"[\[\]\\]")
_ESCAPED = re.compile(r"\\(.)")
_PLAIN = r"(?:\\.|[^\[\]])++"
_PIECE = re.compile(rf"\[(?P<name>{_PLAIN})\] ?\( *+(?P<label>[^\[\]()]++)\)|{_PLAIN}")


def write(documents: Iterable[Document]) -> Iterator[bytes]:
    rows = (
        [(each.id, str(each.date or ""), *map(each.meta.get, _SAMPLE_KEYS), _marked(each))]
        for each in documents
    )
    return sheet.write(("id", "date", *_SAMPLE_KEYS, HEADING), rows)


def unmarked(cell: str, place: str) -> Record:
    """The `text` and `spans` of a native record."""
    text, spans, at = "", [], 0
    while at < len(cell):
        if not (piece := _PIECE.match(cell, at)):
            raise InputError(
                f"the bracket in {cell[max(0, at - 20) : at + 40]!r} marks no name. Write a name "
                "as [Ana Lima](PER), and a bracket of the text itself as \\[ or \\].",
                place,
            )
        words = _ESCAPED.sub(r"\1", piece["name"] or piece[0])
        if piece["label"]:
            start, label = len(text), piece["label"].strip()
            spans.append({"start": start, "end": start + len(words), "label": label, "text": words})
        text, at = text + words, piece.end()
    return {"text": text, "spans": spans}


def _marked(document: Document) -> str:
    pieces, reached = [], 0
    for span in longest(document.spans or ()):
        before, name = _escaped(document.text[reached : span.start]), _escaped(span.text)
        pieces.append(f"{before}[{name}]({span.label})")
        reached = span.end
    # Unlike an apostrophe, a backslash is taken off again when the table is read.
    return sheet.inert("".join(pieces) + _escaped(document.text[reached:]), guard="\\")


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)
