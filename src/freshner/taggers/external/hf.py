"""A Hugging Face token classifier as a tagger."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from freshner.document import Document, Span
from freshner.lexicon.pretrained import Pretrained
from freshner.taggers.external.tagger import ExternalTagger
from freshner.taggers.transformer.classifier import TokenClassifier
from freshner.taggers.transformer.devices import best_device, fastest_type
from freshner.taggers.transformer.loading import load_network, load_tokenizer
from freshner.taggers.transformer.vectors import vectors_of
from freshner.text.tokenizer import standard_tokenizer


@dataclass(frozen=True, eq=False)
class HuggingFaceTagger(ExternalTagger):
    classifier: TokenClassifier

    @classmethod
    def load(cls, name: str) -> Self:
        network, device = load_network(name), best_device()
        classifier = TokenClassifier(load_tokenizer(name), network.to(device, fastest_type(device)))
        return cls(classifier.labels, standard_tokenizer, name, classifier)

    def word_vectors(self) -> Pretrained:
        return vectors_of(self.classifier.encoder.tokenizer, self.classifier.encoder.network)

    def is_for_another_language(self, commonest: Sequence[str]) -> bool:
        return self.classifier.encoder.lacks(commonest)

    def stamp(self) -> list[tuple[str, int]]:
        """A name on the hub may come to stand for other weights. The last layer shows that."""
        *_, last = self.classifier.encoder.network.parameters()
        return [*super().stamp(), ("last layer", hash(tuple(last.flatten().tolist())))]

    def names_in(self, documents: Sequence[Document]) -> list[list[Span]]:
        return self.classifier(documents)
