"""Score a model, or the names that any tool wrote, against gold."""

import logging
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from freshner.arguments import checked
from freshner.data.corrections import is_preannotated
from freshner.data.fair_sample import SUGGESTED, fair_part, is_confirmed, is_doubtful
from freshner.data.fixes import Fixes, fixes_in
from freshner.data.gold import (
    labelled_documents,
    labels_in,
    listed,
    require_corrected,
    require_names,
)
from freshner.document import Document
from freshner.errors import InputError
from freshner.io import Documents, LabelMap, documents_of, relabelled
from freshner.model.gold import new_to
from freshner.model.model import AnyModel, opened, training_of, with_fixes, with_map
from freshner.scoring.comparison import Comparison, readings_of
from freshner.scoring.errors import Errors, Recall, errors_of, recall_by_familiarity
from freshner.scoring.metrics import METRICS
from freshner.scoring.scores import Scores, require_metric, score_documents
from freshner.workflows.tag import tag

logger = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Evaluation(Scores):
    errors: Errors
    seen: Recall | None  # On the names that the model was taught. None if that is not known.
    unseen: Recall | None


@checked
def evaluate(
    model: AnyModel,
    gold: Documents,
    *,
    labels: Collection[str] | None = None,
    metric: str = "exact",
    map: Mapping[str, str] | None = None,
    fixes: Fixes | None = None,
    allow_taught: bool = False,
    seed: int = 0,
    jobs: int | None = None,
) -> Evaluation:
    """Tag the gold text and score the result.

    `map` renames labels on both sides, and `labels` then limits both to those labels.
    `fixes` are as for `tag`. Text that the model was
    taught is refused, or left out if there is little of it, unless `allow_taught` is set.
    """
    require_metric(metric)
    renames = LabelMap.of(map)
    model = with_map(opened(model), renames.for_model())
    source = documents_of(relabelled(gold, renames))
    fixed = model if fixes is None else with_fixes(model, fixes_in(fixes, model.labels, source))
    documents = fair_part(labelled_documents(source, "to score against", vague=True))
    labels = _chosen(labels, labels_in(documents), fixed.labels, metric)
    if not allow_taught:
        way_out = "Give gold that is new to it, or score taught text too with `allow_taught=True`."
        documents = new_to([model], documents, way_out)
    predictions = list(tag(model, documents, jobs=jobs))  # Without fixes, as `suggest` tags.
    # The dev score does not say how well a model should do on taught text.
    require_corrected(documents, predictions, None if allow_taught else model.manifest.dev_f1)
    _warn_of_mistyped(documents, fixed.labels)
    if fixed is not model:
        predictions = list(tag(fixed, documents, jobs=jobs))
    return _evaluation(documents, predictions, metric, labels, seed, training_of(model).names())


@checked
def score(
    gold: Documents,
    predicted: Documents,
    *,
    labels: Collection[str] | None = None,
    metric: str = "exact",
    map: Mapping[str, str] | None = None,
    seed: int = 0,
) -> Evaluation:
    """Score predictions for the same text, however it is spaced, tokenised or cut into records."""
    require_metric(metric)
    documents, predictions = (
        list(documents_of(relabelled(side, LabelMap.of(map)))) for side in (gold, predicted)
    )
    require_names(documents, "to score against")
    if all(document.spans is None for document in predictions):
        raise InputError(
            "the predictions have no `spans`. Give the file that the tagger wrote.",
            predictions[0].place if predictions else None,
        )
    labels = _chosen(labels, labels_in(documents), labels_in(predictions), metric)
    if len(fair := fair_part(documents)) < len(documents):
        documents, predictions = fair, [d for d in predictions if not is_doubtful(d)]
    if any(is_preannotated(d) for d in documents):  # Other gold may be scored against itself.
        require_corrected(documents, predictions, None)
    _warn_of_mistyped(documents, labels_in(predictions))
    return _evaluation(documents, predictions, metric, labels, seed, ())


def _evaluation(
    gold: Sequence[Document],
    predicted: Sequence[Document],
    metric: str,
    labels: Collection[str] | None,
    seed: int,
    taught: Collection[str],
) -> Evaluation:
    scores = score_documents(gold, predicted, metric, labels, seed)
    comparison = Comparison(gold, predicted, labels, METRICS[metric].vague)
    seen, unseen = recall_by_familiarity(comparison, taught) if taught else (None, None)
    return Evaluation(**vars(scores), errors=errors_of(comparison), seen=seen, unseen=unseen)


def _warn_of_mistyped(gold: Sequence[Document], labels: Collection[str]) -> None:
    """In the labelling page, a label is chosen and not typed."""
    sample = [d for d in gold if SUGGESTED in d.meta and not is_confirmed(d)]
    if mistyped := labels_in(sample).difference(labels):
        logger.warning(
            "%s: the sample has labels that the tagger never gives: %s. Are they mistyped?",
            sample[0].place or "The gold", ", ".join(sorted(mistyped)),
        )  # fmt: skip


def _chosen(
    labels: Collection[str] | None, gold: set[str], predicted: Collection[str], metric: str
) -> Collection[str] | None:
    gold, predicted = (
        {one for label in side for one in readings_of(label, METRICS[metric].vague)}
        for side in (gold, predicted)
    )
    if predicted and gold.isdisjoint(predicted):
        logger.warning(
            "The gold's labels (%s) and the tagger's (%s) have none in common, so F1 is zero. "
            "Rename them with `map=`.",
            ", ".join(sorted(gold)), ", ".join(sorted(predicted)),
        )  # fmt: skip
    labels = listed(labels)
    known = gold.union(predicted)
    if labels and (unknown := set(labels) - known):
        problem = f"Neither side has {', '.join(sorted(unknown))}"
        if known.isdisjoint(labels):
            raise InputError(f"{problem}. `labels=` takes some of: {', '.join(sorted(known))}.")
        logger.warning("%s.", problem)
    return labels or None
