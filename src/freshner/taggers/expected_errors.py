"""How many errors a tagger is expected to make at each token."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from freshner.document import Document
from freshner.kernels.compiled import Doubles, Ints, Keys
from freshner.taggers.protocol import Doubter, Tagger
from freshner.text.characters import UPPER
from freshner.text.corpus import Corpus, ranges
from freshner.text.names import touched_tokens
from freshner.text.tokenizer import laid_out

# For a tagger that cannot say what it nearly found, the words that it was never taught stand in.
_UNTAUGHT_IN_A_NAME = 0.3
_UNTAUGHT_CAPITAL = 0.2


@dataclass(frozen=True, eq=False)
class ExpectedErrors:
    tagger: Tagger
    taught: Keys  # The words of the labelled text.

    def __call__(self, documents: Sequence[Document], corpus: Corpus) -> Doubles:
        """(tokens,) A name's chance of being wrong is shared among its tokens."""
        if isinstance(self.tagger, Doubter):
            found = self.tagger.examine(corpus)
            starts, ends, scores = found.names.starts, found.names.ends, found.names.scores
            doubt = found.missed.astype(np.float64)
        else:
            spans = self.tagger(documents)
            offsets = laid_out([[(s.start, s.end) for s in own] for own in spans], corpus.origins)
            starts, ends = touched_tokens(corpus, offsets)
            scores = np.array([1 if s.score is None else s.score for own in spans for s in own])
            doubt = self._of_untaught_words(corpus, ranges(starts, ends)[0])
        lengths = ends - starts
        doubt[ranges(starts, ends)[0]] += np.repeat((1 - scores) / np.maximum(lengths, 1), lengths)
        return doubt

    def _of_untaught_words(self, corpus: Corpus, named: Ints) -> Doubles:
        words = corpus.vocabulary
        doubt: Doubles = _UNTAUGHT_CAPITAL * (words.kinds[words.starts] == UPPER)[corpus.types]
        doubt[corpus.sentences[:-1]] = 0
        doubt[named] = _UNTAUGHT_IN_A_NAME
        doubt[np.isin(words.keys, self.taught)[corpus.types]] = 0
        return doubt
