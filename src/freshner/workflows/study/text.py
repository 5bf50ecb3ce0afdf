"""The unlabeled text of a study: as much for each period, and none of it labelled text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from freshner import progress
from freshner.batches import batches
from freshner.data.periods import Periods, shuffled_by_period
from freshner.data.splits import count_tokens, first_tokens
from freshner.dates import Period
from freshner.document import Document
from freshner.errors import InputError
from freshner.text.corpus import owners
from freshner.text.tokenizer import standard_tokenizer


def equal_text(
    text: Iterable[Document],
    labelled: Sequence[Document],
    periods: Sequence[Period],
    by: str,
    seed: int,
) -> tuple[Periods, dict[str, int]]:
    """Each period's sample, and the number of tokens that each had to give, by its name."""
    origin = min((document.date.first.year for document in labelled if document.date), default=None)
    # This text is never tested on, so its near-copies do no harm.
    every = shuffled_by_period(list(_without(labelled, text)), by, seed, origin, near=False)
    named = {period.name: members for period, members in every.items()}
    if missing := [period.name for period in periods if period.name not in named]:
        raise InputError(
            f"`text=` has nothing from {', '.join(missing)} besides the labelled text. "
            "Give other text from every period, or leave `text=` out."
        )
    sizes = {period.name: count_tokens(named[period.name]) for period in periods}
    budget = min(sizes.values())
    return {period: first_tokens(named[period.name], budget) for period in periods}, sizes


def _without(labelled: Sequence[Document], text: Iterable[Document]) -> Iterator[Document]:
    """Test sentences must not be seen in training, even where a longer document holds them."""
    known = standard_tokenizer([Document(document.text) for document in labelled]).fingerprints()
    bare = (Document(d.text, date=d.date, meta=d.meta, place=d.place) for d in text)
    with progress.step("Reading the unlabeled text", unit="tokens") as advance:
        for batch in batches(bare):
            corpus = standard_tokenizer(batch)
            found = np.flatnonzero(np.isin(corpus.fingerprints(), known))
            firsts, lasts = corpus.sentences[found], corpus.sentences[found + 1] - 1
            holders = owners(corpus.documents, firsts)
            cuts: list[list[int]] = [[0] for _ in batch]
            for holder, first, last in zip(holders, firsts, lasts, strict=True):
                origin = corpus.origins[holder]
                cuts[holder] += (corpus.starts[first] - origin, corpus.ends[last] - origin)
            for document, offsets in zip(batch, cuts, strict=True):
                kept = zip(offsets[::2], [*offsets[1::2], None], strict=True)
                if rest := "\n\n".join(document.text[start:end] for start, end in kept).strip():
                    yield replace(document, text=rest)
            advance(len(corpus))
