"""The keys that say where a document's names come from. Every format that reads back keeps them.

Without them, a tagger's output or a biased sample would pass for gold.
"""

from freshner.document import LABELLED_FOR, TAGGED_BY, Document
from freshner.io.parsing.records import Record

SAMPLE_KEYS = ("excerpt_of", "suggested")
KEYS = (*SAMPLE_KEYS, TAGGED_BY)


def marks_of(document: Document) -> Record:
    return {key: document.meta[key] for key in KEYS if key in document.meta}


def marks_as_text(document: Document) -> Record:
    """For a format that holds no lists. A lone comma stands for no label at all."""
    if document.labelled_for is None:
        return marks_of(document)
    return marks_of(document) | {LABELLED_FOR: ",".join(document.labelled_for) or ","}
