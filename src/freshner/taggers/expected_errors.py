"""How many errors a tagger is expected to make at each token."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from freshner.document import Document
from freshner.kernels.compiled import Doubles, Ints, Keys
from freshner.taggers.protocol import Findings, Tagger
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

    def __call__(self, documents: Sequence[Document]) -> tuple[Corpus, Doubles]:
        found = self.tagger.tag(documents, examine=True)
        return found.corpus, self.among(found)

    def among(self, found: Findings) -> Doubles:
        """A number for each token. A name's chance of being wrong is shared among its tokens."""
        corpus = found.corpus
        if found.uncertainty:
            names, errors = found.uncertainty.names, found.uncertainty.missed.astype(np.float64)
            starts, ends, scores = names.starts, names.ends, names.scores
        else:
            pairs = [[(span.start, span.end) for span in spans] for spans in found.spans]
            starts, ends = touched_tokens(corpus, laid_out(pairs, corpus.origins))
            scores = np.array([1 if s.score is None else s.score for s in chain(*found.spans)])
            errors = self._of_untaught_words(corpus, ranges(starts, ends)[0])
        lengths = ends - starts
        errors[ranges(starts, ends)[0]] += np.repeat((1 - scores) / np.maximum(lengths, 1), lengths)
        return errors

    def _of_untaught_words(self, corpus: Corpus, named: Ints) -> Doubles:
        words = corpus.vocabulary
        errors: Doubles = _UNTAUGHT_CAPITAL * (words.kinds[words.starts] == UPPER)[corpus.types]
        errors[corpus.sentences[:-1]] = 0
        errors[named] = _UNTAUGHT_IN_A_NAME
        errors[np.isin(words.keys, self.taught)[corpus.types]] = 0
        return errors
