"""Decision lists, and Collins and Singer's way to learn two of them from each other."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from freshner import progress
from freshner.kernels.compiled import Doubles, Ids, Ints, Keys, kernel
from freshner.taggers.cotrain.features import View
from freshner.taggers.cotrain.settings import CotrainSettings
from freshner.text.keys import ABSENT, KeyIndex

SEED_STRENGTH = 0.9999
_SMOOTHING = 0.1


@dataclass(frozen=True, eq=False)
class DecisionList:
    """Each rule gives a label to whatever has its feature. The strongest rule that fits decides."""

    keys: Keys  # (rules,) Distinct.
    labels: Ids  # (rules,)
    strengths: Doubles  # (rules,)

    @classmethod
    def of_seeds(cls, keys: Keys, labels: Ids) -> "DecisionList":
        return cls(keys, labels, np.full(len(keys), SEED_STRENGTH))

    def followed_by(self, other: "DecisionList") -> "DecisionList":
        """With the other's rules for the features that this list has no rule for."""
        keys, firsts = np.unique(np.concatenate((self.keys, other.keys)), return_index=True)
        labels = np.concatenate((self.labels, other.labels))[firsts]
        return DecisionList(keys, labels, np.concatenate((self.strengths, other.strengths))[firsts])

    def decide(self, view: View, candidates: int) -> tuple[Ids, Doubles]:
        """Each candidate's label and its strength: ABSENT and 0 where no rule fits."""
        rules = self._index.find(view.keys)
        fits = rules != ABSENT
        return _strongest(
            view.candidates[fits], rules[fits], self.labels, self.strengths, candidates
        )

    @cached_property
    def _index(self) -> KeyIndex:
        return KeyIndex.of(self.keys)


class Tally:
    """How often each feature of a view goes with each label, kept up as the labels change."""

    def __init__(self, view: View, candidates: int, labels: int) -> None:
        self.keys, features = np.unique(view.keys, return_inverse=True)
        self._matrix = (
            scipy.sparse.csr_array(  # As booleans, so that a pair given twice counts once.
                (np.ones(len(features), bool), (view.candidates, features)),
                shape=(candidates, len(self.keys)),
            )
        )
        self._owners = np.repeat(np.arange(candidates), np.diff(self._matrix.indptr))
        self._given = np.full(candidates, ABSENT, np.int32)
        self._counts = np.zeros((len(self.keys), labels), np.int32)
        # For each feature: its most frequent label, the count of that, and of all labels.
        self._best = np.zeros(len(self.keys), np.int32)
        self._most, self._total = np.zeros((2, len(self.keys)), np.int64)

    def count(self, given: Ids) -> None:
        """Take in the candidates' new labels. The work is in proportion to those that changed."""
        changed = np.flatnonzero(given != self._given)
        rows = self._matrix[changed]
        for labels, change in ((self._given, -1), (given, 1)):
            votes = np.repeat(labels[changed], np.diff(rows.indptr))
            np.add.at(self._counts, (rows.indices[votes != ABSENT], votes[votes != ABSENT]), change)
        touched = np.unique(rows.indices)
        counts = self._counts[touched]
        self._best[touched] = counts.argmax(axis=1)
        self._most[touched], self._total[touched] = counts.max(axis=1), counts.sum(axis=1)
        self._given = given

    def frequent(self, limit: int, precision: float) -> Ints:
        """Of the features that are more precise than that, the most frequent of each label."""
        precise = np.flatnonzero(self._most > precision * self._total)
        precise = precise[np.lexsort((-self._most[precise], self._best[precise]))]
        labels = self._best[precise]
        return precise[np.arange(len(precise)) - np.searchsorted(labels, labels) < limit]

    def seen(self) -> Ints:
        return np.flatnonzero(self._total)

    def rules(self, features: Ints) -> DecisionList:
        """h(x, y) = (C(x, y) + α) / (C(x) + kα), and below the strength of a seed."""
        labels = self._counts.shape[1]
        strengths = (self._most[features] + _SMOOTHING) / (
            self._total[features] + labels * _SMOOTHING
        )
        return DecisionList(self.keys[features], self._best[features], strengths * SEED_STRENGTH)

    def decide(self, features: Ints) -> tuple[Ids, Doubles]:
        """`self.rules(features).decide(...)` on the view's own candidates, with no look-up."""
        strengths = np.zeros(len(self.keys))
        strengths[features] = self.rules(features).strengths
        indices = self._matrix.indices.astype(np.int32, copy=False)
        return _strongest(self._owners, indices, self._best, strengths, len(self._given))


def cotrain(
    spelling: View, context: View, seeded: Ids, labels: int, settings: CotrainSettings
) -> DecisionList:
    """The final list, without the seeds' own rules. `seeded` has the labels that those give."""
    by_spelling, by_context = (Tally(view, len(seeded), labels) for view in (spelling, context))
    limits = range(settings.step, settings.rules + settings.step, settings.step)

    def teach(pupil: Tally, given: Ids, limit: int) -> tuple[Ids, Doubles]:
        pupil.count(given)
        return pupil.decide(pupil.frequent(min(limit, settings.rules), settings.precision))

    given = both = seeded
    if settings.rounds:
        title = f"Co-training on {len(seeded):,} candidates"
        with progress.step(title, len(limits), "rounds") as advance:
            for limit in limits:
                in_context, context_strengths = teach(by_context, given, limit)
                spelled, spelling_strengths = teach(by_spelling, in_context, limit)
                given = np.where(seeded == ABSENT, spelled, seeded)
                advance(1)
        both = np.where(
            (seeded == ABSENT) & (context_strengths > spelling_strengths), in_context, given
        )
    by_spelling.count(both)
    by_context.count(both)
    return by_spelling.rules(by_spelling.seen()).followed_by(by_context.rules(by_context.seen()))


@kernel
def _strongest(
    owners: Ints, rules: Ids, labels: Ids, strengths: Doubles, candidates: int
) -> tuple[Ids, Doubles]:
    """`owners` and `rules` are pairs of a candidate and a rule. A tie goes to the first label."""
    decided, best = np.full(candidates, -1, np.int32), np.zeros(candidates)
    for pair in range(len(owners)):
        owner, strength = owners[pair], strengths[rules[pair]]
        if strength > best[owner] or (
            strength == best[owner] and labels[rules[pair]] < decided[owner]
        ):
            decided[owner], best[owner] = labels[rules[pair]], strength
    return decided, best
