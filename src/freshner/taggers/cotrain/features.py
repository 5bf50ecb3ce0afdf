"""The two views of a candidate: its spelling, and its context.

A feature is a key. Stored rules depend on these keys, so a change here needs a new model format.
"""

from dataclasses import dataclass

import numpy as np

from freshner.kernels.compiled import Ints, Keys
from freshner.taggers.cotrain.language import Language, WordClasses
from freshner.taggers.phrases import extended, run_keys
from freshner.text.corpus import Corpus, owners, ranges
from freshner.text.names import Names
from freshner.text.vocabulary import Vocabulary

_FULL_STRING, _CONTAINS, _ALL_CAPITALS, _LENGTH, _ENDING, _CONTEXT_TYPE, _CONTEXT = range(1, 8)

_ENDING_LENGTH = 4


@dataclass(frozen=True, eq=False)
class View:
    """Pairs of a candidate and one of its features."""

    candidates: Ints
    keys: Keys

    @classmethod
    def joined(cls, parts: list["View"]) -> "View":
        return cls(
            np.concatenate([part.candidates for part in parts]),
            np.concatenate([part.keys for part in parts]),
        )


def full_string(runs: Keys) -> Keys:
    """The feature that a seed's rule tests."""
    return _feature(_FULL_STRING, runs)


def spelling(corpus: Corpus, candidates: Names, language: Language) -> View:
    """The full string, each word, all capitals, the length, and how a single word ends."""
    words = WordClasses(corpus.vocabulary, language)
    every, lengths = np.arange(len(candidates)), candidates.ends - candidates.starts
    types = corpus.types[ranges(candidates.starts, candidates.ends)[0]]
    owner = np.repeat(every, lengths)
    telling = ~words.listed(language.joiners)[types] & ~words.function[types]
    first = corpus.types[candidates.starts]
    single, shouted = every[lengths == 1], every[(lengths == 1) & words.all_capitals[first]]
    return View.joined(
        [
            View(every, full_string(run_keys(corpus, candidates.starts, candidates.ends))),
            View(owner[telling], _feature(_CONTAINS, words.keys[types[telling]])),
            View(shouted, _feature(_ALL_CAPITALS, np.zeros(len(shouted), np.uint64))),
            View(every, _feature(_LENGTH, lengths.astype(np.uint64))),
            View(single, _feature(_ENDING, words.endings(_ENDING_LENGTH)[first[single]])),
        ]
    )


def context(corpus: Corpus, candidates: Names, language: Language) -> View:
    """For each pattern that fits: its type of context, and the words in its marked slots."""
    words = WordClasses(corpus.vocabulary, language)
    sentence = owners(corpus.sentences, candidates.starts)
    first, stop = corpus.sentences[sentence], corpus.sentences[sentence + 1]
    parts = [View(np.zeros(0, np.int64), np.zeros(0, np.uint64))]
    for number, (kind, slots) in enumerate(language.patterns()):
        fitting = np.arange(len(candidates))
        keys = np.full(len(candidates), number + 1, np.uint64)
        for slot in slots:
            edges = candidates.starts if slot.distance < 0 else candidates.ends - 1
            tokens = edges[fitting] + slot.distance
            fits = (first[fitting] <= tokens) & (tokens < stop[fitting])
            fits[fits] = words.any_of(slot.choices)[corpus.types[tokens[fits]]]
            fitting, keys = fitting[fits], keys[fits]
            if slot.kept:
                keys = extended(keys, words.keys[corpus.types[tokens[fits]]])
        kinds = Vocabulary.of([kind]).keys.repeat(len(fitting))
        parts += (
            View(fitting, _feature(_CONTEXT_TYPE, kinds)),
            View(fitting, _feature(_CONTEXT, keys)),
        )
    return View.joined(parts)


def _feature(template: int, values: Keys) -> Keys:
    return extended(values, np.full(len(values), template, np.uint64))
