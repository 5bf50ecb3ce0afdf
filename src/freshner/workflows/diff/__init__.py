"""What changes when one model takes the place of another."""

import logging
from collections.abc import Collection, Mapping, Sequence
from itertools import tee

from freshner import progress
from freshner.arguments import checked
from freshner.data.gold import labels_in, listed, require_corrected
from freshner.document import Document
from freshner.errors import InputError
from freshner.io import Documents, LabelMap, documents_of, relabelled
from freshner.model.gold import fair_gold
from freshner.model.model import AnyModel, Model, opened, with_map
from freshner.scoring.scores import (
    AMPLE_DOCUMENTS,
    Gain,
    Scores,
    names_to_rule_out,
    paired_gain,
    rules_out,
    score_documents,
)
from freshner.workflows.diff.changes import Changes
from freshner.workflows.diff.result import Diff
from freshner.workflows.diff.swap import Swap

logger = logging.getLogger(__name__)


@checked
def diff(
    a: AnyModel,
    b: AnyModel,
    documents: Documents,
    *,
    gold: Documents | None = None,
    labels: Collection[str] | None = None,
    map: Mapping[str, str] | None = None,
    tolerance: float | None = None,
    swap: bool = False,
    top: int = 10,
    seed: int = 0,
    jobs: int | None = None,
) -> Diff:
    """The names that `b` gains, loses, relabels and resizes, the `top` most frequent of each.

    With `gold`, also both models' scores on it, for `labels` or all, and the gain with its paired
    interval. With `tolerance` too, `no_worse` says if the interval rules out so large a fall in F1.
    If it does, `swap` makes the models change places on the disk, so that `b` is where `a` was.
    """
    if top < 1:
        raise InputError(f"`top=` must be 1 or more, not {top}.")
    if gold is None and (labels or tolerance is not None):
        raise InputError("`labels=` and `tolerance=` are for measuring F1. Give `gold=` too.")
    if tolerance is not None and not 0 < tolerance < 1:
        raise InputError(
            f"`tolerance=` is a share of F1 above 0, such as 0.02 for 2 points, not {tolerance}."
        )
    if swap and tolerance is None:
        raise InputError("`swap=True` acts on a proof. Give `gold=` and `tolerance=0.02` too.")
    places = Swap.of(a, b) if swap else None
    renames = LabelMap.of(map)
    a, b = (with_map(opened(model), renames.for_model()) for model in (a, b))
    if set(a.labels).isdisjoint(b.labels):
        logger.warning(
            "The models have no label in common (%s against %s), so no name stays the same. "
            "Rename them with `map=`.",
            ", ".join(a.labels), ", ".join(b.labels),
        )  # fmt: skip
    for_a, for_b = tee(documents_of(documents))
    labelled = fair_gold(relabelled(gold, renames), a, b)
    before = after = gain = no_worse = None
    if labelled:
        scored = _scored(a, b, labels_in(labelled), listed(labels), is_proof=tolerance is not None)
        before, after, gain = _measured(a, b, labelled, scored, seed, jobs)
        if tolerance is not None:
            no_worse = _is_no_worse(gain, tolerance, before.gold, len(labelled))

    changes = Changes()
    with progress.step("Tagging with both", unit="documents") as advance:
        for old, new in zip(a.pipe(for_a, jobs=jobs), b.pipe(for_b, jobs=jobs), strict=True):
            changes.add(old.text, old.spans or (), new.spans or ())
            advance(1)
    if places and no_worse:
        places.make(a.manifest.name, b.manifest.name)
    return Diff(
        a=a.manifest.name,
        b=b.manifest.name,
        mentions=changes.totals,
        gained=changes.most_frequent("gained", top),
        lost=changes.most_frequent("lost", top),
        relabelled=changes.most_frequent("relabelled", top),
        resized=changes.most_frequent("resized", top),
        before=before,
        after=after,
        gain=gain,
        tolerance=tolerance,
        no_worse=no_worse,
    )


def _scored(
    a: Model, b: Model, marked: set[str], chosen: set[str], is_proof: bool
) -> set[str] | None:
    """The labels to score. B could win by lacking one that the gold lacks, or by having more."""
    if absent := chosen - marked:
        raise InputError(
            f"the gold has no {', '.join(sorted(absent))}. "
            f"`labels=` takes some of: {', '.join(sorted(marked))}."
        )
    shared = marked.intersection(a.labels)
    if odd := (chosen or marked.union(a.labels, b.labels)) - shared:
        way_out = f"Give `labels={sorted(shared)}`" if shared else "Label it as A does"
        problem = f"A, B and the gold do not all have {', '.join(sorted(odd))}"
        if is_proof:
            raise InputError(f"{problem}, so the test would not be fair. {way_out}.")
        logger.warning("%s, which may decide the result. %s.", problem, way_out)
    return chosen or None


def _measured(
    a: Model,
    b: Model,
    gold: Sequence[Document],
    labels: Collection[str] | None,
    seed: int,
    jobs: int | None,
) -> tuple[Scores, Scores, Gain]:
    old, new = (list(model.pipe(gold, jobs=jobs)) for model in (a, b))
    require_corrected(gold, old, a.manifest.dev_f1)
    require_corrected(gold, new, b.manifest.dev_f1)
    before, after = (
        score_documents(gold, predicted, labels=labels, seed=seed) for predicted in (old, new)
    )
    return before, after, paired_gain(gold, old, new, labels=labels, seed=seed)


def _is_no_worse(gain: Gain, tolerance: float, names: int, documents: int) -> bool:
    fewest = names_to_rule_out(tolerance)
    if names < fewest or documents < AMPLE_DOCUMENTS:
        raise InputError(
            f"`tolerance={tolerance}` needs at least {fewest:,} gold names, in "
            f"{AMPLE_DOCUMENTS} documents or more. The gold has {names:,} in {documents:,}."
        )
    return rules_out(tolerance, gain, names, documents)
