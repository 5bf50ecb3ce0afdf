"""Work that reads its input once, and answers a pipe whenever that pauses."""

from collections.abc import Iterable, Iterator
from contextlib import closing

from freshner.document import Document
from freshner.io.reading.read_ahead import ReadAhead
from freshner.io.source import Source

_PAUSE_SECONDS = 0.05  # Too short for a person to notice.
_FLOWING_SIZE = 100_000  # A pipe that gives this much in that time soon fills a batch.
_RECORD_SIZE = 200  # What a document costs beside its text, so that short ones fill the room too.


def read_once(documents: Iterable[Document]) -> Iterable[Document]:
    """The same documents, for a single pass. Pipes among them are not copied to disk."""
    if isinstance(documents, Source):
        documents.stream()
    return documents


def bursts(documents: Iterable[Document]) -> Iterator[Iterable[Document]]:
    """Like `read_once`, in parts that end where a pipe pauses. Finish each before the next."""
    if not isinstance(documents, Source) or documents.is_shared:
        yield documents
        return
    with closing(ReadAhead(iter(read_once(documents)), _size)) as ahead:
        while ahead.has_more():
            yield ahead.until_pause(_PAUSE_SECONDS, _FLOWING_SIZE)


def _size(document: Document) -> int:
    return len(document.text) + _RECORD_SIZE
