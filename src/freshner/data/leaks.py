"""Text that is both learned from and measured on."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from freshner.data.copies import near_copies
from freshner.data.splits import Fold, identity
from freshner.document import Document, Offsets
from freshner.scoring.comparison import scored_names
from freshner.text.corpus import owners
from freshner.text.tokenizer import laid_out, standard_tokenizer

FEWEST_TOKENS = 6  # A shorter sentence, such as a dateline, recurs without being a copy.


def masked(held: Sequence[Document], taught: Sequence[Document]) -> list[Document | None]:
    """Each held document with its taught sentences under `ignore`, or None if it was all taught.

    That is so if it is a copy or a near-copy, or if none of its names is left to score.
    """
    if not held or not taught:
        return list(held)
    known = set(map(identity, taught))
    pairs = near_copies([*taught, *held])
    copies = {part - len(taught) for part, whole in pairs if whole < len(taught) <= part}

    def rest(number: int, sentences: list[Offsets]) -> Document | None:
        document = held[number]
        if number in copies or identity(document) in known:
            return None
        if not sentences:
            return document
        document = replace(document, ignore=sorted([*document.ignore, *sentences]))
        return document if scored_names(document) else None

    return [rest(*pair) for pair in enumerate(_taught_sentences(held, taught))]


def untaught(held: Sequence[Document], taught: Sequence[Document]) -> list[Document]:
    return [document for document in masked(held, taught) if document]


def with_added(fold: Fold, added: Sequence[Document]) -> Fold:
    """The fold, which also trains on the `added` documents that are no copies of held-out ones."""
    kept, held = fold
    others = [document for document, rest in zip(added, masked(added, held), strict=True) if rest]
    return [*kept, *others], untaught(held, others)


def _taught_sentences(held: Sequence[Document], taught: Sequence[Document]) -> list[list[Offsets]]:
    """One text may be cut into documents in two ways, so its sentences with names count too."""
    corpus = standard_tokenizer(held)
    copied = np.isin(corpus.fingerprints(), standard_tokenizer(taught).fingerprints())
    copied &= np.diff(corpus.sentences) >= FEWEST_TOKENS
    names = laid_out([[(s.start, s.end) for s in d.spans or ()] for d in held], corpus.origins)
    named = owners(corpus.sentences, np.searchsorted(corpus.ends, names[:, 0], "right"))
    copied &= np.isin(np.arange(len(copied)), named)
    firsts, stops = corpus.sentences[:-1][copied], corpus.sentences[1:][copied]
    numbers = owners(corpus.documents, firsts)
    offsets = np.column_stack((corpus.starts[firsts], corpus.ends[stops - 1]))
    found: list[list[Offsets]] = [[] for _ in held]
    for number, (start, end) in zip(numbers, offsets - corpus.origins[numbers, None], strict=True):
        found[number].append((int(start), int(end)))
    return found
