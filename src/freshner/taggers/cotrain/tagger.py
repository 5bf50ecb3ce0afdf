"""Tagging with a decision list: identify, classify, propagate."""

from dataclasses import dataclass, replace

import numpy as np

from freshner.document import Document
from freshner.taggers.cotrain import features
from freshner.taggers.cotrain.candidates import (
    Candidates,
    Capitals,
    identify,
    overlapping,
    with_seeds,
)
from freshner.taggers.cotrain.rules import SEED_STRENGTH, DecisionList
from freshner.taggers.explanation import Explanation, Rule
from freshner.taggers.phrases import Phrases
from freshner.taggers.protocol import (
    MethodState,
    TokenTagger,
)
from freshner.taggers.window.tagger import WindowTagger
from freshner.text.corpus import Corpus
from freshner.text.keys import ABSENT
from freshner.text.names import Names

_SECOND_HAND = 0.75  # A repeat in a place where no candidate was found is less often right.


@dataclass(frozen=True, eq=False)
class Identifier:
    seeds: Phrases
    capitals: Capitals
    boundaries: WindowTagger | None

    def find(self, corpus: Corpus) -> Names:
        sources: list[Candidates] = [self.boundaries] if self.boundaries else []
        seeds = self.seeds.find(corpus)
        seeds = seeds.take(~self.capitals.by_chance(corpus, seeds))
        return with_seeds(identify(corpus, [*sources, self.capitals]), seeds, len(corpus))


@dataclass(frozen=True, eq=False)
class RuleTagger(TokenTagger):
    identifier: Identifier
    rules: DecisionList  # They have one more label, the last, for what is no name.
    propagation: bool

    def decode(self, corpus: Corpus, examine: bool) -> tuple[Names, None]:
        candidates = self.classify(corpus, self.identifier.find(corpus))
        names = candidates.take((candidates.labels >= 0) & (candidates.labels < len(self.labels)))
        if self.propagation:
            names = names.merged(repeats(corpus, names, candidates))
        return names, None

    def explain(self, name: str, state: MethodState) -> Explanation:
        """By the strongest spelling rule that fits."""
        if not len(corpus := self.tokenizer([Document(name)])):
            return Explanation()
        whole = Names(np.array([0]), np.array([len(corpus)]), np.zeros(1, np.int32), np.ones(1))
        view = features.spelling(corpus, whole, self.identifier.capitals.language)
        (label,), (strength,) = self.rules.decide(view, 1)
        if label == ABSENT:
            return Explanation()
        return Explanation(Rule((*self.labels, None)[label], float(strength)))

    def classify(self, corpus: Corpus, candidates: Names) -> Names:
        language = self.identifier.capitals.language
        views = [
            view(corpus, candidates, language) for view in (features.spelling, features.context)
        ]
        labels, strengths = self.rules.decide(features.View.joined(views), len(candidates))
        common = self.identifier.capitals.common(corpus, candidates) & (strengths < SEED_STRENGTH)
        labels[common], strengths[common] = len(self.labels), SEED_STRENGTH
        return replace(candidates, labels=labels, scores=strengths)


def repeats(corpus: Corpus, names: Names, candidates: Names) -> Names:
    """Where the names occur again in their own document, outside all candidates."""
    # Giving each document types of its own keeps one document's names out of the others.
    salts = np.repeat(
        np.arange(len(corpus.documents) - 1, dtype=np.uint64), np.diff(corpus.documents)
    )
    words = corpus.vocabulary.keys[corpus.types] + salts
    order = np.argsort(names.scores, kind="stable").astype(np.int32)  # The surest has the say.
    found = Phrases.of(words, names.starts[order], names.ends[order], order).among(
        words, corpus.sentences
    )
    found = found.take(~overlapping(found, candidates))
    first = names.take(found.labels.astype(np.int64))
    return replace(found, labels=first.labels, scores=first.scores * _SECOND_HAND)
