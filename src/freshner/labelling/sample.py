"""The part of the user's text that the page draws on."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from operator import itemgetter

from freshner import progress
from freshner.data.pool import Reservoir
from freshner.document import Document, Offsets

OFFSET = "offset_of_piece"  # A key of `meta`: where a piece begins in its document.

_POOL = 6_000_000  # Characters: about a million words, which a tagger reads again in a second.
_PIECE = 50_000  # Characters. A whole archive may be one document, and must be sampled too.


def sample_of(documents: Iterable[Document], seed: int) -> list[Document]:
    """Without any names that the text has: only a person's count here."""
    reservoir = Reservoir(_POOL, seed)
    with progress.step("Reading", unit="documents") as advance:
        for document in documents:
            for piece in _pieces(document) if len(document.text) > _PIECE else [document]:
                reservoir.add(piece)
            advance(1)
    return [replace(d, spans=None, ignore=(), labelled_for=None) for d in reservoir.documents]


def _pieces(document: Document) -> Iterator[Document]:
    start = 0
    while start < len(document.text):
        end = _cut_after(document, start + _PIECE)
        yield replace(
            document,
            text=document.text[start:end],
            spans=None,
            tokens=_within(document.tokens, start, end),
            sentences=_within(document.sentences, start, end),
            meta={**document.meta, OFFSET: start},
        )
        start = end


def _cut_after(document: Document, at: int) -> int:
    """Before a given sentence or token, or else at the best break that is near."""
    text = document.text
    if given := document.sentences or document.tokens:
        following = bisect_left(given, at, key=itemgetter(0))
        return given[following][0] if following < len(given) else len(text)
    for mark in ("\n\n", "\n", ". ", "。", " "):
        if (found := text.find(mark, at, at + _PIECE)) >= 0:
            return found + len(mark)
    return min(at + _PIECE, len(text))


def _within(pairs: Sequence[Offsets] | None, start: int, end: int) -> list[Offsets] | None:
    if pairs is None:
        return None
    first, stop = (bisect_left(pairs, at, key=itemgetter(0)) for at in (start, end))
    return [(a - start, min(b, end) - start) for a, b in pairs[first:stop]]
