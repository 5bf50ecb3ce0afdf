"""A document as sentences of tokens with IOB2 tags, for the formats that hold nothing else."""

import re
import string
from bisect import bisect_left
from itertools import chain, pairwise

from freshner.document import Document, Offsets, flattened
from freshner.io.spans import trimmed
from freshner.io.tags import UNKNOWN_SPELLING

# A word is defined by what it is not, because \w would cut at the vowel signs of Indic scripts.
_WORD = rf"[^\s{re.escape(string.punctuation)}¡¿«»‐-‧‹›、。，！？]+"
_TOKEN = re.compile(rf"{_WORD}(?:[-'’.]{_WORD})*|\S")
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+|\n\s*")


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
    names = flattened(document.spans or ())
    edges = chain(*((name.start, name.end) for name in names), *document.ignore)
    tokens = _tokens(document, set(edges))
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

    breaks = {0, len(tokens)} | {bisect_left(starts, at) for at in _sentence_starts(document)}
    bounds = [at for at in sorted(breaks) if at == len(tags) or not tags[at].startswith("I-")]
    return tokens, tags, bounds


def _tokens(document: Document, cuts: set[int]) -> list[Offsets]:
    text, tokens = document.text, document.tokens
    if tokens is None:
        tokens = [found.span() for found in _TOKEN.finditer(text)]
    edges = sorted(cuts.union(chain.from_iterable(tokens)))
    pieces = (trimmed(text, start, end) for start, end in pairwise(edges))
    return [(start, end) for start, end in pieces if start < end]


def _sentence_starts(document: Document) -> list[int]:
    if document.sentences is not None:
        return [start for start, _ in document.sentences]
    text = document.text
    starts = (found.end() for found in _SENTENCE_BREAK.finditer(text))
    return [start for start in starts if not text[start : start + 1].islower()]


def _on_one_line(text: str) -> str:
    return text if text.isprintable() else re.sub(r"[\t\r\n\0]+", " ", text)
