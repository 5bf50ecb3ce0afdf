"""Tagging with an encoder that freshner has fine-tuned."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from freshner.batches import SLOW_BATCH_CHARACTERS
from freshner.kernels.simd_int16 import padded
from freshner.lexicon.pretrained import Pretrained
from freshner.taggers.protocol import TokenTagger, Uncertainty
from freshner.taggers.transformer.encoder import Encoder
from freshner.taggers.transformer.packed import Packed
from freshner.taggers.transformer.vectors import vectors_of
from freshner.taggers.transformer.windows import Window
from freshner.taggers.window.chain import free_transitions
from freshner.taggers.window.decoding import Decoder
from freshner.taggers.window.window import UNITS
from freshner.text.corpus import Corpus
from freshner.text.names import Names

_LEAST = 1e-9  # Of a probability, so that its logarithm fits a score.


@dataclass(frozen=True, eq=False)
class TransformerTagger(TokenTagger):
    packed: Packed

    @property
    def batch_characters(self) -> int:
        return SLOW_BATCH_CHARACTERS

    @cached_property
    def encoder(self) -> Encoder:
        return self.packed.for_tagging()

    def word_vectors(self) -> Pretrained:
        return vectors_of(self.encoder.tokenizer, self.encoder.network)

    def decode(self, corpus: Corpus, examine: bool) -> tuple[Names, Uncertainty | None]:
        """The network tags each word by itself, and the chain finds the best path that is legal."""
        probabilities = self.encoder.probabilities(windows_of(corpus, self.encoder))
        scores = padded(np.rint(UNITS * np.log(probabilities + _LEAST)).astype(np.int16))
        decoder, bounds = Decoder(free_transitions(len(self.labels))), corpus.sentences
        stretches = decoder.stretches(scores, bounds[:-1], bounds[1:])
        names = decoder.names(stretches)
        return names, decoder.uncertainty(stretches, names, len(corpus)) if examine else None


def windows_of(corpus: Corpus, encoder: Encoder) -> list[Window]:
    """Their words are the corpus's tokens, in order."""
    pieces = [cut.pieces for cut in encoder.cut(corpus.vocabulary.words())]
    words = [pieces[type_] for type_ in corpus.types.tolist()]
    return encoder.windows(words[a:b] for a, b in pairwise(corpus.sentences.tolist()))
