"""Precision, recall and F1, with bootstrap intervals and a signature."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import scipy

from freshner.document import Document
from freshner.errors import InputError
from freshner.kernels.compiled import Doubles, Ints
from freshner.results import Result, frame
from freshner.scoring.comparison import Comparison
from freshner.scoring.metrics import METRICS, Marking, accuracies
from freshner.text.corpus import owners
from freshner.version import __version__

if TYPE_CHECKING:
    import pandas

Interval = tuple[float, float]

FEWEST_GOLD_NAMES = 100  # These measure F1 to about ±10 points.
AMPLE_DOCUMENTS = 30  # Resampling fewer understates how much another sample would differ.

_DOCUMENTS_FOR_A_PROOF = 10
_RULE_OF_THREE = 3  # A fault that none of n names shows may still afflict 3/n of all names.
_RESAMPLES = 2000
_FEWEST_DOCUMENTS = 5  # Fewer cannot show how documents vary, so sentences are resampled.

# Each measure is the credit, as a share of this weighted sum of credit, gold and predicted.
_Weights = tuple[float, float, float]
_SHARES: dict[str, _Weights] = {"precision": (0, 0, 1), "recall": (0, 1, 0), "f1": (0, 0.5, 0.5)}


@dataclass(frozen=True)
class Score(Result):
    """Intervals are 95%, and None if there is only one sentence to resample."""

    precision: float
    precision_interval: Interval | None
    recall: float
    recall_interval: Interval | None
    f1: float
    f1_interval: Interval | None
    gold: int
    predicted: int


@dataclass(frozen=True)
class Scores(Score):
    per_label: Mapping[str, Score]
    signature: str  # Two scores can be compared if their signatures are the same.
    accuracy: float | None = None  # None if nothing was predicted,
    clean_accuracy: float | None = None  # and if no prediction touches a name.
    identification: Score | None = None  # Only for `harem`: boundaries alone,
    relative: Score | None = None  # and labels on the names that were found.

    def to_frame(self) -> "pandas.DataFrame":
        """A row per label."""
        return frame(
            [{"label": label, **asdict(scores)} for label, scores in self.per_label.items()]
        )


@dataclass(frozen=True)
class Gain(Result):
    """How much higher one system's F1 is than another's, on the same text."""

    f1: float
    interval: Interval | None  # 95%, paired.


def score_documents(
    gold: Sequence[Document],
    predicted: Sequence[Document],
    metric: str = "exact",
    labels: Collection[str] | None = None,
    seed: int = 0,
) -> Scores:
    require_metric(metric)
    comparison = Comparison(gold, predicted, labels, METRICS[metric].vague)
    marking = METRICS[metric].mark(comparison)
    counts = _counts(comparison, marking)
    accuracy, clean_accuracy = accuracies(comparison)
    random = np.random.default_rng(seed)

    def overall(other: Marking | None) -> Score | None:
        if other is None:
            return None
        return Score(**_measures(_counts(comparison, other).sum(axis=1), random))

    given = {document.tokens is not None for document in predicted}
    signature = {
        "metric": metric,
        "labels": ",".join(comparison.labels),
        "tokens": "mixed" if len(given) > 1 else "given" if True in given else "raw",
        "resampled": "documents" if len(gold) >= _FEWEST_DOCUMENTS else "sentences",
        "freshner": __version__,
    }
    return Scores(
        **_measures(counts.sum(axis=1), random),
        per_label={
            label: Score(**_measures(counts[:, number], random))
            for number, label in enumerate(comparison.labels)
        },
        signature="|".join(f"{key}:{value}" for key, value in signature.items()),
        accuracy=accuracy,
        clean_accuracy=clean_accuracy,
        identification=overall(marking.identification),
        relative=overall(marking.relative),
    )


def paired_gain(
    gold: Sequence[Document],
    before: Sequence[Document],
    after: Sequence[Document],
    metric: str = "exact",
    labels: Collection[str] | None = None,
    seed: int = 0,
) -> Gain:
    """Each resample scores both systems on the same documents, so what they share cancels."""
    require_metric(metric)
    sides = [
        Comparison(gold, predicted, labels, METRICS[metric].vague) for predicted in (before, after)
    ]
    counts = np.hstack([_counts(side, METRICS[metric].mark(side)).sum(axis=1) for side in sides])

    def gain(sums: Doubles) -> Doubles:
        return _share(sums[..., 3:], _SHARES["f1"]) - _share(sums[..., :3], _SHARES["f1"])

    drawn = _resampled(counts, np.random.default_rng(seed))
    interval = _middle(gain(drawn)) if len(counts) > 1 else None
    return Gain(float(gain(counts.sum(axis=0))), interval)


def names_to_rule_out(loss: float) -> int:
    return math.ceil(_RULE_OF_THREE / loss)


def rules_out(loss: float, gain: Gain, names: int, documents: int) -> bool:
    """A test of non-inferiority, on gold of that size. Finding no clear difference is not enough.

    With a `loss` of 0 it is a test of superiority. On few documents, the interval is first widened
    as Student's is.
    """
    if not gain.interval or documents < _DOCUMENTS_FOR_A_PROOF:
        return False
    reach = gain.f1 - gain.interval[0]
    if documents < AMPLE_DOCUMENTS:
        reach *= (
            scipy.special.stdtrit(documents - 1, 0.975)
            / scipy.special.ndtri(0.975)
            / math.sqrt(1 - 1 / documents)
        )
    least = float(gain.f1 - reach)
    return least > -loss and names >= names_to_rule_out(loss + max(least, 0))


def require_metric(metric: str) -> None:
    if metric not in METRICS:
        raise InputError(f"{metric!r} is not a metric. Use one of: {', '.join(METRICS)}.")


def _counts(comparison: Comparison, marking: Marking) -> Doubles:
    """(documents or sentences, labels, 3): credit, gold and predicted."""
    units: Ints = comparison.ruler.bounds[:-1]
    if len(units) < _FEWEST_DOCUMENTS:
        units = np.union1d(comparison.tokens[comparison.corpus.sentences[:-1], 0], 0)
    counts = np.zeros((len(units), len(comparison.labels), 3))
    for column, points in enumerate((marking.credit, marking.gold, marking.predicted)):
        worth = 1 if points.worth is None else points.worth
        np.add.at(counts[:, :, column], (owners(units, points.places), points.labels), worth)
    return counts


def _measures(counts: Doubles, random: np.random.Generator) -> dict[str, Any]:
    sums = counts.sum(axis=0)
    drawn = _resampled(counts, random) if len(counts) > 1 else None
    measures: dict[str, Any] = {"gold": round(sums[1]), "predicted": round(sums[2])}
    for name, weights in _SHARES.items():
        measures[name] = float(_share(sums, weights))
        measures[f"{name}_interval"] = None if drawn is None else _interval(drawn, weights)
    return measures


def _interval(drawn: Doubles, weights: _Weights) -> Interval:
    named = drawn[drawn @ weights > 0]  # A share of no names means nothing.
    return _middle(_share(named, weights)) if len(named) else (0.0, 0.0)


def _resampled(counts: Doubles, random: np.random.Generator) -> Doubles:
    """The sums of the bootstrap. Units with equal counts are drawn together, which is cheaper."""
    kinds, frequency = np.unique(counts, axis=0, return_counts=True)
    return random.multinomial(len(counts), frequency / len(counts), _RESAMPLES) @ kinds


def _share(sums: Doubles, weights: _Weights) -> Doubles:
    whole = sums @ weights
    share: Doubles = sums[..., 0] / np.where(whole > 0, whole, 1)
    return share


def _middle(values: Doubles) -> Interval:
    low, high = np.quantile(values, (0.025, 0.975)).tolist()
    return low, high
