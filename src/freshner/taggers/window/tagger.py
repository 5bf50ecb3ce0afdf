"""Tagging with a trained window model."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from freshner.document import Document
from freshner.kernels.compiled import Bytes, Floats, Shorts
from freshner.lexicon.decisions import TAGGED
from freshner.lexicon.lexicon import Lexicon
from freshner.lexicon.words import WordCounts
from freshner.taggers.explanation import Explanation
from freshner.taggers.protocol import (
    MethodState,
    TokenTagger,
    Uncertainty,
)
from freshner.taggers.window import discourse
from freshner.taggers.window.casing import caseless_sentences, recased
from freshner.taggers.window.decoding import Decoder
from freshner.taggers.window.explanation import explain_words
from freshner.taggers.window.features import knows_capitals
from freshner.taggers.window.initials import parted_at_initials
from freshner.taggers.window.letters import in_context
from freshner.taggers.window.settings import WindowSettings
from freshner.taggers.window.slashes import joined_at_slashes
from freshner.taggers.window.svm import NATS_PER_MARGIN
from freshner.taggers.window.table import TypeTable
from freshner.taggers.window.window import UNITS, Weights
from freshner.text.corpus import Corpus, owners
from freshner.text.keys import KeyIndex
from freshner.text.names import Names
from freshner.text.tokenizer import hashed

Learner = Literal["crf", "svm"]

# The lower edges of the lexicon's grades. The third is where a token gets the label.
_PROBABILITY_EDGES = (0.03, 0.15, 0.5, 0.75, 0.92)
_DISTANCE_EDGES = (-0.8, -0.4, 0.0, 0.4, 0.8)

_VOUCHED_FOR = 0.75


@dataclass(frozen=True, eq=False)
class WindowTagger(TokenTagger):
    method: Learner
    settings: WindowSettings
    lexicon: Lexicon
    weights: Weights
    separators: tuple[str | int, ...]  # Of the members of a list. Words are kept as their keys.
    caseless: Weights | None = None  # For recased sentences, with the same transitions.
    rows: Shorts | None = None  # Of the lexicon's first words, worked out from `weights`.

    def __post_init__(self) -> None:
        object.__setattr__(self, "separators", hashed(self.separators))

    def decode(self, corpus: Corpus, examine: bool) -> tuple[Names, Uncertainty | None]:
        (corpus, scores), bounds = self._read(corpus), corpus.sentences
        stretches = self._decoder.stretches(scores, bounds[:-1], bounds[1:])
        names = self._decoder.names(stretches)
        if len(names):
            names = self._in_discourse(corpus, scores, names)
            names = parted_at_initials(corpus, names, self._table)
            if "/" in self.tokenizer.inside:
                names = joined_at_slashes(corpus, names, self.lexicon.index)
        return names, self._decoder.uncertainty(stretches, names, len(corpus)) if examine else None

    def explain(self, name: str, state: MethodState) -> Explanation:
        corpus = self.tokenizer([Document(name)])
        text = WordCounts.in_state(state)
        return Explanation(
            words=explain_words(corpus, self.labels, self.weights, self.lexicon, text)
        )

    def inheritance(self) -> Lexicon:
        return self.lexicon

    def grades(self, corpus: Corpus) -> Bytes:
        """(tokens, labels): the local decision for each label, discretised for the lexicon."""
        scores, bounds, labels = self._read(corpus)[1], corpus.sentences, len(self.labels)
        if self.method == "svm":
            distances = np.maximum(scores[:, 1 : labels + 1], scores[:, labels + 1 :])
            distances = np.divide(distances, UNITS * NATS_PER_MARGIN, dtype=np.float32)
            return self._graded(distances, _DISTANCE_EDGES)
        stretches = self._decoder.stretches(scores, bounds[:-1], bounds[1:])
        tags = self._decoder.marginals(stretches)
        grades = np.zeros((len(corpus), labels), np.uint8)
        chances = tags[:, 1 : labels + 1] + tags[:, labels + 1 :]
        grades[stretches.tokens] = self._graded(chances, _PROBABILITY_EDGES)
        return grades

    @cached_property
    def recases(self) -> bool:
        can = len(self.lexicon.keys) and not self.tokenizer.letters
        return bool(self.settings.caseless and can and knows_capitals(self.weights.keys))

    def _read(self, corpus: Corpus) -> tuple[Corpus, Shorts]:
        """The corpus as it is understood, and its scores: (tokens, tags)."""
        if self.tokenizer.letters:
            return corpus, self._table.scores(in_context(corpus))
        if not self.recases or not len(odd := caseless_sentences(corpus, self.lexicon.index)):
            return corpus, self._table.scores(corpus)
        corpus = recased(corpus, odd, self.lexicon.index)
        scores = self._table.scores(corpus)
        if self.caseless:
            tokens, bounds = corpus.tokens_of(odd)
            present, types = np.unique(corpus.types[tokens], return_inverse=True)
            part = Corpus.textless(corpus.vocabulary.take(present), types, bounds)
            scores[tokens] = self._caseless_table.scores(part)
        return corpus, scores

    def _graded(self, values: Floats, edges: Sequence[float]) -> Bytes:
        if not self.settings.decision_values:
            return (values >= edges[TAGGED - 1]) * np.uint8(TAGGED)
        grades = np.zeros(values.shape, np.uint8)
        for edge in edges:
            grades += values >= edge
        return grades

    def _in_discourse(self, corpus: Corpus, scores: Shorts, names: Names) -> Names:
        changed = np.zeros(len(corpus), bool)
        if self.settings.discourse:
            discourse.match_dynamic_lexicon(corpus, names, scores, changed, self.tokenizer.letters)
        if self.settings.coordination:
            discourse.coordinate(corpus, names, self._separators, scores, changed)
        if not changed.any():
            return names
        bounds = corpus.sentences
        again = np.unique(owners(bounds, np.flatnonzero(changed)))
        stretches = self._decoder.stretches(scores, bounds[again], bounds[again + 1])
        revised = self._decoder.names(stretches)
        # A name that only the document vouches for is right less often than its bonus implies.
        vouched = names.token_labels(len(corpus))[revised.starts] != revised.labels
        revised.scores[vouched] *= _VOUCHED_FOR
        stays = np.ones(len(bounds), bool)
        stays[again] = False
        return names.take(stays[owners(bounds, names.starts)]).merged(revised)

    @cached_property
    def _table(self) -> TypeTable:
        return TypeTable(self.weights, self.lexicon, self.rows)

    @cached_property
    def _caseless_table(self) -> TypeTable:
        assert self.caseless
        return TypeTable(self.caseless, self.lexicon)

    @cached_property
    def _decoder(self) -> Decoder:
        return Decoder(self.weights.transitions)

    @cached_property
    def _separators(self) -> KeyIndex:
        return KeyIndex.of(np.array(self.separators, np.uint64))
