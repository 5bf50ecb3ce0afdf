"""Fit the window's weights and the transitions as a CRF, by AdaGrad with dropout."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from freshner import progress
from freshner.kernels.compiled import Bytes, Floats, Ids, Ints, Mask, kernel
from freshner.kernels.simd_int16 import padded
from freshner.parallel.threads import map_in_order, thread_count
from freshner.taggers.window import window
from freshner.taggers.window.chain import OUTSIDE, Chain, free_transitions
from freshner.taggers.window.examples import Examples
from freshner.taggers.window.features import (
    AFFIXES,
    FAMILIES,
    NGRAMS,
    WORDS,
    TypeFeatures,
    families,
)
from freshner.taggers.window.settings import WindowSettings
from freshner.taggers.window.window import Weights

# These were chosen together, on the dev sets of eight corpora.
_RATE = 0.07  # It falls to zero in a straight line, which does the work of averaging the weights.
_SLOWEST_RATE = 0.025
_GOLD_PACE = 0.5  # Of the rate, in the last passes over the gold alone.
_FEW_VECTORS = 1000
_FIRST_SQUARES = 0.3  # Damps AdaGrad's first steps, which would else be full steps on one example.
_WORD_DROPOUT = 0.05  # A word loses all its f3, as a word in another script would.
_ENTRY_DROPOUT = 0.2  # A word loses its lexicon entry, as one that the unlabeled text lacks would.
_UNIT_DROPOUT = 0.2
_FIRST_SPREAD = 0.15  # Of the hidden layer's weights.

# How fast a family learns for its own word, for the next on either side, and for those further off.
# The spelling of a neighbour is mostly noise, which a small text would learn by heart.
_REACH = {AFFIXES: (1, 0.5, 0), NGRAMS: (1, 0, 0)}
# Where tokens are letters, a name is known only by its pairs and triples, which are rare.
_REACH_OF_LETTERS = dict.fromkeys(FAMILIES, (0.6, 0.6, 0.6)) | {WORDS: (2, 1.4, 1)}
_PASSES_OVER_LETTERS = 3  # Times the epochs.
_DROPOUT_OF_LETTERS = 0.5  # Times the setting, since a letter has few features to lose.

# Softmax-margin: wrong tags are made to look better in training, so the right one must win clearly.
# A missed name costs more, because a tagger misses more in new text than in its training text.
_WRONG_TAG = 2.0  # Nats.
_MISSED_NAME = 0.8
# Where text is not labelled for a label, nothing else would keep that label from spreading over it.
_UNASKED_NAME = 1.0

_MINIBATCH_TOKENS = 1000
_FEWEST_STEPS = 1000  # A small text gets smaller minibatches, to have this many.
_NEGLIGIBLE = 0.01  # A gradient below this moves no n-gram's weight, which saves most of the work.


def fit_crf(
    examples: Examples,
    settings: WindowSettings,
    seed: int,
    jobs: int | None,
    title: str,
    transitions: Floats | None = None,
) -> Weights:
    """The steps are taken one after another. A second thread only prepares the next ones.

    `transitions` that are given stay as they are.
    """
    epochs = settings.epochs * (_PASSES_OVER_LETTERS if examples.are_letters else 1)
    dropout = settings.dropout * (_DROPOUT_OF_LETTERS if examples.are_letters else 1)
    schedule = list(_schedule(examples, epochs, seed))
    learner = _Learner(examples, settings, seed, transitions)

    def minibatch(step: int) -> _Minibatch:
        random = np.random.default_rng((seed, step))
        return _Minibatch.of(examples, schedule[step].sentences, dropout, random)

    minibatches = map_in_order(minibatch, range(len(schedule)), min(thread_count(jobs), 2))
    with progress.step(title, len(schedule)) as advance:
        for step, batch in zip(schedule, minibatches, strict=True):
            learner.learn(batch, step.pace)
            advance(1)
    found = learner.weights
    return Weights.of(examples.keys, found.features, found.hidden, found.entries, found.transitions)


class _Step(NamedTuple):
    sentences: Ints
    pace: float  # The share of the full rate.


def _schedule(examples: Examples, epochs: int, seed: int) -> Iterator[_Step]:
    """All the text. Then, if it weighs more than the rest, the gold alone has the last word."""
    random, bounds = np.random.default_rng(seed), examples.corpus.sentences

    def passes(sentences: Ints, pace: float) -> Iterator[_Step]:
        full = np.diff(bounds)[sentences].sum() // _MINIBATCH_TOKENS
        groups = min(len(sentences), max(full, _FEWEST_STEPS // epochs, 1))
        for epoch in range(epochs):
            for group, members in enumerate(np.array_split(random.permutation(sentences), groups)):
                yield _Step(members, pace * (1 - (epoch + group / groups) / epochs))

    is_gold = ~examples.lesser[bounds[:-1]]
    yield from passes(np.arange(len(is_gold)), 1)
    if not is_gold.all() and is_gold.any():
        yield from passes(np.flatnonzero(is_gold), _GOLD_PACE)


@dataclass(frozen=True, eq=False)
class _Minibatch:
    features: TypeFeatures  # Of the types in these sentences, after dropout.
    types: Ids  # (tokens,)
    sentences: Ints
    tags: Ids  # (tokens,)
    unknown: Mask  # (tokens,)
    unasked: Mask  # (tokens, tags)
    weights: Floats  # (tokens,)

    @classmethod
    def of(
        cls, examples: Examples, sentences: Ints, dropout: float, random: np.random.Generator
    ) -> "_Minibatch":
        corpus = examples.corpus
        tokens, bounds = corpus.tokens_of(sentences)
        present, types = np.unique(corpus.types[tokens], return_inverse=True)
        whole = examples.types.take(np.append(present, len(corpus.vocabulary)))

        def drawn(chance: float, count: int) -> Mask:
            return random.random(count, np.float32) < chance

        whole.entries[drawn(_ENTRY_DROPOUT, len(whole.entries))] = 0
        hidden = drawn(dropout, len(whole.features))
        # As in new text, a word may lack all its features that are rarer than some level.
        level = random.random(len(whole.entries), np.float32).repeat(np.diff(whole.bounds))
        hidden |= level < _WORD_DROPOUT + 1 / (1 + examples.seen[whole.features])
        features = whole.keeping(~(hidden & examples.lexical[whole.features]))
        tags, unknown = examples.tags[tokens], examples.unknown[tokens]
        unasked, weights = examples.unasked_tags(tokens), examples.weights[tokens]
        return cls(features, types.astype(np.int32), bounds, tags, unknown, unasked, weights)


@dataclass(frozen=True, eq=False)
class _Parameters:
    features: Floats
    hidden: Floats
    entries: Floats
    transitions: Floats


class _Learner:
    def __init__(
        self, examples: Examples, settings: WindowSettings, seed: int, fixed: Floats | None = None
    ) -> None:
        self.families, self.random = families(examples.keys), np.random.default_rng(seed)
        self.learns_transitions = fixed is None
        transitions = free_transitions(examples.labels) if fixed is None else fixed
        width, columns = window.WIDTH * len(transitions), examples.types.entries.shape[1]
        units = settings.hidden if examples.vectors and not settings.blind else 0
        features = np.zeros((len(examples.keys), width), np.float32)
        hidden = self.random.normal(0, _FIRST_SPREAD, (columns, units)).astype(np.float32)
        entries = np.zeros((columns + units, width), np.float32)
        self.weights = _Parameters(features, hidden, entries, transitions)
        self.squares = _Parameters(  # AdaGrad's sums of squared gradients.
            *(np.full_like(part, _FIRST_SQUARES) for part in vars(self.weights).values())
        )
        self.visible = np.ones(width, np.float32)  # The columns in which f3 and f4 may learn.
        self.visible[window.centre_part(len(transitions))] = not settings.blind
        distances = np.minimum(abs(np.arange(window.WIDTH) - window.CENTRE), 2)
        self.missed = 0 if examples.are_letters else _MISSED_NAME
        reaches = _REACH_OF_LETTERS if examples.are_letters else _REACH
        reach = np.array([reaches.get(family, (1, 1, 1)) for family in FAMILIES], np.float32)
        self.rates = reach[:, distances].repeat(len(transitions), axis=1)
        self.rates *= _feature_rate(examples.vectors)
        self.rates[WORDS:] *= self.visible

    def learn(self, batch: _Minibatch, pace: float) -> None:
        rate = np.float32(pace * _RATE)
        weights, squares, types = self.weights, self.squares, batch.features
        rows = window.sum_features(types.bounds, types.features, weights.features)
        units = types.entries @ weights.hidden
        kept = (units > 0) & (self.random.random(units.shape, np.float32) > _UNIT_DROPOUT)
        slopes = kept / np.float32(1 - _UNIT_DROPOUT)
        entries = np.hstack((types.entries, units * slopes))
        rows += entries @ weights.entries
        edge = len(rows) - 1
        scores = window.window_scores(rows, batch.types, edge, batch.sentences)
        by_token, by_transition = _gradients(scores, weights.transitions, batch, self.missed)
        by_row = window.row_gradients(by_token, batch.types, edge, batch.sentences)

        _update_features(
            weights.features, squares.features, by_row, pace * self.rates,
            types.bounds, types.features, self.families,
        )  # fmt: skip
        by_unit = by_row @ weights.entries[len(weights.hidden) :].T * slopes
        _update(weights.hidden, squares.hidden, types.entries.T @ by_unit, rate)
        _update(weights.entries, squares.entries, entries.T @ by_row * self.visible, rate)
        if self.learns_transitions:
            _update(weights.transitions, squares.transitions, by_transition, rate)


def _feature_rate(vectors: int) -> float:
    """The richer the lexicon, the slower f1 to f3 learn. They would learn the names by heart."""
    return float(max(_RATE / max(vectors / _FEW_VECTORS, 1) ** 0.4, _SLOWEST_RATE))


def _gradients(
    scores: Floats, transitions: Floats, batch: _Minibatch, missed: float = _MISSED_NAME
) -> tuple[Floats, Floats]:
    """What the model expects, less what it expects among the paths that fit the labels."""
    tags, tokens = Chain(transitions), np.arange(len(scores))

    def expected(extra: Floats) -> tuple[Floats, Floats]:
        return tags.marginals(tags.lattice(padded(scores + extra), tokens), batch.sentences)

    wrong = np.not_equal.outer(batch.tags, np.arange(len(transitions))) & ~batch.unknown[:, None]
    wrong &= ~batch.unasked
    if batch.unknown.any() or batch.unasked.any():
        unlikely = batch.unasked * np.float32(-_UNASKED_NAME)
        true_tags, true_pairs = expected(np.where(wrong, np.float32(-np.inf), unlikely))
    else:  # Only one path fits, so counting will do.
        path = np.insert(batch.tags, batch.sentences, OUTSIDE)
        steps = np.bincount(path[:-1] * len(transitions) + path[1:], minlength=transitions.size)
        true_tags = (~wrong).astype(np.float32)
        true_pairs = steps.reshape(transitions.shape).astype(np.float32)

    margins = np.full(len(transitions), _WRONG_TAG, np.float32)
    margins[OUTSIDE] += missed
    by_tag, by_pair = expected(wrong * margins)
    weights = batch.weights
    return (by_tag - true_tags) * weights[:, None], (by_pair - true_pairs) * weights.mean()


@kernel
def _update(weights: Floats, squares: Floats, gradient: Floats, rate: np.float32) -> None:
    for row in range(len(weights)):
        for i in range(weights.shape[1]):
            squares[row, i] += gradient[row, i] * gradient[row, i]
            weights[row, i] -= rate * gradient[row, i] / np.sqrt(squares[row, i])


@kernel
def _update_features(
    weights: Floats,
    squares: Floats,
    by_row: Floats,
    rates: Floats,
    bounds: Ints,
    features: Ids,
    families: Bytes,
) -> None:
    """`_update` for each feature of each type, with the type's gradients and the family's rates."""
    columns = np.empty(by_row.shape[1], np.int64)
    for word in range(len(by_row)):
        count = 0
        for column in range(by_row.shape[1]):
            columns[count] = column
            count += abs(by_row[word, column]) > _NEGLIGIBLE
        for feature in features[bounds[word] : bounds[word + 1]]:
            for column in columns[:count]:
                rate = rates[families[feature], column]
                if rate:
                    gradient = by_row[word, column]
                    squares[feature, column] += gradient * gradient
                    weights[feature, column] -= rate * gradient / np.sqrt(squares[feature, column])
