"""Mota and Grishman's recipe, and then a window tagger that learns from its labels."""

import operator
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from freshner.document import Document
from freshner.errors import InputError
from freshner.kernels.compiled import Ids, Ints
from freshner.lexicon.words import WordCounts
from freshner.stored import arrays_in, sound
from freshner.taggers.cotrain import features
from freshner.taggers.cotrain.candidates import Capitals, overlapping
from freshner.taggers.cotrain.language import detect_language, language_named
from freshner.taggers.cotrain.lists import check_lists, without_capitals
from freshner.taggers.cotrain.rules import DecisionList, cotrain
from freshner.taggers.cotrain.sample import count_phrases, draw_sentences, end_to_end, mixed
from freshner.taggers.cotrain.settings import CotrainSettings
from freshner.taggers.cotrain.storage import restore, store
from freshner.taggers.cotrain.student import StudentTagger, taught
from freshner.taggers.cotrain.tagger import Identifier, RuleTagger
from freshner.taggers.cotrain.usage import Usage
from freshner.taggers.cotrain.widening import widened
from freshner.taggers.phrases import run_keys
from freshner.taggers.protocol import (
    MethodState,
)
from freshner.taggers.seeds import Seeds, first_mentions
from freshner.taggers.trainer import Method, Trainer, TrainingData
from freshner.taggers.window.settings import WindowSettings
from freshner.taggers.window.training import WindowTrainer
from freshner.text.corpus import Corpus
from freshner.text.keys import ABSENT
from freshner.text.names import LabelledCorpus
from freshner.text.storage import runs_in, saved

Cotrained = RuleTagger | StudentTagger

_TOKENS_PER_CANDIDATE = 25  # News has one in 15 to 30.
_SAMPLE = "sample.safetensors"


