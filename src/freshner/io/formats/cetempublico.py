"""CETEMPúblico and CETENFolha: unlabeled newspaper extracts, dated by their semester."""

import re
from collections.abc import Iterator

from freshner.dates import Date
from freshner.document import Document
from freshner.errors import InputError
from freshner.io.options import ReadOptions
from freshner.io.parsing.markup import Mark, Parts, after_prolog, documents_from
from freshner.io.reading.files import InputFile

_OPENING = re.compile(r"(?:<[^>]*>\s*)*?<ext\s[^>]*\bsem\s*=", re.IGNORECASE)
_SEMESTER = re.compile(r"([0-9]{2})([ab])")
_CENTURY = 1900  # Both corpora are of the 1990s.


def recognises(head: str) -> bool:
    return bool(_OPENING.match(after_prolog(head)))


def read(file: InputFile, options: ReadOptions) -> Iterator[Document]:
    return documents_from(file, "ext", _extract)


def _extract(parts: Parts, place: str) -> Document:
    fields = next((part.attributes for part in parts if isinstance(part, Mark)), {})
    # Every element is a title, a byline, a sentence or a list of them, so each gets a line.
    lines = (" ".join(part.split()) for part in parts if isinstance(part, str))
    return Document(
        "\n".join(filter(None, lines)),
        id=fields.get("N") or fields.get("ID"),
        date=_semester(fields.get("SEM"), place),
        meta={"section": fields["SEC"]} if "SEC" in fields else {},
        place=place,
    )


def _semester(spelling: str | None, place: str) -> Date | None:
    if spelling in (None, "nd"):  # "Não determinado".
        return None
    if not (found := _SEMESTER.fullmatch(spelling or "")):
        raise InputError(f"sem={spelling:.40} is not a semester. Write it as 92a or 92b.", place)
    return Date.parse(f"{_CENTURY + int(found[1])}H{'ab'.index(found[2]) + 1}")
