"""Column files: a token and its tag to a row, and a blank line after each sentence."""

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
from freshner.io.options import ReadOptions
from freshner.io.parsing import provenance
from freshner.io.parsing.columns import (
    DOCUMENT_MARKER,
    SAMPLE_LINES,
    Layout,
    Row,
    has_tags,
    layout_of,
    sample_of,
)
from freshner.io.parsing.spelled_dates import DateReader
from freshner.io.parsing.tags import UNKNOWN, Tag, TaggedText, numbered_tag, parse_tag
from freshner.io.reading.files import InputFile
from freshner.io.writing.tagged_tokens import tagged_sentences

logger = logging.getLogger(__name__)

SUFFIXES = (".conll", ".iob", ".iob1", ".iob2", ".bio", ".bioes", ".bilou", ".tsv")

_FIELD = re.compile(r"# ?([^\W\d][\w:. -]{0,80}?) {1,80}= *+(.*\S|)\s*+")
_MARKER = re.compile(rf'[\s"\ufeff]*{DOCUMENT_MARKER}|"?# ?newdoc\b(?!"?\t\S)')
_MARK = re.compile(rf" ({'|'.join(provenance.KEYS)}|{LABELLED_FOR})=([\w%.~:/,-]*)")
_ID_KEYS = ("id", "newdoc id")
_QUOTED_OR_INTEGER = re.compile(r'".*"|0|-?[1-9][0-9]{0,17}')


def recognises(head: str) -> bool:
    return head.lstrip().startswith(DOCUMENT_MARKER) or has_tags(head.splitlines())


def read(file: InputFile, options: ReadOptions) -> Iterator[Document]:
    sample = sample_of(file)
    if any(line.strip() and not _MARKER.match(line) and not _field(line) for line in sample):
        yield from _Reader(file, options, sample).documents()


class _Reader:
    def __init__(self, file: InputFile, options: ReadOptions, sample: list[str]) -> None:
        self._file = file
        self._options = options
        self._layout = layout_of(sample, options, str(file))
        self._body_line = _line_after_header(sample, self._layout)
        self._marked = any(map(_MARKER.match, sample))  # If not, a sentence is a document.
        self._date_key = options.date_field or "date"
        self._dates = DateReader(options.date_format, self._dates_ahead)
        self._text = TaggedText()
        self._first_line = 0
        self._comments: dict[str, str] = {}  # Those since the last token.
        self._fields: dict[str, str] = {}  # Those that came before the document's first token.
        self._sentence_name = ""
        self._empty_tokens = 0
        self._spoiled = False  # Whether the document has a bad row, and is being skipped.

    def documents(self) -> Iterator[Document]:
        layout = self._layout
        for number, line in self._file.lines():
            if _MARKER.match(line):
                yield from self._end_document()
                self._marked = True
                self._note(line)
                self._comments |= {key: unquote(value) for key, value in _MARK.findall(line)}
            elif line.startswith(("#", '"#')) and self._is_comment(line):
                self._note(line)
            elif not (row := layout.split(line)):
                yield from self._end_sentence()
            elif number >= self._body_line and row != layout.header:
                if layout.sentence is not None and self._starts_sentence(row, layout.sentence):
                    yield from self._end_sentence()
                try:
                    self._add(row, line, number)
                except InputError as error:
                    self._file.warnings.skip(error, "a document")
                    self._spoiled = True
        yield from self._end_document()
        if self._empty_tokens:
            self._file.warn(f"rows skipped for having no token: {self._empty_tokens}.")

    def _add(self, row: Row, line: str, number: int) -> None:
        layout = self._layout
        if not layout.fits(row):
            raise InputError(
                f"the row {line.strip()!r:.80} does not have as many columns as the others "
                f"({layout.width}). Give each token its tag. If a token has spaces, part columns "
                "by tabs.",
                self._file.place(number),
            )
        tag = UNKNOWN if layout.tag is None else self._tag(row[layout.tag], number)
        if not (token := row[layout.token].strip()):
            self._empty_tokens += 1
            return
        if self._spoiled:
            return
        if not self._text.in_sentence:
            if not self._text:
                self._first_line, self._fields = number, self._comments
            self._comments = {}
            tag = tag._replace(opens=True) if tag.label else tag
        self._text.add(token, tag)
        if self._text.is_too_long:
            raise limits.too_many_tokens(self._file.place(self._first_line))

    def _tag(self, spelling: str, number: int) -> Tag:
        if spelling.isdecimal():
            return numbered_tag(spelling, self._options.tag_names, self._file.place(number))
        if tag := parse_tag(spelling):
            return tag
        if spelling and self._layout.bare_labels:
            return Tag(spelling)
        raise InputError(
            f"{spelling!r:.60} is not a tag such as B-PER, I-PER or O. "
            "Correct it, or name another column with `tag_column=`.",
            self._file.place(number),
        )

    def _is_comment(self, line: str) -> bool:
        """`#` may also be a token, or begin a hashtag."""
        layout = self._layout
        row, line = layout.split(line), layout.unquoted(line)
        if not line.startswith("#"):
            return False
        if _field(line) or layout.token > 0:  # In the second case, no token starts a line.
            return True
        if layout.tag is None:
            return line.startswith("# ") and len(line.split()) > 1
        spelling = row[layout.tag] if layout.fits(row) else ""
        numbered = self._options.tag_names and spelling.isdecimal()
        if parse_tag(spelling) or spelling in layout.bare_labels or numbered:
            return False
        return line.startswith("# ") or not self._text.in_sentence

    def _starts_sentence(self, row: Row, column: int) -> bool:
        """The column may name a sentence on each of its rows, or only on the first."""
        if column >= len(row) or row[column] in ("", self._sentence_name):
            return False
        self._sentence_name = row[column]
        return True

    def _note(self, line: str) -> None:
        if field := _field(self._layout.unquoted(line)):
            self._comments[field[1]] = field[2]

    def _end_sentence(self) -> Iterator[Document]:
        self._text.end_sentence("\n")
        if not self._marked:
            yield from self._end_document()

    def _end_document(self) -> Iterator[Document]:
        text, spoiled = self._text, self._spoiled
        self._text, self._spoiled = TaggedText(), False
        if spoiled and not text:  # Its comments must not pass to the next document.
            self._comments = {}
        if spoiled or not text:
            return
        fields, place = self._fields, self._file.place(self._first_line)
        keys = _ID_KEYS if self._marked else (*_ID_KEYS, "sent_id")
        identifier = next((_identifier(fields[key]) for key in keys if key in fields), None)
        try:
            date = self._dates.date(fields.get(self._date_key), place)
        except InputError as error:
            self._file.warnings.skip(error, "a document")
            return
        meta = {key: _identifier(fields[key]) for key in provenance.KEYS if key in fields}
        document = text.document(identifier, date, meta, place)
        if LABELLED_FOR in fields:
            document = replace(document, labelled_for=str(_identifier(fields[LABELLED_FOR])))
        if document.ignore:
            self._file.warn("tokens tagged _ are neither scored nor learned from. O means no name.")
        yield document

    def _dates_ahead(self) -> Iterator[str]:
        fields = (_field(self._layout.unquoted(line)) for _, line in self._file.lines())
        return (field[2] for field in fields if field and field[1] == self._date_key)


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


def _field(line: str) -> re.Match[str] | None:
    """A comment of the form `# key = value`."""
    return _FIELD.fullmatch(line)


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
