"""The chain of tags: the best path, each name's probability, and each tag's marginal.

With L labels, tag 0 is O, tags 1..L begin a name and tags L+1..2L continue one. A path scores
Σ scores[i, yᵢ] + transitions[yᵢ₋₁, yᵢ], and a sentence is taken to lie between two O tags.

The kernels work on a lattice, whose rows have two halves of whole vectors. The first holds O and
the B- tags. The second holds each I- tag at the same place as its B- tag, the one other tag that it
can follow. The columns that are left over are impossible.
"""

import numpy as np

from freshner.kernels.compiled import Doubles, Floats, Ids, Ints, Shorts, inner, kernel
from freshner.kernels.simd_float32 import (
    SIMD_FLOAT32,
    Vector,
    larger,
    largest,
    load,
    spread,
    store,
    total,
)
from freshner.text.corpus import ranges
from freshner.text.names import Names

OUTSIDE = 0

# No tag trails by more than this, or products would be denormal, which is a hundred times slower.
_WIDEST = 32  # Nats.
_LEAST = np.float32(np.exp(-_WIDEST))
_NEGLIGIBLE = 1e-5  # A marginal below this is taken for zero.

# The steps from each column; (2, half) those to the I- tag of its own label; the steps to each.
_Views = tuple[Floats, Floats, Floats]


def free_transitions(labels: int) -> Floats:
    """Zero for each step that makes sense, and minus infinity for an I- that continues nothing."""
    transitions = np.zeros((2 * labels + 1, 2 * labels + 1), np.float32)
    transitions[:, labels + 1 :] = -np.inf
    begin = np.arange(1, labels + 1)
    transitions[begin, begin + labels] = transitions[begin + labels, begin + labels] = 0
    return transitions


def tags_of(names: Names, tokens: int, labels: int) -> Ids:
    tags = names.token_labels(tokens) + 1
    tags[ranges(names.starts + 1, names.ends)[0]] += labels
    return tags


