"""SGML as corpora write it. Bare ampersands and unquoted attributes rule out an XML parser.

No declaration of an entity is read, so nothing is fetched and nothing expands.
"""

import html
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from freshner.document import Document
from freshner.errors import InputError
from freshner.io import limits
from freshner.io.options import is_encoding
from freshner.io.reading.files import InputFile

_DECLARATION = re.compile(r"""\s*<\?xml[^>]*\bencoding\s*=\s*["']([\w.:-]+)""")
_PROLOG = re.compile(r"(?:\s+|<!--.*?-->|<!DOCTYPE[^>[]*\[.*?\]\s*>|<[?!][^>]*>)*+", re.DOTALL)
_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)|<\?[^<>]*\?>|<!\[CDATA\[(?P<literal>.*?)(?:\]\]>|\Z)"
    r"|<(?P<closes>/?)(?P<name>[A-Za-z][\w|]*+)(?P<rest>(?:\s[^<>]*+|/)?)>",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""\b(\w++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]+))""")
_WHITESPACE = re.compile(r"\s+")
_ENTITY = re.compile(r"&#?\w{1,32};")
_ENDS = {"<!--": "-->", "<![CDATA[": "]]>"}  # Between these, a tag is not a tag.


class Mark(NamedTuple):
    """An opening or closing tag. Its name and its attributes' names are in upper case."""

    name: str
    closes: bool
    attributes: dict[str, str]


Parts = Iterator[Mark | str]


class GrowingText:
    """Grows a piece at a time. Whitespace is held back until a word follows it."""

    def __init__(self) -> None:
        self.length = 0
        self._pieces: list[str] = []
        self._gaps: list[str] = []
        self._in_new_line = True
        self._in_paragraphs = False  # Then line breaks and indentation are the XML's own.

    def __str__(self) -> str:
        return "".join(self._pieces)

    def add(self, piece: str) -> None:
        if self._in_paragraphs:
            piece = _WHITESPACE.sub(" ", piece)
        if self._in_new_line or (self._in_paragraphs and self._gaps):
            piece = piece.lstrip()
        if words := piece.rstrip():
            self._pieces.append("".join(self._gaps) + words)
            self.length += len(self._pieces[-1])
            self._gaps, self._in_new_line = [], False
        if gap := piece[len(words) :]:
            self._gaps.append(gap)

    def break_paragraph(self) -> None:
        self._in_paragraphs = True
        self.break_line()

    def break_line(self) -> None:
        self._gaps, self._in_new_line = ["\n"] if self.length else [], True


def after_prolog(head: str) -> str:
    """From the first element on, without the declarations and comments above it."""
    return _PROLOG.sub("", head, count=1)


def documents_from(
    file: InputFile, name: str, document: Callable[[Parts, str], Document]
) -> Iterator[Document]:
    """Make a document of each element of that name, given its parts and its place."""
    for place, source in elements(file, name):
        try:
            yield document(parts_of(source), place)
        except InputError as error:
            file.warnings.skip(error, "a document")


def elements(file: InputFile, name: str) -> Iterator[tuple[str, str]]:
    """The place and the source of each element, from its opening tag on."""
    opening, closing = re.compile(rf"(?i)<{name}"), re.compile(rf"(?i)</{name}\s*>")
    boundary = re.compile(rf"(?i)(<{name}(?=[\s>])|</{name}\s*>|<!--|-->|<!\[CDATA\[|\]\]>)")
    source: list[str] = []
    place, first, length, awaited = "", 0, 0, None
    for number, line in file.lines(_declared_encoding(file)):
        for piece in boundary.split(line):
            if awaited:
                awaited = None if piece == awaited else awaited
            elif piece in _ENDS:
                awaited = _ENDS[piece]
            elif opening.fullmatch(piece):
                if source:
                    file.warnings.skip(_unclosed(f"<{name}>", place), "a document")
                source, place, first, length = [""], file.place(number), number, 0
            elif closing.fullmatch(piece):
                if source:
                    yield place, "".join(source)
                else:
                    problem = f"this {piece} closes nothing. Put back its opening tag."
                    file.warnings.skip(InputError(problem, file.place(number)), "a document")
                source = []
            if source:
                source.append(piece)
                length += len(piece)
        if source:
            limits.check_size("the document", length, number - first + 1, place)
    if source or awaited:
        what, where = (f"<{name}>", place) if source else ("comment", str(file))
        file.warnings.skip(_unclosed(what, where), "the rest of a file")


def whole(file: InputFile) -> str:
    """The source of a file that is one document."""
    with file.text(_declared_encoding(file)) as stream:
        source = stream.read(limits.RECORD_CHARACTERS + 1)
    if len(source) > limits.RECORD_CHARACTERS:
        raise limits.too_long("the text", str(file))
    return after_prolog(source)


def parts_of(source: str) -> Parts:
    text: list[str] = []
    reached = 0
    for found in _MARKUP.finditer(source):
        text += _unescaped(source[reached : found.start()]), found["literal"] or ""
        reached = found.end()
        if found["name"]:
            yield "".join(text)
            text.clear()
            pairs = _ATTRIBUTE.findall(found["rest"])
            attributes = {key.upper(): _unescaped("".join(value)) for key, *value in pairs}
            yield (mark := Mark(found["name"].upper(), bool(found["closes"]), attributes))
            if found["rest"].endswith("/"):
                yield mark._replace(closes=True)
    yield "".join(text) + _unescaped(source[reached:])


def _unescaped(text: str) -> str:
    """Only what ends in a semicolon, for HTML would also take the `&reg` of `P&regional`."""
    return _ENTITY.sub(lambda found: html.unescape(found[0]), text) if "&" in text else text


def _declared_encoding(file: InputFile) -> str | None:
    if file.encoding or not (found := _DECLARATION.match(file.head())):
        return None
    if not is_encoding(found[1]):
        raise InputError(
            f"declares the unknown encoding {found[1]!r:.60}. Name another with `encoding=`.",
            str(file),
        )
    return found[1]


def _unclosed(what: str, place: str) -> InputError:
    return InputError(
        f"this {what} is never closed. If the file was cut off, copy it again.", place
    )
