"""The baseline: find the seeds in the text, and give each its most frequent label."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from freshner.document import Document, Span
from freshner.stored import Stored
from freshner.taggers.phrases import Phrases
from freshner.taggers.protocol import (
    Findings,
    Tagger,
)
from freshner.taggers.seeds import Seeds, SeedSettings, first_mentions
from freshner.taggers.trainer import Method, Trainer
from freshner.text.tokenizer import Tokenizer


@dataclass(frozen=True, eq=False)
class LookupTagger(Tagger):
    phrases: Phrases

    def tag(self, documents: Sequence[Document], examine: bool = False) -> Findings:
        """The names have no scores."""
        corpus = self.tokenizer(documents)
        found = self.phrases.find(corpus).spans(corpus, documents, self.labels)
        bare = [[Span(s.start, s.end, s.label, s.text) for s in spans] for spans in found]
        return Findings(corpus, bare)


class LookupTrainer(Trainer[SeedSettings, LookupTagger]):
    """The unlabeled text serves only to learn abbreviations from."""

    def train(self, documents: Sequence[Document]) -> LookupTagger:
        labelled = first_mentions(documents, self.settings.mentions)
        seeds = Seeds.of(labelled, self.data.lists, self.tokenizer)
        return LookupTagger(seeds.labels, self.tokenizer, seeds.phrases)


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


METHOD = Method(
    SeedSettings, LookupTrainer, store, restore, takes_lists=True, finds_new_names=False
)
