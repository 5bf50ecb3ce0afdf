"""Column files: a token and its tag to a row, and a blank line after each sentence.

One reader serves all the kinds in `io/columns/`.
"""

import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from urllib.parse import quote, unquote

import msgspec

from freshner.document import LABELLED_FOR, Document
from freshner.errors import InputError
from freshner.io import limits
from freshner.io.columns.dialect import FIELD, MARKER, Dialect
from freshner.io.columns.layout import (
    DOCUMENT_MARKER,
    SAMPLE_LINES,
    Layout,
    Row,
    has_tags,
    sample_of,
)
from freshner.io.columns.standards import Hipe, dialect_of
from freshner.io.options import ReadOptions
from freshner.io.parsing import provenance, unknown_labels
from freshner.io.parsing.spelled_dates import DateReader
from freshner.io.parsing.tags import TaggedText
from freshner.io.reading.files import InputFile
from freshner.io.writing.tagged_tokens import tagged_sentences

logger = logging.getLogger(__name__)

SUFFIXES = (".conll", ".iob", ".iob1", ".iob2", ".bio", ".bioes", ".bilou", ".tsv")

_MARK = re.compile(rf" ({'|'.join(provenance.KEYS)}|{LABELLED_FOR})=([\w%.~:/,-]*)")
_ID_KEYS = ("id", "newdoc id")
_QUOTED_OR_INTEGER = re.compile(r'".*"|0|-?[1-9][0-9]{0,17}')


def recognises(head: str) -> bool:
    lines = head.splitlines()
    whole = lines if head.endswith(("\n", "\r")) else lines[:-1] or lines
    return head.lstrip().startswith(DOCUMENT_MARKER) or bool(dialect_of(whole)) or has_tags(lines)


def read(file: InputFile, options: ReadOptions) -> Iterator[Document]:
    sample = sample_of(file)
    if all(line.isspace() or MARKER.match(line) or FIELD.fullmatch(line) for line in sample):
        return
    kind = Hipe if options.format == "hipe" else dialect_of(sample) or Dialect
    try:
        dialect = kind(file, options, sample)
    except InputError:
        unknown_labels.require_none("".join(sample), str(file))
        raise
    yield from _Reader(file, options, dialect, sample).documents()


class _Reader:
    """Finds the sentences, the documents and their fields. The dialect reads the rows."""

    def __init__(
        self, file: InputFile, options: ReadOptions, dialect: Dialect, sample: list[str]
    ) -> None:
        self._file = file
        self._dialect = dialect
        self._body_line = _line_after_header(sample, dialect.layout)
        # If not, a blank line ends a document.
        self._marked = dialect.marks_documents and any(map(dialect.marker.match, sample))
        self._date_key = options.date_field or "date"
        self._dates = DateReader(options.date_format, self._dates_ahead)
        self._text = TaggedText()
        self._first_line = self._last_line = 0  # Of the document's rows.
        self._comments: dict[str, str] = {}  # Those since the last token.
        self._fields: dict[str, str] = {}  # Those that came before the document's first token.
        self._sentence_name = ""
        self._spoiled = False  # Whether the document has a bad row, and is being skipped.

    def documents(self) -> Iterator[Document]:
        dialect, layout = self._dialect, self._dialect.layout
        for number, line in self._file.lines():
            if dialect.marker.match(line):
                yield from self._end_document()
                self._marked = dialect.marks_documents
                self._comments |= dialect.fields(line)
                self._comments |= {key: unquote(value) for key, value in _MARK.findall(line)}
            elif line.startswith(("#", '"#')) and dialect.is_comment(line, self._text.in_sentence):
                dialect.hear(line)
                self._comments |= dialect.fields(line)
            elif not (row := layout.split(line)):
                yield from self._end_sentence()
            elif number >= self._body_line and row != layout.header:
                if layout.sentence is not None and self._starts_sentence(row, layout.sentence):
                    yield from self._end_sentence()
                self._add(row, line, number)
        yield from self._end_document()
        if dialect.empty_rows:
            self._file.warn(f"rows skipped for having no token: {dialect.empty_rows}.")

    def _add(self, row: Row, line: str, number: int) -> None:
        if not self._first_line:
            self._first_line, self._fields = number, self._comments
        if self._comments or self._comments is self._fields:
            self._comments = {}
        self._last_line = number
        try:
            self._dialect.add(row, line, self._text)
        except InputError as error:
            self._spoil(error)
        if self._text.is_too_long:
            self._spoil(limits.too_many_tokens(None), self._first_line)
            self._text = TaggedText()

    def _spoil(self, error: InputError, line: int | None = None) -> None:
        """Raise the error with its place, or skip the document."""
        placed = type(error)(str(error), self._file.place(line or self._last_line))
        self._file.warnings.skip(placed, "a document")
        self._spoiled = True

    def _starts_sentence(self, row: Row, column: int) -> bool:
        """The column may name a sentence on each of its rows, or only on the first."""
        if column >= len(row) or row[column] in ("", self._sentence_name):
            return False
        self._sentence_name = row[column]
        return True

    def _end_sentence(self) -> Iterator[Document]:
        if self._marked:
            self._close_sentence()
        else:
            yield from self._end_document()

    def _close_sentence(self) -> None:
        try:
            self._dialect.end_sentence(self._text)
        except InputError as error:
            self._spoil(error)

    def _end_document(self) -> Iterator[Document]:
        self._close_sentence()
        text, spoiled, first_line = self._text, self._spoiled, self._first_line
        self._text, self._spoiled, self._first_line = TaggedText(), False, 0
        if spoiled or not text:
            return
        fields, place = self._fields, self._file.place(first_line)
        keys = _ID_KEYS if self._marked else (*_ID_KEYS, "sent_id")
        identifier = next((_identifier(fields[key]) for key in keys if key in fields), None)
        try:
            date = self._dates.date(fields.get(self._date_key), place)
        except InputError as error:
            self._file.warnings.skip(error, "a document")
            return
        meta = {key: _identifier(fields[key]) for key in provenance.KEYS if key in fields}
        document = self._dialect.finished(text.document(identifier, date, meta, place), fields)
        if LABELLED_FOR in fields:
            document = replace(document, labelled_for=str(_identifier(fields[LABELLED_FOR])))
        if document.ignore:
            self._file.warn(self._dialect.unknown_tags)
        yield document

    def _dates_ahead(self) -> Iterator[str]:
        fields = (self._dialect.fields(line) for _, line in self._file.lines())
        return (field[self._date_key] for field in fields if self._date_key in field)


