"""Rössler's recipe: a weak classifier, a corpus lexicon, the full tagger, and once round again."""

import math
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property, partial
from typing import Self

import numpy as np
from msgspec import structs

from freshner import progress
from freshner.document import Document
from freshner.kernels.compiled import Floats, Ints, Keys, Shorts
from freshner.lexicon.decisions import Decisions, count_decisions
from freshner.lexicon.guesses import learn_guesses
from freshner.lexicon.lexicon import Lexicon
from freshner.lexicon.pretrained import Pretrained
from freshner.lexicon.renewal import Inherited
from freshner.lexicon.vectors import learn_vectors, quantised, well_attested
from freshner.lexicon.words import MOST_WORDS, WordCounts, count_words
from freshner.taggers.protocol import MethodState
from freshner.taggers.trainer import Method, Trainer, TrainingData
from freshner.taggers.window.addresses import without_stray_addresses
from freshner.taggers.window.casing import recased
from freshner.taggers.window.crf import fit_crf
from freshner.taggers.window.discourse import learn_separators
from freshner.taggers.window.examples import Examples
from freshner.taggers.window.features import feature_keys
from freshner.taggers.window.letters import in_context
from freshner.taggers.window.settings import WindowSettings
from freshner.taggers.window.storage import restore, store
from freshner.taggers.window.svm import fit_svm
from freshner.taggers.window.table import TypeTable
from freshner.taggers.window.tagger import Learner, WindowTagger
from freshner.taggers.window.window import Weights
from freshner.text.keys import ABSENT, KeyIndex
from freshner.text.names import LabelledCorpus

_CASELESS_PASSES = 0.6  # Of the epochs.
_MOST_PARTS = 100_000  # Rarer words are found inside others mostly by chance.


