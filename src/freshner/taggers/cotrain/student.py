"""The join of the two systems: the rules label a sample, and a window tagger learns from it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from freshner.lexicon.lexicon import Lexicon
from freshner.taggers.cotrain.candidates import overlapping, with_seeds
from freshner.taggers.cotrain.sample import first_sentences
from freshner.taggers.cotrain.tagger import RuleTagger
from freshner.taggers.explanation import Explanation
from freshner.taggers.phrases import Phrases
from freshner.taggers.protocol import (
    MethodState,
    TokenTagger,
    Uncertainty,
)
from freshner.taggers.window.tagger import WindowTagger
from freshner.text.corpus import Corpus, ranges
from freshner.text.keys import ABSENT
from freshner.text.names import LabelledCorpus, Names

_TAUGHT_TOKENS = 400_000  # Bounds the time. The lexicon still comes from all the text.
_CONFIDENT = 0.8  # A tagger trained on labelled text is believed over the rules, if this sure.
_LISTED = 0.95  # The score of a listed name. Some are now and then part of another name.


@dataclass(frozen=True, eq=False)
class StudentTagger(TokenTagger):
    """A window tagger, and the listed names, which it may never have seen in the text."""

    window: WindowTagger
    listed: Phrases

    def decode(self, corpus: Corpus, examine: bool) -> tuple[Names, Uncertainty | None]:
        found, uncertainty = self.window.decode(corpus, examine)
        names = self._with_listed(corpus, found)
        if not uncertainty:
            return names, None
        near_misses = uncertainty.near_misses.take(~overlapping(uncertainty.near_misses, names))
        missed = uncertainty.missed * (names.token_labels(len(corpus)) < 0)
        return names, Uncertainty(names, near_misses, missed)

    def explain(self, name: str, state: MethodState) -> Explanation:
        return self.window.explain(name, state)

    def inheritance(self) -> Lexicon:
        return self.window.lexicon

    def _with_listed(self, corpus: Corpus, names: Names) -> Names:
        if not len(self.listed.keys):
            return names
        listed = self.listed.find(corpus)
        return with_seeds(names, replace(listed, scores=listed.scores * _LISTED), len(corpus))


def taught(tagger: RuleTagger, corpus: Corpus, gold: LabelledCorpus | None) -> LabelledCorpus:
    """`corpus` begins with the text of `gold`, whose names stand. What is disputed is unknown."""
    given, none = len(gold.corpus) if gold else 0, len(tagger.labels)
    corpus = first_sentences(corpus, given + _TAUGHT_TOKENS)
    found = tagger.classify(corpus, tagger.identifier.find(corpus))
    unknown = np.zeros(len(corpus), bool)
    unasked = np.zeros((len(corpus), none), bool)
    if gold:
        renumbered = gold.with_labels(tagger.labels)
        unasked[:given], annotated = renumbered.unasked, renumbered.names
        found = _second_opinion(tagger, corpus, found, gold.labels)
        # The labelled text is silent only on the labels that come from the lists alone.
        silent = ~np.isin(found.labels, [*_places(gold.labels, tagger), ABSENT])
        found = found.take((found.starts >= given) | (silent & ~overlapping(found, annotated)))
        found, unknown[:given] = annotated.merged(found), gold.unknown
    unsure = found.take(found.labels == ABSENT)
    unknown[ranges(unsure.starts, unsure.ends)[0]] = True
    names = found.take((found.labels != ABSENT) & (found.labels != none))
    unasked[ranges(names.starts, names.ends)[0]] = False
    return LabelledCorpus(corpus, tagger.labels, names, unknown, 0, np.zeros_like(unknown), unasked)


def _second_opinion(
    tagger: RuleTagger, corpus: Corpus, found: Names, learned: Sequence[str]
) -> Names:
    """Keeps the labels on which the rules agree with the tagger that found the candidates."""
    if not (boundaries := tagger.identifier.boundaries):
        return found
    places, proposed = _places(learned, tagger), boundaries.find(corpus)
    second = places[proposed.token_labels(len(corpus))[found.starts]]
    confident = np.isin(found.starts, proposed.starts[proposed.scores > _CONFIDENT])
    undisputed = (second == found.labels) | ~np.isin(found.labels, places)
    labels = np.where(undisputed, found.labels, ABSENT)
    return replace(found, labels=np.where(confident, second, labels))


def _places(labels: Sequence[str], tagger: RuleTagger) -> np.ndarray:
    """Of these labels among the tagger's, and last of what is no name."""
    return np.array([*map(tagger.labels.index, labels), len(tagger.labels)], np.int32)