def write(documents: Iterable[Document]) -> Iterator[bytes]:
    """Two columns, in IOB2. Documents get a marker only if some need one."""
    blocks = _blocks(documents)
    # A reader takes all that precedes an early marker for one document, so look as far ahead.
    ahead, marked = [], False
    for marker, block, needs_marker in islice(blocks, SAMPLE_LINES):
        ahead.append((marker, block, needs_marker))
        if marked := needs_marker:
            break
    for marker, block, needs_marker in chain(ahead, blocks):
        marked |= needs_marker
        yield (marker + block if marked else block).encode()


def _blocks(documents: Iterable[Document]) -> Iterator[tuple[str, str, bool]]:
    """Each document's marker, its lines, and whether it has several sentences or any marks.

    The marks stand in the marker's row, since many readers take a comment for a token and a tag.
    """
    blank = 0
    for document in documents:
        if not (sentences := tagged_sentences(document)):
            blank += 1
            continue
        lines = [] if document.id is None else [f"# id = {_spelled(document.id)}\n"]
        if document.date:
            lines.append(f"# date = {document.date}\n")
        for sentence in sentences:
            lines += (f"{token}\t{tag}\n" for token, tag in sentence)
            lines.append("\n")
        pairs = provenance.marks_of(document).items()
        spelled = "".join(f" {key}={quote(_spelled(value), safe=':/,')}" for key, value in pairs)
        yield (
            f"{DOCUMENT_MARKER}{spelled}\tO\n\n",
            "".join(lines),
            len(sentences) > 1 or bool(pairs),
        )
    if blank:
        logger.warning("Blank documents left out, since a column file cannot hold them: %d.", blank)


def _line_after_header(sample: list[str], layout: Layout) -> int:
    rows = enumerate(map(layout.split, sample), 1)
    return next(number + 1 for number, row in rows if row == layout.header) if layout.header else 1


def _identifier(spelling: str) -> str | int:
    if _QUOTED_OR_INTEGER.fullmatch(spelling):
        try:
            identifier: str | int = msgspec.json.decode(spelling)
        except msgspec.DecodeError:
            return spelling
        return identifier
    return spelling


def _spelled(identifier: str | int) -> str:
    """An id as it is, or in quotes if it would not read back the same."""
    plain = str(identifier)
    if plain.isprintable() and _identifier(plain.strip()) == identifier:
        return plain
    return msgspec.json.encode(identifier).decode()