class WindowTrainer(Trainer[WindowSettings, WindowTagger]):
    def __init__(self, learner: Learner, settings: WindowSettings, data: TrainingData) -> None:
        super().__init__(settings, data)
        self._learner = learner
        self._new_words = count_words(self.archive)
        self.words = self._new_words  # Of the archive, and of any text before it.
        self._inherited, self._pretrained = None, data.vectors or Pretrained.none()
        if data.previous and (lexicon := data.previous.tagger.inheritance()):
            self._pretrained = lexicon.pretrained
            if (words := WordCounts.in_state(data.previous.state)) and len(words.counts):
                self._inherited = Inherited(words, lexicon, data.previous.tagger.labels)
                self.words = self._inherited.with_words(self._new_words)

    def state(self) -> MethodState:
        return self.words.state()

    def with_vectors(self, vectors: Pretrained) -> Self | None:
        if len(self._pretrained.keys):
            return None
        other = copy(self)
        other._pretrained, other._counted = vectors, self._counted
        return other

    def aligned(self, documents: Sequence[Document]) -> LabelledCorpus:
        return without_stray_addresses(super().aligned(documents))

    def train(self, documents: Sequence[Document]) -> WindowTagger:
        return self.train_on(self.aligned(documents))

    def train_on(self, labelled: LabelledCorpus, lexicon: Lexicon | None = None) -> WindowTagger:
        lexicon = lexicon or self._lexicon(labelled)
        return self._fit(labelled, lexicon, self.settings, "Training the tagger")

    def refit(self, tagger: WindowTagger, documents: Sequence[Document]) -> WindowTagger:
        """New weights from more labelled text. The lexicon is kept, unless it lacks a label."""
        labelled = self.aligned(documents)
        lexicon = replace(tagger.lexicon, pretrained=self._pretrained)
        lexicon = lexicon if labelled.labels == tagger.labels else self._lexicon(labelled)
        refitted = self._fit(labelled, lexicon, self.settings, "Training the tagger again")
        return replace(refitted, calibration=tagger.calibration)

    def completed(self, tagger: WindowTagger, documents: Sequence[Document]) -> WindowTagger:
        """With the rows of common words, and its weights for text whose case says nothing."""
        labelled = self.aligned(documents)
        caseless = self._caseless(tagger, labelled) if tagger.recases else None
        return replace(tagger, caseless=caseless, rows=self._common_rows(tagger, labelled))

    def _common_rows(self, tagger: WindowTagger, labelled: LabelledCorpus) -> Shorts | None:
        if self.tokenizer.letters:
            return None
        words = self.words if len(self.words.counts) else WordCounts.of(labelled.corpus)
        common = tagger.lexicon.keys[: well_attested(words)]
        types = KeyIndex.of(words.vocabulary.keys).find(common)
        spelled = types[: np.append(types, ABSENT).argmin()]  # The lexicon has only keys.
        table = TypeTable(tagger.weights, tagger.lexicon)
        return table.rows_to_store(words.vocabulary.take(spelled))

    def _caseless(self, tagger: WindowTagger, labelled: LabelledCorpus) -> Weights:
        lexicon = tagger.lexicon
        if not len(self.words.counts):
            # The counts are of this very text, and would give away the case of its rarest words.
            others = lexicon.counts[:, 0] > 1
            lexicon = Lexicon.of(lexicon.keys[others], lexicon.pretrained)
            lexicon = replace(lexicon, counts=tagger.lexicon.counts[others] - 1)
        every = np.arange(len(labelled.corpus.sentences) - 1)
        corpus = recased(labelled.corpus, every, lexicon.index, afresh=True)
        epochs = math.ceil(_CASELESS_PASSES * self.settings.epochs)
        settings = structs.replace(self.settings, epochs=epochs)
        return self._weights(
            replace(labelled, corpus=corpus), lexicon, settings, "Training for text without case",
            tagger.weights.transitions,
        )  # fmt: skip

    @property
    def counted(self) -> Lexicon:
        """The parts of the lexicon that need no labels."""
        return replace(self._counted, pretrained=self._pretrained)

    @cached_property
    def _counted(self) -> Lexicon:
        settings, words = self.settings, self.words
        if not len(words.counts):
            return Lexicon.of(words.vocabulary.keys)
        lexicon = self._of_words(words)
        if settings.vectors:
            vectors = learn_vectors(
                self.archive, self._new_words, settings.dimensions, self.data.seed
            )
            if self._inherited:
                vectors = self._inherited.with_vectors(lexicon.keys, self._new_words, vectors)
            lexicon = replace(lexicon, vectors=quantised(vectors))
        return lexicon

    def _lexicon(self, labelled: LabelledCorpus) -> Lexicon:
        settings, lexicon = self.settings, self.counted
        if not len(lexicon.keys):
            # Counts need no labels, so the labelled text can give them where there is no other.
            counts = WordCounts.of(labelled.corpus).most_frequent(MOST_WORDS)
            has_case = settings.case_counts and not self.tokenizer.letters
            return self._of_words(counts) if has_case else lexicon
        if settings.lexicon:
            first = structs.replace(settings, blind=settings.blind_first)
            weak = self._fit(labelled, lexicon, first, "Training the weak classifier")
            lexicon = self._judged(weak, labelled, "Building the lexicon")
            if settings.bootstrap:
                lexicon = self._extended(lexicon)
                full = self._fit(labelled, lexicon, settings, "Training with the lexicon")
                lexicon = self._judged(full, labelled, "Bootstrapping the lexicon")
        return self._extended(lexicon)

    def _of_words(self, words: WordCounts) -> Lexicon:
        lexicon = Lexicon.of(words.vocabulary.keys, self._pretrained)
        counts = words.counts[:, None].astype(np.float32)
        return replace(lexicon, counts=counts) if self.settings.case_counts else lexicon

    def _extended(self, lexicon: Lexicon) -> Lexicon:
        """To rare and unknown words, by what it says of those that are spelled like them."""

        def examples(words: Ints) -> tuple[Keys, Ints, Floats]:
            keys, bounds = feature_keys(self.words.vocabulary.take(words))
            return keys, bounds[:-1], lexicon.gist(words.astype(np.int32))

        settings, words = self.settings, well_attested(self.words)
        if not (columns := lexicon.gist(np.zeros(0, np.int32)).shape[1]) or not words:
            return lexicon
        if settings.guesses:
            with progress.step("Learning from spellings"):
                guesses = learn_guesses(examples, words, columns, self.data.seed)
            lexicon = replace(lexicon, guesses=guesses)
        if settings.parts:
            common = np.arange(min(words, _MOST_PARTS), dtype=np.int32)
            lexicon = replace(lexicon, parts=quantised(lexicon.gist(common)))
        return lexicon

    def _judged(self, judge: WindowTagger, labelled: LabelledCorpus, title: str) -> Lexicon:
        """The judge's lexicon, with the judge's own decisions in place of an earlier round's."""
        index, labels = judge.lexicon.index, len(judge.labels)
        counts = count_decisions(self.archive, title, index, judge.grades, labels, labelled.corpus)
        if self._inherited:
            counts = self._inherited.with_decisions(judge.lexicon.keys, judge.labels, counts)
        return replace(judge.lexicon, decisions=Decisions.of(counts))

    def _fit(
        self, labelled: LabelledCorpus, lexicon: Lexicon, settings: WindowSettings, title: str
    ) -> WindowTagger:
        return WindowTagger(
            labelled.labels, self.tokenizer, self._learner, settings,
            lexicon, self._weights(labelled, lexicon, settings, title), learn_separators(labelled),
        )  # fmt: skip

    def _weights(
        self,
        labelled: LabelledCorpus,
        lexicon: Lexicon,
        settings: WindowSettings,
        title: str,
        transitions: Floats | None = None,
    ) -> Weights:
        if self.tokenizer.letters:
            labelled = replace(labelled, corpus=in_context(labelled.corpus))
        examples, seed = Examples.of(labelled, lexicon, settings), self.data.seed
        if self._learner == "svm":
            return fit_svm(examples, settings, seed, title)
        return fit_crf(examples, settings, seed, self.data.executor.local.jobs, title, transitions)


CRF = Method(
    WindowSettings,
    partial(WindowTrainer, "crf"),
    store,
    restore,
    idle=("cost",),
    takes_vectors=True,
    has_probabilities=True,
)
SVM = replace(
    CRF,
    trainer=partial(WindowTrainer, "svm"),
    idle=("epochs", "hidden", "dropout"),
    has_probabilities=False,
)
