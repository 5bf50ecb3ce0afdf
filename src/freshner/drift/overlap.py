"""How far two texts have the same names, and put their names in the same contexts."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from freshner.document import Document, flattened
from freshner.text.names import touched_tokens
from freshner.text.tokenizer import laid_out, standard_tokenizer
from freshner.text.typography import name_key

Item = TypeVar("Item", bound=Hashable)


@dataclass(frozen=True)
class Overlap:
    """Both are None if a side is empty."""

    types: float | None  # Jaccard's coefficient: the types in both, over those in either.
    tokens: float | None  # Σ min(a, b) / Σ max(a, b), which gives frequent names more weight.

    @classmethod
    def of(cls, a: Counter[Item], b: Counter[Item]) -> "Overlap":
        if not a or not b:
            return cls(None, None)
        shared = a.keys() & b.keys()
        types, tokens = len(shared), sum(min(a[item], b[item]) for item in shared)
        return cls(types / (len(a) + len(b) - types), tokens / (a.total() + b.total() - tokens))


def shared_part(a: Counter[Item], b: Counter[Item]) -> float | None:
    """Token overlap of the relative frequencies, so that a side's size plays no direct part."""
    if not a or not b:
        return None
    in_a, in_b = a.total(), b.total()
    both = sum(min(a[item] * in_b, b[item] * in_a) for item in a.keys() & b.keys())
    return both / (2 * in_a * in_b - both)


def mean_overlap(overlaps: Iterable[Overlap]) -> Overlap:
    """Of those that are defined."""
    defined = [(overlap.types, overlap.tokens) for overlap in overlaps if overlap.types is not None]
    return Overlap(*np.array(defined).mean(axis=0).tolist()) if defined else Overlap(None, None)


def names_in(documents: Iterable[Document]) -> Iterator[str]:
    return (
        name_key(span.text) for document in documents for span in flattened(document.spans or ())
    )


def contexts_in(documents: Sequence[Document]) -> Counter[tuple[str, str]]:
    """The token before each name and the token after it, in lower case, each with its side.

    The edge of a sentence is no context.
    """
    corpus = standard_tokenizer(documents)
    spans = [[(span.start, span.end) for span in document.spans or ()] for document in documents]
    firsts, stops = touched_tokens(corpus, laid_out(spans, corpus.origins))
    before = firsts[~np.isin(firsts, corpus.sentences)] - 1
    after = stops[~np.isin(stops, corpus.sentences)]
    words = corpus.vocabulary.lower_case.words()
    return Counter(
        (side, words[word])
        for side, tokens in (("before", before), ("after", after))
        for word in corpus.types[tokens].tolist()
    )
