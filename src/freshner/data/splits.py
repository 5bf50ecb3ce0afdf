"""Divide labelled documents between training and testing."""

import hashlib
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from freshner.batches import batches
from freshner.data.copies import near_copies
from freshner.document import Document, Span
from freshner.text.tokenizer import standard_tokenizer
from freshner.text.typography import fold

_FOLDS = 5
_ENOUGH_NAMES = 3000  # These measure F1 to about ±2 points. More are better spent on training.
_FEWEST_DOCUMENTS = 10  # Fewer are cut into parts instead of being dealt out.


def identity(document: Document) -> bytes:
    """The same for two copies of a text, however each is spaced or typeset."""
    text = "".join(fold(document.text).split())
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=16).digest()


def shuffled(documents: Sequence[Document], seed: int, near: bool = True) -> list[list[Document]]:
    """The copies of each text together, in random order. Its `near` copies follow them."""
    copies: dict[bytes, list[Document]] = {}
    for document in documents:
        copies.setdefault(identity(document), []).append(document)
    groups = list(copies.values())
    if near:
        firsts = _first_linked(len(groups), near_copies([group[0] for group in groups]))
        for number, first in enumerate(firsts):
            if first != number:
                groups[first] += groups[number]
                groups[number] = []
    # Emptied groups are drawn too, so that a few near-copies leave the order of the rest as it is.
    return [groups[i] for i in np.random.default_rng(seed).permutation(len(groups)) if groups[i]]


def _first_linked(count: int, links: Iterable[tuple[int, int]]) -> list[int]:
    """For each item, the first one to which a chain of links leads. This is union-find."""
    parents = list(range(count))

    def root(item: int) -> int:
        while parents[item] != item:
            parents[item] = parents[parents[item]]
            item = parents[item]
        return item

    for link in links:
        first, second = sorted(map(root, link))
        parents[second] = first
    return [root(item) for item in range(count)]


Fold = tuple[list[Document], list[Document]]  # Text to train on, and text to measure on.


def folds(documents: Sequence[Document], seed: int) -> list[Fold]:
    """As many as it takes to measure on enough names, and no text is measured on twice.

    A fold with no names on one side is left out.
    """
    names = sum(len(document.spans or ()) for document in documents)
    share = min(1 / _FOLDS, _ENOUGH_NAMES / max(names, 1))
    count = min(_FOLDS, math.ceil(_ENOUGH_NAMES * _FOLDS / max(names, 1)))
    groups = shuffled(documents, seed)
    divide = _dealt if len(groups) >= _FEWEST_DOCUMENTS else _cut
    drawn = (divide(groups, number * share, (number + 1) * share) for number in range(count))
    return [fold for fold in drawn if all(any(d.spans for d in side) for side in fold)]


def _dealt(groups: Sequence[list[Document]], start: float, end: float) -> Fold:
    first, stop = round(start * len(groups)), round(end * len(groups))
    kept = chain(*groups[:first], *groups[stop:])
    return list(kept), list(chain(*groups[first:stop]))


def _cut(groups: Sequence[list[Document]], start: float, end: float) -> Fold:
    """Near-copies are left out, since the cuts would fall elsewhere in them."""
    kept, held = [], []
    for document in (d for group in groups for d in group if identity(d) == identity(group[0])):
        corpus, length = standard_tokenizer([document]), len(document.text)
        openings = [0, *corpus.starts[corpus.sentences[1:-1]].tolist(), length]
        first, stop = (openings[round(share * (len(openings) - 1))] for share in (start, end))
        kept += [excerpt(document, a, b) for a, b in ((0, first), (stop, length)) if a < b]
        held += [excerpt(document, first, stop)] if first < stop else []
    return kept, held


def count_tokens(documents: Iterable[Document]) -> int:
    return sum(len(standard_tokenizer(batch)) for batch in batches(documents))


def first_tokens(documents: Iterable[Document], budget: int) -> list[Document]:
    """The documents up to that many tokens, the last of them cut short."""
    kept: list[Document] = []
    for batch in batches(documents if budget else ()):
        corpus = standard_tokenizer(batch)
        if budget <= len(corpus):
            last = int(np.searchsorted(corpus.documents, budget)) - 1
            end = int(corpus.ends[budget - 1] - corpus.origins[last])
            return [*kept, *batch[:last], excerpt(batch[last], 0, end)]
        kept += batch
        budget -= len(corpus)
    return kept


def excerpt(document: Document, start: int, end: int) -> Document:
    """A stretch of a document. A name that the cut runs through is to be ignored."""

    def within(pairs: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
        clipped = ((max(first, start), min(stop, end)) for first, stop in pairs)
        return [(first - start, stop - start) for first, stop in clipped if first < stop]

    spans = document.spans or ()
    whole = [span for span in spans if start <= span.start and span.end <= end]
    cut = [(span.start, span.end) for span in spans if span.start < start or span.end > end]
    return replace(
        document,
        text=document.text[start:end],
        spans=[Span(span.start - start, span.end - start, span.label) for span in whole],
        tokens=document.tokens and within(document.tokens),
        sentences=document.sentences and within(document.sentences),
        ignore=within([*document.ignore, *cut]),
    )
