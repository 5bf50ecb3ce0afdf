"""Names that are marked in a table's cell: [Ana Lima](PER) left."""

import re

from freshner.document import Document, flattened
from freshner.errors import InputError
from freshner.io.parsing.records import Record

HEADING = "marked_text"

_SPECIAL = re.compile(r"[\[\]\\]")
_ESCAPED = re.compile(r"\\(.)")
_PLAIN = r"(?:\\.|[^\[\]])++"
_PIECE = re.compile(rf"\[(?P<name>{_PLAIN})\] ?\( *+(?P<label>[^\[\]()]++)\)|{_PLAIN}")


def marked(document: Document) -> str:
    pieces, reached = [], 0
    for span in flattened(document.spans or ()):
        before, name = _escaped(document.text[reached : span.start]), _escaped(span.text)
        pieces.append(f"{before}[{name}]({span.label})")
        reached = span.end
    return "".join(pieces) + _escaped(document.text[reached:])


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


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)
