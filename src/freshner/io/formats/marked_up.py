"""Running text with its names marked in it or listed under it: one reader, and its variants."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain

from freshner.dates import Date
from freshner.document import Document, Span, flattened
from freshner.errors import InputError
from freshner.io import limits
from freshner.io.options import ReadOptions
from freshner.io.parsing import enamex, markup
from freshner.io.parsing.spans import SpanCleaner
from freshner.io.parsing.spelled_dates import DateReader
from freshner.io.parsing.tags import OUTSIDE, UNNAMED_LABEL, Tag, TaggedText
from freshner.io.reading.files import InputFile

Block = list[tuple[str, str]]  # A document's lines, each after its place.

_OPENNLP = re.compile(r"(<START(?::[^<>\s]+)?>|<END>)")
_KLUE = re.compile(r"<([^<>\n]+):([A-Z][A-Z_]{1,30})>")
_KLUE_LABELS = {"PS", "LC", "OG", "DT", "TI", "QT", "PER", "LOC", "ORG"}
_CONVINCING_MARKS = 3  # With other labels. One alone may be such as <xs:ID>.
_PASSAGE = re.compile(r"\ufeff?([\w.-]+)\|([ta])\|(.*)")
_MENTION = re.compile(r"([^\t]+)\t([0-9]{1,12})\t([0-9]{1,12})\t([^\t]*)\t([^\t]+)(?:\t.*)?")
_RELATION = re.compile(r"[^\t]+\t[^\t0-9][^\t]*\t.*")


@dataclass(frozen=True, slots=True)
class Variant:
    recognises: Callable[[str], bool]
    blocks: Callable[[InputFile], Iterable[Block]]
    document: Callable[[Block, SpanCleaner], Document]  # Its spans may yet need trimming.
    has_names: Callable[[InputFile], bool] = bool  # If not, the file is unlabeled.

    def read(self, file: InputFile, options: ReadOptions) -> Iterator[Document]:
        cleaner, dates = SpanCleaner(str(file), file.warnings), DateReader(options.date_format)
        is_labelled = None
        for block in self.blocks(file):
            try:
                document = self.document(block, cleaner)
                date = _date(document, options.date_field, dates, block[0][0])
            except InputError as error:
                file.warnings.skip(error, "a document")
                continue
            if is_labelled is None:
                is_labelled = bool(document.spans) or self.has_names(file)
            spans = cleaner.trimmed(document.text, document.spans or ()) if is_labelled else None
            yield replace(document, spans=spans, date=date, place=block[0][0])
        cleaner.finish()


def _date(document: Document, key: str | None, dates: DateReader, place: str) -> Date | None:
    """Corpora spell `<DATE>` in many private ways, so unasked it counts only if it is ISO."""
    if key:
        return dates.date(document.meta.get(key.upper()), place)
    with suppress(InputError):
        return Date.parse(document.meta.get("DATE", ""))
    return None


def _lines(file: InputFile) -> Iterator[Block]:
    for number, line in file.lines():
        if not line.isspace():
            yield [(file.place(number), line.rstrip("\r\n"))]


def _paragraphs(file: InputFile, opens: Callable[[str], bool] = str.isspace) -> Iterator[Block]:
    block: Block = []
    length = 0
    for number, line in file.lines():
        if block and (line.isspace() or opens(line)):
            yield block
            block, length = [], 0
        if not line.isspace():
            block.append((file.place(number), line.rstrip("\r\n")))
            length += len(line)
            limits.check_size("the document", length, len(block), block[0][0])
    if block:
        yield block


def _sgml_documents(file: InputFile) -> Iterator[Block]:
    """Each `<DOC>`, or else the whole file."""
    if enamex.has_documents(file.head()):
        return ([element] for element in markup.elements(file, "DOC"))
    return iter([[(str(file), markup.whole(file))]])


def _enamex(block: Block, cleaner: SpanCleaner) -> Document:
    [(place, source)] = block
    text, marked, fields = enamex.content(source, place)
    identifier = next((fields.pop(key) for key in enamex.ID_FIELDS if key in fields), None)
    ignore = [(span.start, span.end) for span in flattened(s for s in marked if not s.label)]
    names = [span for span in marked if span.label]
    return Document(text, names, identifier, ignore=ignore or (), meta=fields)


def _opennlp(block: Block, cleaner: SpanCleaner) -> Document:
    text = TaggedText()
    for place, line in block:
        tag = None  # For the next word, inside a name.
        for word in chain.from_iterable(map(str.split, _OPENNLP.split(line))):
            if not _OPENNLP.fullmatch(word):
                text.add(word, (tag,) if tag else OUTSIDE)
                tag = tag and Tag(tag.label)
            elif (word == "<END>") == (tag is None):
                problem = "stands inside a name" if tag else "closes no name"
                raise InputError(f"{word:.60} {problem}. Write <START:PER> Ana <END>.", place)
            else:
                label = word[:-1].partition(":")[2] or UNNAMED_LABEL
                tag = None if tag else Tag(label, opens=True)
        if tag:
            raise InputError(f"<START:{tag.label:.60}> has no <END> on its line. Add it.", place)
        text.end_line()
        if text.is_too_long:
            raise limits.too_many_tokens(block[0][0])
    return text.document(None, None, {}, block[0][0])


def _is_klue(head: str) -> bool:
    labels = [label for _, label in _KLUE.findall(head)]
    are_many = len(labels) >= _CONVINCING_MARKS and "</" not in head
    return are_many or not _KLUE_LABELS.isdisjoint(labels)


def _klue(block: Block, cleaner: SpanCleaner) -> Document:
    [(_, line)] = block
    first, *rest = _KLUE.split(line)
    pieces, spans, length = [first], [], len(first)
    for name, label, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        spans.append(Span(length, length + len(name), label))
        pieces += name, after
        length += len(name) + len(after)
    return Document("".join(pieces), spans)


def _is_title(line: str) -> bool:
    return bool((found := _PASSAGE.match(line)) and found[2] == "t")


def _pubtator(block: Block, cleaner: SpanCleaner) -> Document:
    identifier, passages, spans, places = None, [], [], []
    for place, line in block:
        if not (found := _PASSAGE.fullmatch(line) or _MENTION.fullmatch(line)):
            if _RELATION.fullmatch(line):
                continue
            raise InputError(
                f"{line!r:.80} is no title, abstract or name. A name's row has the id, the start, "
                "the end, the text and the label, with tabs between them.",
                place,
            )
        if found[1] != (identifier := identifier or found[1]):
            raise InputError(f"a row of {found[1]:.40} stands under {identifier}. Move it.", place)
        if found.re is _PASSAGE:
            passages.append(found[3])
        else:
            spans.append(Span(int(found[2]), int(found[3]), found[5].strip(), found[4]))
            places.append(place)
    text = " ".join(passages)
    return Document(text, cleaner.placed(text, spans, places), identifier)


VARIANTS = {
    "enamex": Variant(enamex.recognises, _sgml_documents, _enamex),
    "opennlp": Variant(
        lambda head: "<END>" in head and len(set(_OPENNLP.findall(head))) > 1, _paragraphs, _opennlp
    ),
    "klue": Variant(_is_klue, _lines, _klue),
    "pubtator": Variant(
        lambda head: _is_title(head.lstrip()),
        lambda file: _paragraphs(file, _is_title),
        _pubtator,
        lambda file: any(_MENTION.match(line) for _, line in file.lines()),
    ),
}
