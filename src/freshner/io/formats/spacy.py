"""spaCy's DocBin. A document's id, date and other keys travel in its user data."""

import zlib
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from freshner.document import Document
from freshner.errors import InputError
from freshner.extras import optional
from freshner.io import limits
from freshner.io.exports import documents_in
from freshner.io.options import ReadOptions
from freshner.io.parsing.provenance import marks_of
from freshner.io.parsing.records import Record, fields_of, json_line
from freshner.io.parsing.spans import trimmed
from freshner.io.parsing.tags import OUTSIDE, UNKNOWN, Tag, names_in
from freshner.io.reading.files import InputFile
from freshner.io.writing.tagged_tokens import tagged_tokens

SUFFIXES = (".spacy",)

_ATTRIBUTES = ("ENT_IOB", "ENT_TYPE", "SENT_START")
_SPAN_GROUP = "sc"  # Where spaCy's span categoriser keeps its spans.
_BLOCK_BYTES = 1 << 14  # Unpacks to 17 MB at most.


def read(file: InputFile, options: ReadOptions) -> Iterator[Document]:
    spacy = optional("spacy", "spacy", "reading a DocBin", str(file))
    content = _content(file)

    def records() -> Iterator[tuple[str, Record]]:
        try:
            docs = spacy.tokens.DocBin().from_bytes(content).get_docs(spacy.vocab.Vocab())
            for number, doc in enumerate(docs, 1):
                yield f"{file}, document {number}", _record(doc)
        except Exception as error:  # spaCy checks nothing, so a damaged file raises anything.
            raise InputError(
                f"is not a DocBin that spaCy can read ({error!r:.100}). Write it again.", str(file)
            ) from None

    return documents_in(records, options, str(file), file.warnings)


def write(documents: Iterable[Document]) -> Iterator[bytes]:
    spacy = optional("spacy", "spacy", "writing a DocBin")
    docs, vocabulary = spacy.tokens.DocBin(_ATTRIBUTES, store_user_data=True), spacy.vocab.Vocab()
    for document in documents:
        fields = msgspec.json.decode(json_line(fields_of(document) | marks_of(document), document))
        fields = {key: value for key, value in fields.items() if key not in ("text", "ignore")}
        try:
            docs.add(spacy.tokens.Doc(vocabulary, user_data=fields, **_columns(document)))
        except (ValueError, OverflowError) as error:
            raise InputError(f"spaCy cannot hold the document: {error}.", document.place) from None
    yield docs.to_bytes()


def _content(file: InputFile) -> bytes:
    """The packed bytes, once it is known that spaCy can afford to unpack them."""
    blocks, unpacker, size = [], zlib.decompressobj(), 0
    with file.binary() as stream:
        while not unpacker.eof and (block := stream.read(_BLOCK_BYTES)):
            blocks.append(block)
            size += len(unpacker.decompress(block))
            if size > limits.LOADED_BYTES:
                raise limits.too_big_to_load(str(file), "Split it into several DocBins.")
    return b"".join(blocks)


def _record(doc: Any) -> Record:
    record: Record = {}
    for key, value in doc.user_data.items():
        match key:
            case str(name) | ("._.", str(name), None, None):  # The second is `doc._.name`.
                record[name] = value
    text = record["text"] = doc.text
    tokens, tags, opening = [], [], False
    for token in doc:
        opening |= token.ent_iob_ == "B"  # A name may begin with a token of whitespace.
        start, end = trimmed(text, token.idx, token.idx + len(token))
        if start < end:
            tokens.append((start, end))
            outside = OUTSIDE if token.ent_iob_ else UNKNOWN
            tags.append((Tag(token.ent_type_, opening),) if token.ent_type_ else outside)
            opening = False
    record["tokens"] = tokens
    record["spans"], record["ignore"] = names_in(text, tokens, tags)
    if not record["spans"] and _SPAN_GROUP in doc.spans:
        record["spans"] = [
            {"start": span.start_char, "end": span.end_char, "label": span.label_}
            for span in doc.spans[_SPAN_GROUP]
        ]
    if doc.has_annotation("SENT_START"):
        sentences = (trimmed(text, each.start_char, each.end_char) for each in doc.sents)
        record["sentences"] = [(start, end) for start, end in sentences if start < end]
    return record


def _columns(document: Document) -> dict[str, list[Any]]:
    """spaCy keeps one space after a token with the token. Other whitespace is a token itself."""
    text = document.text
    tokens, tags, bounds = tagged_tokens(document)
    firsts, outside = set(bounds[1:-1]), None if document.spans is None else "O"
    rows: list[tuple[str, bool, bool, str | None]] = []
    reached = 0
    for at, ((start, end), tag) in enumerate(zip(tokens, tags, strict=True)):
        if reached < start:
            rows.append((text[reached:start], False, not rows, tag if tag[0] == "I" else outside))
        spaced = text.startswith(" ", end)
        rows.append(
            (text[start:end], spaced, at in firsts or not rows, tag if tag != "_" else None)
        )
        reached = end + spaced
    if reached < len(text):
        rows.append((text[reached:], False, not rows, outside))
    names = ("words", "spaces", "sent_starts", "ents")
    return {name: [row[at] for row in rows] for at, name in enumerate(names)}
