"""The keys that say where a document's names come from. Every format that reads back keeps them.

Without them, a tagger's output, a biased sample or partly labelled text would pass for gold.
"""

from freshner.document import CONFIRMED, LABELLED_FOR, TAGGED_BY, Document
from freshner.io.parsing.records import Record

SAMPLE_KEYS = ("excerpt_of", "suggested")
KEYS = (*SAMPLE_KEYS, CONFIRMED, TAGGED_BY)


def marks_of(document: Document) -> Record:
    """The labels are one string, which any format can hold. A lone comma stands for none at all."""
    marks = {key: document.meta[key] for key in KEYS if key in document.meta}
    if document.labelled_for is not None:
        marks[LABELLED_FOR] = ",".join(document.labelled_for) or ","
    return marks
