"""Writing documents in a format, packed as the file's suffix says."""

import bz2
import gzip
import lzma
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import BinaryIO, cast

from freshner.document import Document
from freshner.errors import InputError
from freshner.io import format_table
from freshner.io.bursts import read_once
from freshner.io.formats import xlsx
from freshner.io.reading.files import AnyPath, inner_suffix
from freshner.io.writing import sheet, workbook
from freshner.io.writing.guard import Guard
from freshner.io.writing.transaction import replacing

Tokenize = Callable[[Document], Document]

_GZIP_LEVEL = 6  # The gzip program's own. Python's 9 is much slower and hardly smaller.


def write(
    documents: Iterable[Document],
    path: AnyPath | None,
    format: str | None = None,
    *,
    tokenize: Tokenize | None = None,
    force: bool = False,
) -> int:
    """Write documents to a file, or to standard output for None or `-`. Returns their number.

    The suffix gives the compression and, unless `format` does, the format; JSONL is the default.
    `tokenize` gives tokens to a document that has none, if the format needs them. Only `force`
    replaces a file that freshner did not write, or that has changed since.
    """
    path = "-" if path is None else path
    format_table.format_for(Path(path), format)  # Before a folder is made for it.
    with replacing(path, Guard(force)) as file:
        return write_to(file, documents, Path(path), format, tokenize)


def write_to(
    file: BinaryIO,
    documents: Iterable[Document],
    name: Path,
    format: str | None,
    tokenize: Tokenize | None,
) -> int:
    """Fill an open file as `write` would one of that name."""
    chosen, suffix = format_table.format_for(name, format), inner_suffix(name)
    documents = read_once(documents)
    if tokenize and chosen.writes_tokens:
        documents = (tokenize(each) if each.tokens is None else each for each in documents)
    count = 0

    def counted() -> Iterator[Document]:
        nonlocal count
        any_labelled = False
        for document in documents:
            count += 1
            any_labelled |= document.spans is not None
            yield document
        if chosen.writes_only_names and count and not any_labelled:
            raise InputError(
                "the text is unlabeled, so a table of its names would have no rows. "
                "Use `tag`, or `to='marked'` for a table of the texts."
            )

    with packing(file, name) as stream:
        if chosen.write:
            pieces = chosen.write(counted())
            stream.writelines(_array(pieces) if chosen.json_lines and suffix == ".json" else pieces)
        else:
            assert chosen.tabulate
            rows = chosen.tabulate(counted())
            if format == "xlsx" or suffix in xlsx.SUFFIXES:
                workbook.write({"Names" if chosen.writes_only_names else "Text": rows}, stream)
            else:
                stream.writelines(sheet.write(*rows, "\t" if suffix == ".tsv" else ","))
    return count


def _array(lines: Iterable[bytes]) -> Iterator[bytes]:
    yield b"["
    for rank, line in enumerate(lines):
        yield (b",\n" if rank else b"\n") + line.rstrip()
    yield b"\n]\n"


def packing(file: BinaryIO, path: Path) -> AbstractContextManager[BinaryIO]:
    match path.suffix.lower():
        case ".gz":  # Without a name or a time, so that the same documents give the same bytes.
            return cast(BinaryIO, gzip.GzipFile("", "wb", _GZIP_LEVEL, file, mtime=0))
        case ".bz2":
            return cast(BinaryIO, bz2.BZ2File(file, "wb"))
        case ".xz":
            return cast(BinaryIO, lzma.LZMAFile(file, "wb"))
        case _:
            return nullcontext(file)
