"""From scores to names. Most of a text is plainly no name, and never reaches the chain."""

from dataclasses import dataclass

import numpy as np

from freshner.kernels.compiled import Floats, Ints, Mask, Shorts, kernel
from freshner.kernels.simd_int16 import LEFT_OUT, SIMD_INT16, largest_sum
from freshner.taggers.protocol import Uncertainty
from freshner.taggers.window.chain import OUTSIDE, Chain
from freshner.taggers.window.window import UNITS
from freshner.text.corpus import bounds_of
from freshner.text.names import Names

SLACK = 4  # In nats. Names that score this far below no name at all are taken to be impossible.

_IMPOSSIBLE = -(1 << 40)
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
        entries = np.ceil(_best_entries(transitions) * UNITS).clip(LEFT_OUT + 1, -LEFT_OUT - 1)
        labels, width = len(entries) // 2, (len(entries) // SIMD_INT16 + 1) * SIMD_INT16
        self._entering = np.full((2, width), LEFT_OUT, np.int16)  # Of the B- and of the I- tags.
        for side, tags in enumerate((slice(1, labels + 1), slice(labels + 1, len(entries)))):
            self._entering[side, tags] = entries[tags]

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
    scores: Shorts, entering: Shorts, slack: int, starts: Ints, ends: Ints
) -> tuple[Ints, Ints]:
    """The tokens that lie in a run of names which might gain more than −slack, and their bounds.

    A token is left out, too, if the run would gain twice the slack by ending before it.
    With begin[i] and go_on[i] the most that token i gains from any B- tag and any I- tag:
    behind[i] = max(begin[i] + max(behind[i − 1], 0), go_on[i] + behind[i − 1])
    ahead[i − 1] = max(0, max(begin[i], go_on[i]) + ahead[i])
    """
    tags, width = scores.shape[1], entering.shape[1]
    behind, either = np.empty(len(scores), np.int64), np.empty(len(scores), np.int64)
    tokens, bounds = np.empty(len(scores), np.int64), np.empty(len(scores) + 1, np.int64)
    kept, stretches = 0, 0
    for sentence in range(len(starts)):
        start, end = starts[sentence], ends[sentence]
        last, best = _IMPOSSIBLE, -slack
        for i in range(start, end):
            begin = largest_sum(scores, i * tags, entering, 0)
            go_on = largest_sum(scores, i * tags, entering, width)
            for at in range(SIMD_INT16, width, SIMD_INT16):
                begin = max(begin, largest_sum(scores, i * tags + at, entering, at))
                go_on = max(go_on, largest_sum(scores, i * tags + at, entering, width + at))
            token = np.uint64(i)
            last = max(begin + max(last, 0), go_on + last) - scores[token, OUTSIDE]
            either[token] = max(begin, go_on) - scores[token, OUTSIDE]
            behind[token], best = min(last, either[token] + slack), max(best, last)
        if best == -slack:
            continue
        ahead, inside = 0, False
        for i in range(end - 1, start - 1, -1):
            behind[np.uint64(i)] += ahead
            ahead = max(0, either[np.uint64(i)] + ahead)
        for i in range(start, end):
            promising = behind[np.uint64(i)] > -slack
            tokens[np.uint64(kept)], bounds[np.uint64(stretches)] = i, kept
            kept, stretches = kept + promising, stretches + (promising & (not inside))
            inside = promising
    bounds[stretches] = kept
    return tokens[:kept], bounds[: stretches + 1]
