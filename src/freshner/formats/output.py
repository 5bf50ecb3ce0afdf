"""Writing documents in a format, packed as the file's suffix says."""

import bz2
import gzip
import logging
import lzma
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from io import BufferedIOBase
from pathlib import Path
from typing import BinaryIO

from freshner.document import Document
from freshner.errors import InputError
from freshner.formats import table
from freshner.formats.drafts import replacing
from freshner.formats.files import AnyPath

logger = logging.getLogger(__name__)

_GZIP_LEVEL = 6  # The gzip program's own. Python's 9 is much slower and hardly smaller.
_UNWRITTEN_PACKINGS = (".zip", ".lzma", ".zst")


def write(
    documents: Iterable[Document],
    path: AnyPath | None,
    format: str | None = None,
    *,
    tokenize: Callable[[Document], Document] | None = None,
) -> int:
    """Write documents to a file, or to standard output for None or `-`. Returns their number.

    The suffix gives the compression and, unless `format` does, the format; JSONL is the default.
    `tokenize` gives tokens to a document that has none, if the format needs them.
    """
    path = "-" if path is None else path
    chosen = table.format_for(Path(path), format)
    assert chosen.write
    if tokenize and chosen.writes_tokens:
        documents = (tokenize(each) if each.tokens is None else each for each in documents)
    count, any_labelled = 0, False

    def counted() -> Iterator[Document]:
        nonlocal count, any_labelled
        for document in documents:
            count += 1
            any_labelled |= document.spans is not None
            yield document

    with replacing(path) as file, _packing(file, Path(path)) as stream:
        stream.writelines(chosen.write(counted()))
    if chosen.writes_only_names and count and not any_labelled:
        logger.warning(
            "%s has no rows, since it is a table of names and the text is unlabeled. "
            "Use `tag`, or --to marked for a table of the texts.",
            "The output" if path == "-" else path,
        )
    return count


def _packing(file: BinaryIO, path: Path) -> AbstractContextManager[BinaryIO | BufferedIOBase]:
    match path.suffix.lower():
        case ".gz":  # Without a name or a time, so that the same documents give the same bytes.
            return gzip.GzipFile("", "wb", _GZIP_LEVEL, file, mtime=0)
        case ".bz2":
            return bz2.BZ2File(file, "wb")
        case ".xz":
            return lzma.LZMAFile(file, "wb")
        case suffix if suffix in _UNWRITTEN_PACKINGS:
            raise InputError(f"freshner does not write {suffix}. Use .gz, .bz2 or .xz.", str(path))
        case _:
            return nullcontext(file)
