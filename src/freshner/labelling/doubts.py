"""What a tagger makes of all the sentences that could be asked about."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from freshner.batches import batches
from freshner.data.pool import Pool
from freshner.document import Document, Span
from freshner.kernels.compiled import Doubles, Ints, Mask
from freshner.taggers.expected_errors import ExpectedErrors
from freshner.taggers.protocol import Tagger
from freshner.text.corpus import Corpus, ranges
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
                doubted = errors[-1] > 0
                doubted[ranges(*_tokens_of(found.spans, found.corpus))[0]] = False
                near += _runs(doubted).spans(found.corpus, batch, [""])
        both = [[*sure, *unsure] for sure, unsure in zip(names, near, strict=True)]
        return cls(
            np.concatenate(errors), names, list(chain(*both)), *_tokens_of(both, pool.corpus)
        )

    @classmethod
    def of_capitals(cls, pool: Pool) -> "Doubts":
        """While there is no tagger, each run of capitalised words is in doubt."""
        runs, errors = _runs(pool.capitals), np.zeros(len(pool.corpus))
        errors[pool.capitals] = np.repeat(1 / (runs.ends - runs.starts), runs.ends - runs.starts)
        mentions = list(chain(*runs.spans(pool.corpus, pool.documents, [""])))
        return cls(errors, [[] for _ in pool.documents], mentions, runs.starts, runs.ends)


def _runs(tokens: Mask) -> Names:
    starts, ends = np.flatnonzero(np.diff(tokens, prepend=False, append=False)).reshape(-1, 2).T
    return Names(starts, ends, np.zeros(len(starts), np.int32), np.zeros(len(starts)))


def _tokens_of(spans: Sequence[Sequence[Span]], corpus: Corpus) -> tuple[Ints, Ints]:
    offsets = [[(span.start, span.end) for span in each] for each in spans]
    return touched_tokens(corpus, laid_out(offsets, corpus.origins))
