"""Tell labels that a person corrected from those that are still a tagger's."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from freshner.document import TAGGED_BY, Document
from freshner.scoring.comparison import Comparison
from freshner.scoring.metrics import exact
from freshner.text.corpus import owners

_NO_ACCIDENT = 1e-6  # The chance of getting every name right. Easy names come in runs.
_FEW_NAMES = 10  # Fewer may well have needed no correction.
_UNLIKELY_RUN = 1e-3
_SUSPICIOUS_RUN = 0.05  # Enough if the dev score speaks against the run too.
_STRAY_SHARE = 0.1  # Of the errors that the dev score foretells. Retokenising changes so many.
_MANY_ERRORS = 30  # If fewer are foretold, luck may leave only that share of them.


def is_preannotated(document: Document) -> bool:
    """Whether a tagger wrote the labels first, whatever was done to them since."""
    marked = TAGGED_BY in document.meta or "suggested" in document.meta
    return marked or any(span.score is not None for span in document.spans or ())


def uncorrected(
    labelled: Sequence[Document], predicted: Sequence[Document], f1: float | None
) -> range:
    """The places of the labelled documents that seem to be the predictions. `f1` is on dev."""
    comparison = Comparison(labelled, predicted)
    marking = exact(comparison)
    right, names, found = (
        np.bincount(owners(comparison.ruler.bounds, points.places), minlength=len(labelled))
        for points in (marking.credit, marking.gold, marking.predicted)
    )
    errors = np.maximum(names, found) - right

    def beyond_the_tagger(count: int) -> bool:
        return f1 is not None and f1**count < _NO_ACCIDENT

    tagged = any(TAGGED_BY in document.meta for document in labelled)
    if not errors.any() and (tagged or beyond_the_tagger(int(names.sum()))):
        return range(len(labelled))

    marked = np.flatnonzero([is_preannotated(document) for document in labelled])
    # A record in which neither side has a name shows nothing.
    telling = marked[(names + found)[marked] > 0]
    count = int(names[telling].sum())
    if count < _FEW_NAMES:
        return range(0)
    foretold = 0 if f1 is None else count * (1 - f1)
    if errors[telling].sum() <= _STRAY_SHARE * foretold * (foretold >= _MANY_ERRORS):
        return range(marked[0], marked[-1] + 1)

    changed = np.flatnonzero(errors[telling]).tolist()
    runs = [range(a + 1, b) for a, b in pairwise([-1, *changed, len(telling)])]
    # People mostly stop before the end. Any other run must allow for being the longest of many.
    for run, tries in ((runs[-1], 1), (max(runs, key=len), len(runs))):
        chance = tries * _chance_of_run(len(run), len(changed), len(telling))
        doubted = beyond_the_tagger(int(names[telling[run.start : run.stop]].sum()))
        if chance < (_SUSPICIOUS_RUN if doubted else _UNLIKELY_RUN):
            first = telling[run.start - 1] + 1 if run.start else marked[0]
            return range(first, telling[run.stop] if run.stop < len(telling) else marked[-1] + 1)
    return range(0)


def _chance_of_run(length: int, changed: int, records: int) -> float:
    """That a given stretch has none of the changed records, if any order is as likely."""
    return math.prod(1 - length / (records - drawn) for drawn in range(changed))
