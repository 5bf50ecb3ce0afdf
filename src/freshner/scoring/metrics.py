"""The metrics. Each says what there was to find, what was predicted, and what earns credit."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from freshner.kernels.compiled import Doubles, Ids, Ints
from freshner.scoring.comparison import Comparison, Pairs, Side
from freshner.text.corpus import ranges

_PARTIAL = 0.5  # HAREM's most for a name whose boundaries are wrong.


@dataclass(frozen=True, eq=False)
class Points:
    places: Ints  # On the ruler, to tell which document each belongs to.
    labels: Ids
    worth: Doubles | None = None  # One each, unless given.


@dataclass(frozen=True, eq=False)
class Marking:
    credit: Points
    gold: Points
    predicted: Points
    # Two more ways to mark the same names, for a metric that has them.
    identification: "Marking | None" = None
    relative: "Marking | None" = None


def exact(comparison: Comparison) -> Marking:
    """A name is right if its boundaries and its label are, as in conlleval."""
    gold, predicted = comparison.gold, comparison.predicted
    both = np.vstack([np.column_stack((side.offsets, side.labels)) for side in (gold, predicted)])
    names, sides = np.unique(both, axis=0, return_counts=True)
    right = names[sides == 2]
    return Marking(
        Points(right[:, 0], right[:, 2]),
        Points(gold.offsets[:, 0], gold.labels),
        Points(predicted.offsets[:, 0], predicted.labels),
    )


def token(comparison: Comparison) -> Marking:
    """Each token of a name counts by itself, and is right if its label is."""
    tokens = comparison.tokens[comparison.scored(comparison.tokens)]
    starts = tokens[:, 0]

    def token_labels(names: Side) -> Ids:
        firsts, stops = _touched(tokens, names.offsets).T
        labels = np.full(len(starts), -1, np.int32)
        labels[ranges(firsts, stops)[0]] = np.repeat(names.labels, stops - firsts)
        return labels

    def named(labels: Ids) -> Points:
        return Points(starts[labels >= 0], labels[labels >= 0])

    gold, predicted = token_labels(comparison.gold), token_labels(comparison.predicted)
    return Marking(named(np.where(gold == predicted, gold, -1)), named(gold), named(predicted))


def harem(comparison: Comparison) -> Marking:
    """Names that overlap earn partial credit if their labels agree.

    Identification leaves labels aside. The relative marking counts only names that overlap one of
    the other side, so that it does not punish a miss again.
    """
    gold, predicted, pairs = comparison.gold, comparison.predicted, comparison.pairs
    worth = _overlap_credit(comparison)
    aligned = worth > 0  # To share only punctuation is not to overlap.
    pairs = Pairs(pairs.gold[aligned], pairs.predicted[aligned], pairs.agree[aligned])
    worth, said = worth[aligned], predicted.labels[pairs.predicted]
    # A vague name counts under the label that earns it most.
    agreeing = np.flatnonzero(pairs.agree)[np.argsort(-worth[pairs.agree], kind="stable")]
    names, best = np.unique(pairs.gold[agreeing], return_index=True)
    labels = gold.labels.copy()
    labels[names] = said[agreeing[best]]
    right = pairs.agree & (said == labels[pairs.gold])

    def points(side: Side, labels: Ids, chosen: Ints | slice) -> Points:
        return Points(side.offsets[chosen, 0], labels[chosen])

    every = points(gold, labels, slice(None)), points(predicted, predicted.labels, slice(None))
    found = points(gold, labels, pairs.gold)
    credit = replace(found, worth=worth * right)
    return Marking(
        credit,
        *every,
        identification=Marking(replace(found, worth=worth), *every),
        relative=Marking(
            credit,
            points(gold, labels, np.unique(pairs.gold)),
            points(predicted, predicted.labels, np.unique(pairs.predicted)),
        ),
    )


def accuracies(comparison: Comparison) -> tuple[float | None, float | None]:
    """Collins and Singer's accuracy and clean accuracy, which judge labels and not boundaries.

    Both count the predictions that overlap a gold name of their label: as a share of all
    predictions, and of those that overlap any gold name.
    """
    pairs, predicted = comparison.pairs, len(comparison.predicted.labels)
    right, clean = len(np.unique(pairs.predicted[pairs.agree])), len(np.unique(pairs.predicted))
    return right / predicted if predicted else None, right / clean if clean else None


def _overlap_credit(comparison: Comparison) -> Doubles:
    """For each pair: 1 if they have the same atoms, else 0.5 × shared atoms / all atoms."""
    pairs = comparison.pairs
    offsets = comparison.gold.offsets[pairs.gold], comparison.predicted.offsets[pairs.predicted]
    atoms = _cut_at(comparison.atoms, np.concatenate(offsets).ravel())
    gold, predicted = (_touched(atoms, side) for side in offsets)
    earlier, later = np.minimum(gold, predicted), np.maximum(gold, predicted)
    shared, together = earlier[:, 1] - later[:, 0], later[:, 1] - earlier[:, 0]
    same = np.equal(*offsets).all(axis=1) | ((shared == together) & (shared > 0))
    worth: Doubles = np.where(same, 1, _PARTIAL * shared / np.maximum(together, 1))
    for names in (pairs.gold, pairs.predicted):  # Nested names must not earn one more than 1.
        worth /= np.maximum(1, np.bincount(names, worth))[names]
    return worth


def _cut_at(atoms: Ints, places: Ints) -> Ints:
    """A name that ends within a word divides it, as HAREM's markup would."""
    holders = np.searchsorted(atoms[:, 0], places) - 1  # The last to start before each place.
    inside = np.unique(places[places < np.append(atoms[:, 1], 0)[holders]])
    return np.column_stack([np.sort(np.append(side, inside)) for side in atoms.T])


def _touched(tokens: Ints, offsets: Ints) -> Ints:
    """(names, 2): the first token that each touches, and one past the last."""
    firsts = np.searchsorted(tokens[:, 1], offsets[:, 0], "right")
    stops = np.searchsorted(tokens[:, 0], offsets[:, 1])
    return np.column_stack((firsts, np.maximum(firsts, stops)))


@dataclass(frozen=True)
class Metric:
    mark: Callable[[Comparison], Marking]
    vague: bool = False  # Whether `A|B` is two readings, or one label like any other.


METRICS = {"exact": Metric(exact), "token": Metric(token), "harem": Metric(harem, vague=True)}
