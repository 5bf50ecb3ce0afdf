"""The baseline: find the seeds in the text, and give each its most frequent label."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import msgspec

from freshner.data.name_lists import NameLists
from freshner.document import Document, Span
from freshner.errors import InputError
from freshner.lexicon.archive import Archive
from freshner.lexicon.pretrained import Pretrained
from freshner.lexicon.words import count_words
from freshner.stored import Stored
from freshner.taggers.calibration import Calibration
from freshner.taggers.phrases import Phrases
from freshner.taggers.protocol import Past
from freshner.taggers.seeds import Seeds, SeedSettings, first_mentions
from freshner.text.conventions import learn_tokenizer
from freshner.text.corpus import Corpus
from freshner.text.tokenizer import Tokenizer


@dataclass(frozen=True, eq=False)
class LookupTagger:
    labels: tuple[str, ...]
    tokenizer: Tokenizer
    phrases: Phrases

    def __call__(self, documents: Sequence[Document]) -> list[list[Span]]:
        """The names have no scores."""
        corpus = self.tokenizer(documents)
        found = self.phrases.find(corpus).spans(corpus, documents, self.labels)
        return [[Span(s.start, s.end, s.label, s.text) for s in spans] for spans in found]


class LookupTrainer:
    """The unlabeled text serves only to learn abbreviations from."""

    def __init__(
        self,
        settings: SeedSettings,
        labelled: Sequence[Document],
        text: Iterable[Document],
        seed: int,
        jobs: int | None,
        names: NameLists,
        past: Past | None = None,
        pretrained: Pretrained | None = None,
    ) -> None:
        if pretrained:
            raise InputError("lookup has no use for word vectors. Leave --vectors out.")
        self._settings, self._names = settings, names
        self.tokenizer = past.tagger.tokenizer if past else learn_tokenizer(labelled, text)
        self.archive = Archive(text, self.tokenizer, jobs)
        self.words, self.sample = count_words(self.archive), Corpus.none()

    def train(self, documents: Sequence[Document]) -> LookupTagger:
        labelled = first_mentions(documents, self._settings.mentions)
        seeds = Seeds.of(labelled, self._names, self.tokenizer)
        return LookupTagger(seeds.labels, self.tokenizer, seeds.phrases)

    def calibrated(self, tagger: LookupTagger, calibration: Calibration) -> LookupTagger:
        return tagger

    def refit(self, tagger: LookupTagger, documents: Sequence[Document]) -> LookupTagger:
        return self.train(documents)


class _Record(msgspec.Struct):
    labels: tuple[str, ...]
    tokenizer: Tokenizer


def store(tagger: LookupTagger) -> Stored:
    record = _Record(tagger.labels, tagger.tokenizer)
    return Stored(msgspec.json.encode(record), tagger.phrases.arrays())


def restore(stored: Stored) -> LookupTagger:
    record = msgspec.json.decode(stored.record, type=_Record)
    return LookupTagger(
        record.labels, record.tokenizer, Phrases.restore(stored, len(record.labels))
    )
