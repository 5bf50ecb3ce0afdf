"""From scores to names. Most of a text is plainly no name, and never reaches the chain."""

from dataclasses import dataclass

import numpy as np

from freshner.kernels.compiled import Floats, Ints, Mask, Shorts, kernel
from freshner.kernels.simd_float32 import SIMD_FLOAT32, larger, largest, load, spread
from freshner.taggers.protocol import Uncertainty
from freshner.taggers.window.chain import OUTSIDE, Chain
from freshner.taggers.window.window import UNITS
from freshner.text.corpus import bounds_of
from freshner.text.names import Names

SLACK = 4  # In nats. Names that score this far below no name at all are taken to be impossible.

_NEAR = 0.2  # A token this likely to be in a name is worth a look.


@dataclass(frozen=True, eq=False)
class Stretches:
    """Runs of tokens that may hold a name. Each lies between two O tags, as a sentence does."""

    tokens: Ints  # The runs, end to end.
    bounds: Ints  # (stretches + 1,)
    lattice: Floats  # The chain's row for each of `tokens`.


class Decoder:
    def __init__(self, transitions: Floats) -> None:
        self._chain = Chain(transitions)
        self._entering = self._chain.halves(_best_entries(transitions) * UNITS)
        self._entering[0, OUTSIDE] = -np.inf

    def stretches(self, scores: Shorts, starts: Ints, ends: Ints) -> Stretches:
        """Within the sentences `starts..ends`. Outside the stretches, the best path is all O."""
        tokens, bounds = _promising(scores, self._entering, SLACK * UNITS, starts, ends)
        return Stretches(tokens, bounds, self._chain.lattice(scores, tokens, UNITS))

    def marginals(self, stretches: Stretches) -> Floats:
        """(len(stretches.tokens), tags): the probability of each tag."""
        return self._chain.marginals(stretches.lattice, stretches.bounds)[0]

    def names(self, stretches: Stretches) -> Names:
        names = self._chain.names(stretches.lattice, stretches.bounds)
        tokens = stretches.tokens
        return Names(tokens[names.starts], tokens[names.ends - 1] + 1, names.labels, names.scores)

    def uncertainty(self, stretches: Stretches, names: Names, tokens: int) -> Uncertainty:
        tags, named = self.marginals(stretches), names.token_labels(tokens) >= 0
        missed = np.zeros(tokens, np.float32)
        missed[stretches.tokens] = tags[:, 1 : tags.shape[1] // 2 + 1].sum(axis=1)
        return Uncertainty(names, _near_misses(stretches, tags, named), missed * ~named)


def _near_misses(stretches: Stretches, tags: Floats, named: Mask) -> Names:
    """The runs of likely tokens that hold no part of a name. tags: the stretches' marginals."""
    likely = tags[:, OUTSIDE] < 1 - _NEAR
    goes_on = likely & np.roll(likely, 1)
    goes_on[stretches.bounds[:-1]] = False
    firsts = np.flatnonzero(likely & ~goes_on)
    stops = np.flatnonzero(likely & ~np.roll(goes_on, -1)) + 1
    named_before = bounds_of(named[stretches.tokens])
    free = named_before[stops] == named_before[firsts]
    firsts, stops, begins = (
        firsts[free],
        stops[free],
        tags[firsts[free], 1 : tags.shape[1] // 2 + 1],
    )
    starts, labels = stretches.tokens[firsts], begins.argmax(axis=1).astype(np.int32)
    return Names(starts, starts + stops - firsts, labels, begins.sum(axis=1, dtype=np.float64))


def _best_entries(transitions: Floats) -> Floats:
    """(tags,): the most that the transitions can add to a run of names for a token with each tag.

    Against a path of O, a step from x to y gains t[x, y] − t[O, O]. A run's last step, back to O,
    is spread over its tokens: each is paid its own step to O, and returns that of the one before.
    """
    gains = transitions - transitions[OUTSIDE, OUTSIDE]
    leaving = gains[:, OUTSIDE]
    best: Floats = (gains + leaving - leaving[:, None]).max(axis=0)
    return best


@kernel
def _promising(
    scores: Shorts, entering: Floats, slack: int, starts: Ints, ends: Ints
) -> tuple[Ints, Ints]:
    """The tokens that lie in a run of names which might gain more than −slack, and their bounds.

    With begin[i] and go_on[i] the most that token i gains from any B- tag and any I- tag:
    behind[i] = max(begin[i] + max(behind[i − 1], 0), go_on[i] + behind[i − 1])
    ahead[i − 1] = max(0, max(begin[i], go_on[i]) + ahead[i])
    """
    labels, zero = scores.shape[1] // 2, np.float32(0)
    behind, either = np.empty(len(scores), np.float32), np.empty(len(scores), np.float32)
    tokens, bounds = np.empty(len(scores), np.int64), np.empty(len(scores) + 1, np.int64)
    kept, stretches = 0, 0
    for sentence in range(len(starts)):
        start, end = starts[sentence], ends[sentence]
        last = np.float32(-np.inf)
        for i in range(start, end):
            begins = goes_on = spread(-np.inf)
            for at in range(0, entering.shape[1], SIMD_FLOAT32):
                begins = larger(begins, load(scores, i, at) + load(entering, 0, at))
                goes_on = larger(goes_on, load(scores, i, labels + at) + load(entering, 1, at))
            outside = np.float32(scores[i, OUTSIDE])
            begin, go_on = largest(begins) - outside, largest(goes_on) - outside
            last = max(begin + max(last, zero), go_on + last)
            behind[i], either[i] = last, max(begin, go_on)
        ahead = zero
        for i in range(end - 1, start - 1, -1):
            behind[i] += ahead
            ahead = max(zero, either[i] + ahead)
        inside = False
        for i in range(start, end):
            promising = behind[i] > -slack
            tokens[kept], bounds[stretches] = i, kept
            kept, stretches = kept + promising, stretches + (promising and not inside)
            inside = promising
    bounds[stretches] = kept
    return tokens[:kept], bounds[: stretches + 1]
