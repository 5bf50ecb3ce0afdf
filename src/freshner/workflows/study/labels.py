"""Which labels a study learns and scores."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from freshner.data.gold import listed
from freshner.document import Document, Span
from freshner.errors import InputError
from freshner.scoring.comparison import readings_of
from freshner.scoring.metrics import METRICS


def labels_in(documents: Iterable[Document], metric: str) -> frozenset[str]:
    written = {span.label for document in documents for span in document.spans or ()}
    return frozenset(one for label in written for one in readings_of(label, METRICS[metric].vague))


def restricted(
    documents: Sequence[Document], labels: Collection[str] | None, metric: str
) -> Sequence[Document]:
    """With only these labels. A name that has none of them is no name."""
    if not (chosen := listed(labels)):
        return documents
    known = labels_in(documents, metric)
    if unknown := chosen - known:
        raise InputError(
            f"the text has no {', '.join(sorted(unknown))}. "
            f"`labels=` takes some of: {', '.join(sorted(known))}."
        )

    def kept(span: Span) -> list[Span]:
        left = [one for one in readings_of(span.label, METRICS[metric].vague) if one in chosen]
        return [Span(span.start, span.end, "|".join(left))] if left else []

    return [replace(d, spans=[new for s in d.spans or () for new in kept(s)]) for d in documents]


def first_readings(documents: Iterable[Document], metric: str) -> list[Document]:
    """A tagger gives one label, so it learns a vague `A|B` as A."""
    if not METRICS[metric].vague:
        return list(documents)

    def plain(span: Span) -> Span:
        return Span(span.start, span.end, readings_of(span.label, vague=True)[0])

    return [replace(d, spans=[plain(span) for span in d.spans or ()]) for d in documents]