class CotrainTrainer(Trainer[CotrainSettings, Cotrained]):
    def __init__(self, settings: CotrainSettings, data: TrainingData) -> None:
        self.settings, self.data, labelled = settings, data, data.labelled
        self._window = WindowTrainer("crf", WindowSettings(), data)
        self.tokenizer, self.archive = self._window.tokenizer, self._window.archive
        self._earlier = _stored_sample(data.previous.state) if data.previous else Corpus.none()
        self._sample = self._earlier  # The sentences that the last `train` learned from.
        if not labelled and not self.archive.coverage.tokens:
            raise InputError(
                "cotrain learns from text in which the names occur. Give `text=`, "
                "or `method='lookup'` to find only the listed names."
            )
        language: str = settings.language
        if language == "auto":
            language = detect_language(self._window.words + WordCounts.of(self.tokenizer(labelled)))
        self._language = language_named(language)
        count = partial(Usage.of, language=self._language)
        self._usage = self.archive.sum("Counting capitals", count, operator.add, Usage.none())
        self._usage += count(self._earlier)

    def train(self, documents: Sequence[Document]) -> Cotrained:
        settings, language = self.settings, self._language
        labelled = first_mentions(documents, settings.mentions)
        gold = self._window.aligned(labelled) if labelled else None
        seeds = Seeds.of(labelled, self.data.lists, self.tokenizer)
        gold_corpus, from_text = (gold.corpus, gold.labels) if gold else (self.tokenizer([]), ())
        self._sample = self._drawn(seeds, from_text)
        corpus = end_to_end(gold_corpus, self._sample)

        capitals = Capitals(language, (self._usage + Usage.of(gold_corpus, language)).verdicts())
        boundaries = self._window.train_on(gold) if gold and settings.boundaries else None
        identifier = Identifier(seeds.phrases, capitals, boundaries)
        rules = _seed_rules(seeds, capitals, gold)
        tagger = RuleTagger(seeds.labels, self.tokenizer, identifier, rules, settings.propagation)
        learned = self._cotrained(tagger, corpus)
        plain = np.flatnonzero(without_capitals(seeds, from_text))
        learned.labels[np.isin(learned.labels, plain)] = len(seeds.labels)
        tagger = replace(tagger, rules=rules.followed_by(learned))
        if not settings.window:
            return tagger
        return self._student(tagger, seeds, taught(tagger, corpus, gold))

    def state(self) -> MethodState:
        sample = self._sample
        file = saved(sample.vocabulary, types=sample.types, bounds=sample.sentences)
        return {**self._window.state(), _SAMPLE: file}

    def _drawn(self, seeds: Seeds, from_text: Sequence[str]) -> Corpus:
        occurrences = count_phrases(self.archive, seeds.numbered, len(seeds.names))
        earlier = np.bincount(seeds.numbered.find(self._earlier).labels, minlength=len(seeds.names))
        check_lists(seeds, occurrences + earlier, from_text)
        tokens = _TOKENS_PER_CANDIDATE * self.settings.candidates
        drawn = draw_sentences(self.archive, seeds.numbered, occurrences, tokens, self.data.seed)
        return mixed(self._earlier, drawn, tokens)

    def _cotrained(self, seeded: RuleTagger, corpus: Corpus) -> DecisionList:
        """The rules that the rounds find, from a tagger that has only those of the seeds."""
        settings, none = self.settings, len(seeded.labels)
        found = seeded.classify(corpus, seeded.identifier.find(corpus))
        found = found.take(_balanced(found.labels, none, self.data.seed)[: settings.candidates])
        spelling = features.spelling(corpus, found, self._language)
        context = features.context(corpus, found, self._language)
        given = found.labels
        if settings.widening:
            lexicon = self._window.counted
            given = widened(corpus, found, [spelling, context], lexicon, settings.widening)
        return cotrain(spelling, context, given, none + 1, settings)

    def _student(self, teacher: RuleTagger, seeds: Seeds, text: LabelledCorpus) -> StudentTagger:
        identifier, lexicon = teacher.identifier, None
        if identifier.boundaries:
            lexicon = identifier.boundaries.lexicon
        elif self._window.words.counts.sum() < 2 * len(text.corpus):
            lexicon = self._window.counted  # f4 must leave the taught text out.
        # Whether "Reading" is the town is for its context to say.
        listed = seeds.listed & ~identifier.capitals.by_chance(seeds.corpus, seeds.names)
        window = self._window.train_on(text, lexicon)
        return StudentTagger(window.labels, self.tokenizer, window, seeds.take(listed).phrases)


def _stored_sample(state: MethodState) -> Corpus:
    with sound():
        return Corpus.textless(*runs_in(arrays_in(state[_SAMPLE])))


def _seed_rules(seeds: Seeds, capitals: Capitals, gold: LabelledCorpus | None) -> DecisionList:
    """The candidates that the labelled text leaves unlabeled are seeds too, of what is no name."""
    rules = DecisionList.of_seeds(features.full_string(seeds.keys), seeds.names.labels)
    if not gold or gold.labels != seeds.labels:  # Else they may have a label of the lists.
        return rules
    runs = capitals.find(gold.corpus)
    runs = runs.take(~overlapping(runs, gold.names) & gold.nameless[runs.starts])
    others = features.full_string(run_keys(gold.corpus, runs.starts, runs.ends))
    nones = np.full(len(others), len(seeds.labels), np.int32)
    return rules.followed_by(DecisionList.of_seeds(others, nones))


def _balanced(labels: Ids, none: int, seed: int) -> Ints:
    """All candidates, but of those known to be no name only as many as are known to be names.

    Nearly all common words are known, and few of the names. Left so, every context would seem to
    announce a common word, and in German the rounds would find no name at all.
    """
    common = np.random.default_rng(seed).permutation(np.flatnonzero(labels == none))
    named = np.count_nonzero((labels != ABSENT) & (labels != none))
    return np.delete(np.arange(len(labels)), common[named:])


METHOD = Method(
    CotrainSettings,
    CotrainTrainer,
    store,
    restore,
    takes_lists=True,
    takes_vectors=True,
    is_slow=True,
)