class Chain:
    def __init__(self, transitions: Floats) -> None:
        self._labels = labels = len(transitions) // 2
        self._half = half = (labels // SIMD_FLOAT32 + 1) * SIMD_FLOAT32
        self._columns = np.concatenate((np.arange(labels + 1), half + np.arange(1, labels + 1)))
        self._pairs = np.ix_(self._columns, self._columns)
        self._transitions = np.full((2 * half, 2 * half), -np.inf, np.float32)
        self._transitions[self._pairs] = transitions
        self._steps = np.exp(self._transitions)
        self._in_nats, self._as_factors = _views(self._transitions), _views(self._steps)
        self._possible = self.halves(np.zeros(len(transitions), np.float32))

    def halves(self, by_tag: Floats) -> Floats:
        """(2, half): a number for each tag, laid out as in a lattice."""
        row = np.full(2 * self._half, -np.inf, np.float32)
        row[self._columns] = by_tag
        return row.reshape(2, -1)

    def lattice(self, scores: Floats | Shorts, tokens: Ints, units: int = 1) -> Floats:
        """Of these rows of `scores`, which are `padded` and have so many units to a nat."""
        return _lattice(scores, tokens, np.float32(1 / units), self._possible)

    def names(self, lattice: Floats, sentences: Ints) -> Names:
        """The names on the best path, each with the probability of exactly that name."""
        path = _best_paths(lattice, self._in_nats, self._labels, sentences)
        starts = ((path > OUTSIDE) & (path < self._half)).nonzero()[0]
        ends, chances = _names_on(path, starts, lattice, self._as_factors, self._labels, sentences)
        return Names(starts, ends, path[starts] - np.int32(1), chances)

    def marginals(self, lattice: Floats, sentences: Ints) -> tuple[Floats, Floats]:
        """P(tag), (tokens, tags), and the expected count of each transition, (tags, tags)."""
        tags, pairs = _marginals(lattice, self._as_factors, self._columns, sentences)
        return tags, (pairs * self._steps)[self._pairs]


def _views(steps: Floats) -> _Views:
    half, each = len(steps) // 2, np.arange(len(steps) // 2)
    return (
        steps,
        np.stack((steps[each, half + each], steps[half + each, half + each])),
        steps.T.copy(),
    )


@kernel
def _lattice(scores: Floats | Shorts, tokens: Ints, nats: np.float32, possible: Floats) -> Floats:
    """(len(tokens), 2 × half): the scores in nats, less that of the token's best tag."""
    labels, half = scores.shape[1] // 2, possible.shape[1]
    lattice = np.empty((len(tokens), 2 * half), np.float32)
    for i, token in enumerate(tokens):
        top = spread(-np.inf)
        for side in range(2):
            for at in range(0, half, SIMD_FLOAT32):
                block = load(scores, token, side * labels + at) * nats + load(possible, side, at)
                store(lattice, i, side * half + at, block)
                top = larger(top, block)
        for at in range(0, 2 * half, SIMD_FLOAT32):
            store(lattice, i, at, load(lattice, i, at) + -largest(top))
    return lattice


@kernel
def _best_paths(lattice: Floats, views: _Views, labels: int, sentences: Ints) -> Ids:
    """Viterbi. Gives each token's column.

    best[i, y] = lattice[i, y] + max over x of (best[i − 1, x] + transitions[x, y])
    """
    transitions, onward, arriving = views
    half, path = len(transitions) // 2, np.empty(len(lattice), np.int32)
    best = np.empty((_longest(sentences) + 1, 2 * half), np.float32)
    for x in range(2 * half):
        best[0, x] = 0 if x == OUTSIDE else -np.inf
    for sentence in range(len(sentences) - 1):
        start, length = sentences[sentence], sentences[sentence + 1] - sentences[sentence]
        for i in range(length):
            low = -best[i, OUTSIDE]  # Keeps the longest sentence's scores near zero.
            for at in range(0, half, SIMD_FLOAT32):
                after_first = after_second = spread(-np.inf)
                for x in range(labels + 1):
                    after_first = larger(after_first, load(transitions, x, at) + best[i, x])
                    step = load(transitions, half + x, at)
                    after_second = larger(after_second, step + best[i, half + x])
                opening = larger(after_first, after_second)
                going_on = larger(
                    load(best, i, at) + load(onward, 0, at),
                    load(best, i, half + at) + load(onward, 1, at),
                )
                store(best, i + 1, at, load(lattice, start + i, at) + low + opening)
                store(best, i + 1, half + at, load(lattice, start + i, half + at) + low + going_on)
        y = OUTSIDE
        for i in range(length, 0, -1):
            top, chosen = np.float32(-np.inf), OUTSIDE
            for first in range(labels + 1):
                for x in (first, half + first):
                    if best[i, x] + arriving[y, x] > top:
                        top, chosen = best[i, x] + arriving[y, x], x
            path[start + i - 1] = y = chosen
    return path


@kernel
def _names_on(
    path: Ids, starts: Ints, lattice: Floats, views: _Views, labels: int, sentences: Ints
) -> tuple[Ints, Doubles]:
    """The end and the probability of each name on a path.

    P(name) = P(its B- tag) × P(going on) at each token but the last × P(not going on) at the last
    """
    steps, onward, arriving = views
    half = len(steps) // 2
    ends, chances = np.empty(len(starts), np.int64), np.empty(len(starts), np.float64)
    shape = _longest(sentences) + 1, len(steps)
    forward, backward = np.empty(shape, np.float32), np.empty(shape, np.float32)
    ahead = np.empty(shape, np.float32)
    name = 0
    for sentence in range(len(sentences) - 1):
        start, end = sentences[sentence], sentences[sentence + 1]
        if name == len(starts) or starts[name] >= end:
            continue
        _sum_forward(lattice, steps, onward, labels, start, end, forward)
        _sum_backward(lattice, arriving, onward, labels, start, end, forward, backward, ahead)
        while name < len(starts) and starts[name] < end:
            i, x = starts[name] - start + 1, path[starts[name]]
            chance, inner = np.float64(forward[i, x] * backward[i, x]), half + x
            while True:
                goes_on = steps[x, inner] * ahead[i, inner] / backward[i, x]
                if start + i == end or path[start + i] != inner:
                    break
                chance, i, x = chance * goes_on, i + 1, inner
            ends[name], chances[name] = start + i, chance * (1 - goes_on)
            name += 1
    return ends, chances


@kernel
def _marginals(
    lattice: Floats, views: _Views, columns: Ints, sentences: Ints
) -> tuple[Floats, Floats]:
    """P(tag) for each token, and each pair of columns' expected count divided by its step."""
    (steps, onward, arriving), labels = views, len(columns) // 2
    shape = _longest(sentences) + 1, len(steps)
    forward, backward = np.empty(shape, np.float32), np.empty(shape, np.float32)
    ahead = np.empty(shape, np.float32)
    tags, pairs = np.zeros((len(lattice), len(columns)), np.float32), np.zeros_like(steps)
    for sentence in range(len(sentences) - 1):
        start, end = sentences[sentence], sentences[sentence + 1]
        _sum_forward(lattice, steps, onward, labels, start, end, forward)
        _sum_backward(lattice, arriving, onward, labels, start, end, forward, backward, ahead)
        for i in range(end - start + 1):
            for tag in range(len(columns)):
                x = columns[tag]
                if forward[i, x] * backward[i, x] > _NEGLIGIBLE:
                    for at in range(0, len(steps), SIMD_FLOAT32):
                        store(pairs, x, at, load(pairs, x, at) + load(ahead, i, at) * forward[i, x])
                    if i:
                        tags[start + i - 1, tag] = forward[i, x] * backward[i, x]
    return tags, pairs


@inner
def _sum_forward(
    lattice: Floats,
    steps: Floats,
    onward: Floats,
    labels: int,
    start: int,
    end: int,
    forward: Floats,
) -> None:
    """Fill a row for the O before the sentence, and one for each token. Each sums to one.

    forward[i, y] ∝ exp(lattice[i, y]) × Σ over x of forward[i − 1, x] × steps[x, y]
    """
    half = len(steps) // 2
    for at in range(0, 2 * half, SIMD_FLOAT32):
        store(forward, 0, at, spread(0))
    forward[0, OUTSIDE] = 1
    for i in range(end - start):
        whole = spread(0)
        for at in range(0, half, SIMD_FLOAT32):
            after_first = after_second = spread(0)
            for x in range(labels + 1):
                after_first += load(steps, x, at) * forward[i, x]
                after_second += load(steps, half + x, at) * forward[i, half + x]
            opening = (after_first + after_second) * _exp(load(lattice, start + i, at))
            going_on = load(forward, i, at) * load(onward, 0, at)
            going_on += load(forward, i, half + at) * load(onward, 1, at)
            going_on *= _exp(load(lattice, start + i, half + at))
            store(forward, i + 1, at, opening)
            store(forward, i + 1, half + at, going_on)
            whole += opening + going_on
        share = np.float32(1) / total(whole)
        for at in range(0, 2 * half, SIMD_FLOAT32):
            store(forward, i + 1, at, larger(load(forward, i + 1, at) * share, _LEAST))


@inner
def _sum_backward(
    lattice: Floats,
    arriving: Floats,
    onward: Floats,
    labels: int,
    start: int,
    end: int,
    forward: Floats,
    backward: Floats,
    ahead: Floats,
) -> None:
    """Fill the same rows, scaled so that forward × backward is each tag's probability.

    ahead[i, y] ∝ exp(lattice[i + 1, y]) × backward[i + 1, y]
    backward[i, x] = Σ over y of steps[x, y] × ahead[i, y], and `arriving` is steps transposed.
    """
    half = len(arriving) // 2
    for at in range(0, 2 * half, SIMD_FLOAT32):
        store(ahead, end - start, at, spread(0))
    ahead[end - start, OUTSIDE] = 1
    for i in range(end - start, -1, -1):
        whole = spread(0)
        for at in range(0, half, SIMD_FLOAT32):
            first = load(onward, 0, at) * load(ahead, i, half + at)
            second = load(onward, 1, at) * load(ahead, i, half + at)
            for y in range(labels + 1):
                first += load(arriving, y, at) * ahead[i, y]
                second += load(arriving, y, half + at) * ahead[i, y]
            store(backward, i, at, first)
            store(backward, i, half + at, second)
            whole += first * load(forward, i, at) + second * load(forward, i, half + at)
        share = np.float32(1) / total(whole)
        for at in range(0, 2 * half, SIMD_FLOAT32):
            scaled = larger(load(backward, i, at) * share, _LEAST)
            store(backward, i, at, scaled)
            store(ahead, i, at, load(ahead, i, at) * share)
            if i:
                store(ahead, i - 1, at, scaled * _exp(load(lattice, start + i - 1, at)))


@inner
def _exp(nats: Vector) -> Vector:
    """For nats ≤ 0, to five digits: the Taylor series of exp(nats / 64), squared six times."""
    x = larger(nats, -_WIDEST) * (1 / 64)
    power = spread(1)
    for term in range(7, 0, -1):
        power = power * x * (1 / term) + 1
    for _ in range(6):
        power *= power
    return power


@inner
def _longest(sentences: Ints) -> int:
    longest = 0
    for sentence in range(len(sentences) - 1):
        longest = max(longest, sentences[sentence + 1] - sentences[sentence])
    return longest
