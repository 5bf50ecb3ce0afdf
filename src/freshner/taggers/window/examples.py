"""Labelled text as the learners see it."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from freshner.kernels.compiled import Floats, Ids, Ints, Keys, Mask
from freshner.lexicon.lexicon import Lexicon
from freshner.taggers.window import chain
from freshner.taggers.window.features import (
    ALWAYS,
    LENGTH,
    SURFACE,
    WORDS,
    TypeFeatures,
    families,
    feature_keys,
)
from freshner.taggers.window.letters import InContext
from freshner.taggers.window.settings import WindowSettings
from freshner.taggers.window.window import WIDTH
from freshner.text.corpus import Corpus, ranges
from freshner.text.keys import KeyIndex
from freshner.text.names import LabelledCorpus

# A feature's weights take 6 × tags numbers, so with many labels the rarest features must go.
_MOST_WEIGHTS = 30_000_000
_LONGEST_SENTENCE, _PIECE = 300, 50  # Tokens.
_LEAST_TRUST = 0.2
_DOUBT = 3  # The power of a name's score that gives its weight.


@dataclass(frozen=True, eq=False)
class Examples:
    corpus: Corpus
    labels: int
    tags: Ids  # (tokens,)
    unknown: Mask  # (tokens,) These may have any tag.
    unasked: Mask  # (tokens, labels) A token outside the names may have these labels instead.
    weights: Floats  # (tokens,) How much each counts.
    lesser: Mask  # (tokens,) Their labels count for less than the gold's.
    keys: Keys  # (features,)
    types: TypeFeatures
    vectors: int  # How many words the lexicon has one for.

    @classmethod
    def of(cls, text: LabelledCorpus, lexicon: Lexicon, settings: WindowSettings) -> "Examples":
        corpus, labels = text.corpus, len(text.labels)
        keys = _useful_features(text, settings)
        types = TypeFeatures.of(corpus.vocabulary, KeyIndex.of(keys), lexicon).known()
        tags = chain.tags_of(text.names, len(corpus), labels)
        vectors = len(lexicon.vectors) + len(lexicon.pretrained.vectors)
        return cls(
            _in_pieces(corpus, tags), labels, tags, text.unknown, text.unasked,
            _weights(text, settings), text.second_hand & (settings.second_hand < 1), keys, types,
            vectors,
        )  # fmt: skip

    @property
    def are_letters(self) -> bool:
        return isinstance(self.corpus.vocabulary, InContext)

    def unasked_tags(self, tokens: Ints | slice) -> Mask:
        """(tokens, tags): the B- and I- tags of the labels that a token was not labelled for."""
        unasked = self.unasked[tokens]
        return np.hstack((np.zeros((len(unasked), 1), bool), unasked, unasked))

    @cached_property
    def seen(self) -> Floats:
        """How many tokens have each feature."""
        counts = np.append(self.corpus.type_counts(), 0).repeat(np.diff(self.types.bounds))
        return np.bincount(self.types.features, counts).astype(np.float32)

    @cached_property
    def lexical(self) -> Mask:
        """The features that tell which word this is. The weak classifier is blind to them."""
        return families(self.keys) >= WORDS


def _weights(text: LabelledCorpus, settings: WindowSettings) -> Floats:
    """A name counts for less if the tagger that found it was less sure of it than of most."""
    names, weights = text.names, np.ones(len(text.corpus), np.float32)
    if (tagged := names.take(text.second_hand[names.starts])).scores.any():
        trust = np.clip(
            tagged.scores / np.median(tagged.scores[tagged.scores > 0]), _LEAST_TRUST, 1
        )
        tokens, bounds = ranges(tagged.starts, tagged.ends)
        weights[tokens] = np.repeat(trust**_DOUBT, np.diff(bounds))
    weights[text.second_hand] *= 1 if text.second_hand.all() else settings.second_hand
    return weights


def _in_pieces(corpus: Corpus, tags: Ids) -> Corpus:
    """A file that marks no sentences is one, and would give a learner one step in each pass."""
    lengths = np.diff(corpus.sentences)
    places = np.arange(len(corpus)) - np.repeat(corpus.sentences[:-1], lengths)
    free = (tags == chain.OUTSIDE) & (np.roll(tags, 1) == chain.OUTSIDE)
    cuts = free & (places % _PIECE == 0) & (np.repeat(lengths, lengths) > _LONGEST_SENTENCE)
    return replace(corpus, sentences=np.union1d(corpus.sentences, np.flatnonzero(cuts)))


def _useful_features(text: LabelledCorpus, settings: WindowSettings) -> Keys:
    """The features that are switched on and were seen more than once, or in a name."""
    corpus = text.corpus
    keys, bounds = feature_keys(corpus.vocabulary)
    named = corpus.types[text.names.token_labels(len(corpus)) >= 0]
    weight = corpus.type_counts() + np.bincount(named, minlength=len(corpus.vocabulary))
    distinct, ids = np.unique(keys, return_inverse=True)
    seen = np.bincount(ids, np.repeat(np.append(weight, len(corpus)), np.diff(bounds)))

    family = families(distinct)
    on = (family == ALWAYS) | (family == SURFACE) & settings.surface
    on |= (family == LENGTH) & settings.length | (family >= WORDS) & settings.ngrams
    if isinstance(corpus.vocabulary, InContext):
        on &= family <= WORDS  # A letter is its own prefix and suffix.
    seen[~on] = 0
    order = np.argsort(-seen, kind="stable")[
        : _MOST_WEIGHTS // (WIDTH * (2 * len(text.labels) + 1))
    ]
    return distinct[order[seen[order] > 1]]
