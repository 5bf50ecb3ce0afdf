"""The keys that say where a document's names come from. Every format that reads back keeps them.

Without them, a tagger's output or a biased sample would pass for gold.
"""

from freshner.document import TAGGED_BY, Document
from freshner.io.parsing.records import Record

SAMPLE_KEYS = ("excerpt_of", "suggested")
KEYS = (*SAMPLE_KEYS, TAGGED_BY)


def marks_of(document: Document) -> Record:
    return {key: document.meta[key] for key in KEYS if key in document.meta}
