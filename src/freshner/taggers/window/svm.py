"""Fit the window's weights as linear SVMs, one for each tag against the rest.

This is dual coordinate descent on the hinge loss (Hsieh and others, 2008). It reads each token's
features through its six types. A library solver would want them written out for every token, which
takes gigabytes once there are word vectors.
"""

import numpy as np
import scipy

from freshner import progress
from freshner.kernels.compiled import Floats, Ids, Ints, kernel
from freshner.taggers.window import chain, window
from freshner.taggers.window.examples import Examples
from freshner.taggers.window.settings import WindowSettings
from freshner.taggers.window.window import Weights
from freshner.text.corpus import owners

# The distance from the hyperplane to the margin, in the log-odds that the chain works with.
NATS_PER_MARGIN = 2.5

_MOST_ROUNDS = 30
_PASSES_PER_ROUND = 2
_TOLERANCE = 0.1  # On the projected gradient, as in LIBLINEAR.
_NAME_LIKE = 0.0  # The score at which a class takes a token.


def fit_svm(examples: Examples, settings: WindowSettings, seed: int, title: str) -> Weights:
    """Each round scores all tokens at once, then works on those that are not yet at the optimum."""
    random = np.random.default_rng(seed)
    corpus, types = examples.corpus, examples.types
    transitions = chain.free_transitions(examples.labels)
    tags, features = len(transitions), len(examples.keys)

    ones = np.ones(len(types.features), np.float32)
    indicators = scipy.sparse.csr_array(
        (ones, types.features, types.bounds), (len(types.entries), features)
    )
    matrix = scipy.sparse.hstack((indicators, scipy.sparse.csr_array(types.entries)), format="csr")
    bounds, columns = matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32)
    hidden = np.append(examples.lexical, np.ones(types.entries.shape[1], bool)) & settings.blind
    values = np.tile(matrix.data, (window.WIDTH, 1))
    values[window.CENTRE, hidden[columns]] = 0

    weights = np.zeros((matrix.shape[1], window.WIDTH * tags), np.float32)
    signs = np.where(np.equal.outer(examples.tags, np.arange(tags)), np.float32(1), np.float32(-1))
    duals = np.zeros_like(signs)
    windows, unasked = _windows(examples), examples.unasked_tags(slice(None))
    cost = examples.weights * np.float32(settings.cost)
    costs = cost[:, None] * ~unasked
    with progress.step(title, _MOST_ROUNDS) as advance:
        for _ in range(_MOST_ROUNDS):
            rows, edge = matrix @ weights, len(corpus.vocabulary)
            scores = window.window_scores(rows, corpus.types, edge, corpus.sentences)
            # What looks like a name with a label that nobody looked for is no example of O.
            costs[:, chain.OUTSIDE] = cost * ~(unasked & (scores > _NAME_LIKE)).any(axis=1)
            slope = signs * scores - 1
            off = (slope < -_TOLERANCE) & (duals < costs)
            off |= (slope > _TOLERANCE) & (duals > 0) | (duals > costs)
            tokens = np.flatnonzero(off.any(axis=1) & ~examples.unknown)
            if not len(tokens):
                break
            for _ in range(_PASSES_PER_ROUND):
                order = random.permutation(tokens)
                _descend(weights, duals, signs, costs, order, windows, bounds, columns, values)
            advance(1)
    weights *= NATS_PER_MARGIN
    no_units = np.zeros((len(weights) - features, 0), np.float32)
    return Weights.of(examples.keys, weights[:features], no_units, weights[features:], transitions)


def _windows(examples: Examples) -> Ids:
    """(tokens, WIDTH): the type that fills each part of a token's window."""
    corpus = examples.corpus
    tokens = np.arange(len(corpus))
    sentence = owners(corpus.sentences, tokens)[:, None]
    words = tokens[:, None] + window.AFTER - np.arange(window.WIDTH)
    within = (corpus.sentences[sentence] <= words) & (words < corpus.sentences[sentence + 1])
    return np.where(within, corpus.types.take(words, mode="clip"), len(corpus.vocabulary))


@kernel
def _descend(
    weights: Floats,
    duals: Floats,
    signs: Floats,
    costs: Floats,
    tokens: Ints,
    windows: Ids,
    bounds: Ints,
    columns: Ids,
    values: Floats,
) -> None:
    """For each token x and tag: α ← clip(α − (sign × w·x − 1) / x·x, 0, C); w += Δα × sign × x.

    duals, signs, costs: (tokens, tags). A cost is that one's C.
    bounds, columns: the types' features in CSR form.
    values: (WIDTH, len(columns)), their values in each part of the window.
    """
    tags = duals.shape[1]
    scores = np.empty(tags, np.float32)
    for token in tokens:
        scores[:] = 0
        norm = np.float32(0)
        for part in range(windows.shape[1]):
            for at in range(bounds[windows[token, part]], bounds[windows[token, part] + 1]):
                value, row = values[part, at], weights[columns[at], part * tags :]
                norm += value * value
                for tag in range(tags):
                    scores[tag] += value * row[tag]
        for tag in range(tags):
            sign, old = signs[token, tag], duals[token, tag]
            step = (sign * scores[tag] - 1) / norm
            duals[token, tag] = min(max(old - step, 0), costs[token, tag])
            change = (duals[token, tag] - old) * sign
            for part in range(windows.shape[1] if change else 0):
                for at in range(bounds[windows[token, part]], bounds[windows[token, part] + 1]):
                    weights[columns[at], part * tags + tag] += change * values[part, at]
