"""HAREM's golden collections of Portuguese: the first in SGML, the second in XML.

The first writes a name as `<PESSOA>Ana</PESSOA>`, the second as `<EM CATEG="PESSOA">Ana</EM>`.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from freshner.document import Document, Span, flattened
from freshner.errors import InputError
from freshner.io import limits
from freshner.io.options import ReadOptions
from freshner.io.parsing.markup import GrowingText, Mark, Parts, after_prolog, documents_from
from freshner.io.parsing.spans import SpanCleaner, trimmed
from freshner.io.reading.files import InputFile

_OPENING = re.compile(r"<colHAREM|<DOC>\s*<DOCID>|<DOC\s+DOCID\s*=")
_FIELDS = {"DOCID": "id", "GENERO": "genre", "ORIGEM": "origin"}
_STRUCTURE = {"DOC", "TEXTO", "P", "ALT"}
_IGNORED = "OMITIDO"


def recognises(head: str) -> bool:
    return bool(_OPENING.match(after_prolog(head)))


def read(file: InputFile, options: ReadOptions) -> Iterator[Document]:
    cleaner = SpanCleaner(str(file), file.warnings)

    def document(parts: Parts, place: str) -> Document:
        text, fields, marked = _content(_first_readings(parts), place)
        omitted = flattened(span for span in marked if span.label == _IGNORED)
        names = [span for span in marked if not _lies_in(span, omitted)]
        return Document(
            text,
            cleaner.trimmed(text, names),
            id=fields.pop("id", None),
            ignore=tuple((span.start, span.end) for span in omitted),
            meta=fields,
            place=place,
        )

    yield from documents_from(file, "DOC", document)
    cleaner.finish()


def _lies_in(span: Span, stretches: Sequence[Span]) -> bool:
    at = bisect_right(stretches, span.start, key=lambda stretch: stretch.start)
    return at > 0 and span.end <= stretches[at - 1].end


def _first_readings(parts: Iterable[Mark | str]) -> Iterator[Mark | str]:
    """Of `<ALT>one|other</ALT>`, only `one`."""
    in_alternatives = skipping = False
    opened: list[Mark] = []
    for part in parts:
        if isinstance(part, Mark) and part.name == "ALT":
            in_alternatives, skipping, opened = not part.closes, False, []
        elif skipping:
            continue
        elif isinstance(part, Mark):
            if in_alternatives and part.closes:
                del opened[-1:]
            elif in_alternatives:
                opened.append(part)
            yield part
        elif in_alternatives and "|" in part and all(mark.name == _IGNORED for mark in opened):
            yield part.partition("|")[0].rstrip()
            yield from (mark._replace(closes=True) for mark in opened)
            skipping = True
        else:
            yield part


def _content(parts: Iterable[Mark | str], place: str) -> tuple[str, dict[str, str], list[Span]]:
    """A document's text, its fields, and a span for each name and each omitted stretch."""
    text = GrowingText()
    fields: dict[str, str] = {}
    marked: list[tuple[int, int, str]] = []
    opened: list[tuple[Mark, int]] = []
    for part in parts:
        if isinstance(part, str):
            if opened and opened[-1][0].name in _FIELDS:
                fields[_FIELDS[opened[-1][0].name]] = part.strip()
            else:
                text.add(part)
        elif part.name == "P":
            text.break_paragraph()
        elif part.name in _STRUCTURE:
            if "DOCID" in part.attributes:
                fields["id"] = part.attributes["DOCID"]
        elif not part.closes:
            opened.append((part, text.length))
            if len(opened) > limits.DEPTH:
                raise limits.too_deep(place)
        elif opened and opened[-1][0].name == part.name:
            mark, start = opened.pop()
            if start < text.length:
                marked.append((start, text.length, _label(mark)))
        else:
            problem = f"</{part.name:.40}> after {str(text)[-40:]!r} closes nothing. Remove it."
            raise InputError(problem, place)
    whole = str(text)
    if opened:
        mark, start = opened[-1]
        problem = f"<{mark.name:.40}> before {whole[start:][:40]!r} is never closed. Close it."
        raise InputError(problem, place)
    return whole, fields, [Span(*trimmed(whole, start, end), label) for start, end, label in marked]


def _label(mark: Mark) -> str:
    """A vague label stays `A|B`. A name of no category can be neither right nor wrong."""
    categories = mark.attributes.get("CATEG", _IGNORED) if mark.name == "EM" else mark.name
    return "|".join(dict.fromkeys(filter(None, map(str.strip, categories.split("|"))))) or _IGNORED
