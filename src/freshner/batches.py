"""Documents in batches. A batch depends on the text alone, and never on where the work runs."""

from collections.abc import Iterable, Iterator

from freshner.document import Document

# Large enough to hide Python's overhead, and small enough for a batch's arrays to stay in cache.
BATCH_CHARACTERS = 1_000_000
BATCH_DOCUMENTS = 10_000
SLOW_BATCH_CHARACTERS = 50_000  # Some seconds of a transformer's work.


def batches(
    documents: Iterable[Document], characters: int | None = None
) -> Iterator[list[Document]]:
    batch: list[Document] = []
    size = 0
    for document in documents:
        batch.append(document)
        size += len(document.text)
        if size >= (characters or BATCH_CHARACTERS) or len(batch) == BATCH_DOCUMENTS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
