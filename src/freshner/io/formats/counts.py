"""A table of who and what is named in each year, and how often."""

from collections import Counter
from collections.abc import Iterable

from freshner.document import Document
from freshner.io.writing import sheet
from freshner.text.typography import name_key

_COLUMNS = ("year", "name", "label", "mentions", "documents")


def tabulate(documents: Iterable[Document]) -> sheet.Table:
    """By year and label, the most mentioned first. Undated documents have an empty year."""
    mentions: Counter[tuple[str, str, str]] = Counter()
    holders: Counter[tuple[str, str, str]] = Counter()
    for document in documents:
        year = f"{document.date.first.year:04}" if document.date else ""
        names = [(year, name_key(span.text), span.label) for span in document.spans or ()]
        mentions.update(names)
        holders.update(set(names))
    order = sorted(mentions, key=lambda key: (key[0], key[2], -mentions[key], key[1]))
    return sheet.Table(_COLUMNS, ([(*key, mentions[key], holders[key])] for key in order))
