"""Find near-copies: one text with another headline, another last line or small edits.

Texts are compared by their shingles, which are their runs of a few words (Broder 1997).
"""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from freshner.batches import batches
from freshner.document import Document
from freshner.kernels.compiled import Ints, Keys
from freshner.text.characters import in_words
from freshner.text.corpus import bounds_of
from freshner.text.tokenizer import standard_tokenizer

_WORDS = 4  # In a shingle. A text with every tenth word changed keeps over half of its shingles.
_FEWEST_SHARED = 6  # Shingles. Fewer are a turn of phrase.
_SHARE = 0.5  # Of a text's shingles, leaving stock ones aside.
_SHARE_WITH_STOCK = 0.75  # Of all shingles of both texts. A much reprinted article is stock too.
_FEWEST_FOR_STOCK = 10  # Texts. A shingle in more, and in over √n of the n texts, is stock.
_WORTH_COMPARING = 0.15  # Of the smaller text's shingles.
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def near_copies(documents: Sequence[Document]) -> Iterator[tuple[int, int]]:
    """Pairs of places in `documents`: a text, and another one that holds most of it.

    The pairs link all copies of a text, though not each with every other. Stock text, such as a
    footer, links only documents that have little else.
    """
    shingles = [hashes for batch in batches(documents) for hashes in _shingles(batch)]
    if len(shingles) < 2:
        return
    holders = np.repeat(np.arange(len(shingles)), [len(hashes) for hashes in shingles])
    _, firsts, ids, counts = np.unique(
        np.concatenate(shingles), return_index=True, return_inverse=True, return_counts=True
    )
    sources = holders[firsts[ids]]
    rare = counts[ids] <= max(_FEWEST_FOR_STOCK, math.sqrt(len(documents)))
    for a, b, shared, size_a, size_b in _overlaps(ids[rare], holders[rare], sources[rare]):
        if shared >= _SHARE * size_a:
            yield a, b
        if shared >= _SHARE * size_b:
            yield b, a
    for a, b, shared, size_a, size_b in _overlaps(ids, holders, sources):
        if shared >= _SHARE_WITH_STOCK * max(size_a, size_b):
            yield from ((a, b), (b, a))


def _shingles(documents: Sequence[Document]) -> Iterator[Keys]:
    """Each document's distinct shingles, sorted. Case and punctuation do not count."""
    # Without any given tokens, so that a text and its copy are cut alike.
    corpus = standard_tokenizer([Document(document.text) for document in documents])
    types = corpus.vocabulary
    is_word = in_words(types.kinds[types.starts])[corpus.types]
    keys = types.lower_case.keys[corpus.types[is_word]]
    for words in np.split(keys, bounds_of(is_word)[corpus.documents[1:-1]]):
        runs = np.zeros(max(len(words) - _WORDS + 1, 0), np.uint64)
        for offset in range(_WORDS):
            runs = runs * _MULTIPLIER + words[offset : offset + len(runs)]
        yield np.unique(runs)


def _overlaps(ids: Ints, holders: Ints, sources: Ints) -> Iterator[tuple[int, int, int, int, int]]:
    """Two texts, how many shingles they share, and how many each has.

    Each shingle votes for its source, the first text that has it. A pair is compared only if it
    has votes in proportion to the cost of comparing it, so all comparisons take linear time.
    """
    sizes = np.bincount(holders)
    bounds, texts = bounds_of(sizes), len(sizes)
    pairs, votes = np.unique((holders * texts + sources)[holders != sources], return_counts=True)
    later, earlier = np.divmod(pairs, max(texts, 1))
    smaller = np.minimum(sizes[later], sizes[earlier])
    worth = (votes >= _WORTH_COMPARING * smaller) & (smaller >= _FEWEST_SHARED)
    for a, b in zip(later[worth].tolist(), earlier[worth].tolist(), strict=True):
        one, other = ids[bounds[a] : bounds[a + 1]], ids[bounds[b] : bounds[b + 1]]
        few, many = (one, other) if len(one) < len(other) else (other, one)
        shared = np.count_nonzero(many[np.searchsorted(many, few, "right") - 1] == few)
        if shared >= _FEWEST_SHARED:
            yield a, b, int(shared), len(one), len(other)
