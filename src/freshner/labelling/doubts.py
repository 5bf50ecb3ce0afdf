"""What a tagger makes of all the sentences that could be asked about."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from freshner.batches import batches
from freshner.data.pool import Pool
from freshner.document import Document, Span
from freshner.kernels.compiled import Doubles, Ints
from freshner.taggers.expected_errors import ExpectedErrors
from freshner.taggers.protocol import Tagger
from freshner.text.names import Names, touched_tokens
from freshner.text.tokenizer import laid_out


@dataclass(frozen=True, eq=False)
class Doubts:
    errors: Doubles  # (tokens,) How many are expected.
    names: Sequence[Sequence[Span]]  # For each document.
    # What is or may be a name:
    mentions: Sequence[Span]  # Without a label, if only capitals speak for it.
    firsts: Ints  # (mentions,) In tokens.
    stops: Ints

    @classmethod
    def of(cls, tagger: Tagger, pool: Pool, taught: Sequence[Document]) -> "Doubts":
        expected = ExpectedErrors(tagger, tagger.tokenizer(taught).vocabulary.keys)
        errors, names, near = [np.zeros(0)], list[list[Span]](), list[list[Span]]()
        for batch in batches(pool.documents):
            found = tagger.tag(batch, examine=True)
            errors.append(expected.among(found))
            names += found.spans
            if found.uncertainty:
                near += found.uncertainty.near_misses.spans(found.corpus, batch, tagger.labels)
            else:
                near += [[] for _ in batch]
        both = [[*sure, *unsure] for sure, unsure in zip(names, near, strict=True)]
        offsets = [[(span.start, span.end) for span in spans] for spans in both]
        firsts, stops = touched_tokens(pool.corpus, laid_out(offsets, pool.corpus.origins))
        mentions = [span for spans in both for span in spans]
        return cls(np.concatenate(errors), names, mentions, firsts, stops)

    @classmethod
    def of_capitals(cls, pool: Pool) -> "Doubts":
        """While there is no tagger, each run of capitalised words is in doubt."""
        edges = np.flatnonzero(np.diff(pool.capitals, prepend=False, append=False))
        firsts, stops = edges[::2], edges[1::2]
        runs = Names(firsts, stops, np.zeros(len(firsts), np.int32), np.zeros(len(firsts)))
        mentions = [s for spans in runs.spans(pool.corpus, pool.documents, [""]) for s in spans]
        errors = np.zeros(len(pool.corpus))
        errors[pool.capitals] = np.repeat(1 / (stops - firsts), stops - firsts)
        return cls(errors, [[] for _ in pool.documents], mentions, firsts, stops)
