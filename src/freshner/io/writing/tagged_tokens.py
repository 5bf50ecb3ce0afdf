"""A document as sentences of tokens with IOB2 tags, for the formats that hold nothing else."""

import re
from bisect import bisect_left
from itertools import chain, pairwise

from freshner.document import Document, Offsets, flattened
from freshner.io.parsing.spans import trimmed
from freshner.io.parsing.tags import UNKNOWN_SPELLING


def tagged_sentences(document: Document) -> list[list[tuple[str, str]]]:
    """Each sentence's tokens and tags, with no tab or line break in either."""
    tokens, tags, bounds = tagged_tokens(document)
    words = (_on_one_line(document.text[start:end]) for start, end in tokens)
    rows = list(zip(words, map(_on_one_line, tags), strict=True))
    return [rows[first:end] for first, end in pairwise(bounds)]


def tagged_tokens(document: Document) -> tuple[list[Offsets], list[str], list[int]]:
    """The tokens, their tags, and the bounds of the sentences as counts of tokens.

    Tokens are cut at the edges of names, and no sentence ends inside one, so none is lost.
    """
    if document.tokens is None or document.sentences is None:
        from freshner.text.tokenizer import standard_tokenizer  # Slow to import: it is compiled.

        document = standard_tokenizer.tokenized(document)
    names = flattened(document.spans or ())
    edges = chain(*((name.start, name.end) for name in names), *document.ignore)
    tokens = _tokens(document, {0, *edges, len(document.text)})
    starts = [start for start, _ in tokens]

    def within(start: int, end: int) -> range:
        return range(bisect_left(starts, start), bisect_left(starts, end))

    tags = [UNKNOWN_SPELLING if document.spans is None else "O"] * len(tokens)
    for stretch in document.ignore:
        for at in within(*stretch):
            tags[at] = UNKNOWN_SPELLING
    for name in names:
        for rank, at in enumerate(within(name.start, name.end)):
            tags[at] = f"{'I' if rank else 'B'}-{name.label}"

    breaks = {0, len(tokens)} | {bisect_left(starts, at) for at, _ in document.sentences or ()}
    bounds = [at for at in sorted(breaks) if at == len(tags) or not tags[at].startswith("I-")]
    return tokens, tags, bounds


def _tokens(document: Document, cuts: set[int]) -> list[Offsets]:
    edges = sorted(cuts.union(chain.from_iterable(document.tokens or ())))
    pieces = (trimmed(document.text, start, end) for start, end in pairwise(edges))
    return [(start, end) for start, end in pieces if start < end]


def _on_one_line(text: str) -> str:
    return text if text.isprintable() else re.sub(r"[\t\r\n\0]+", " ", text)
