"""Train on each period, test on each period, and measure how F1 falls with the gap."""

import logging
from collections.abc import Collection, Mapping

from freshner.arguments import checked
from freshner.data.gold import labelled_documents
from freshner.io import Documents, LabelMap, documents_of, relabelled
from freshner.parallel.threads import one_blas_thread
from freshner.scoring.scores import require_metric
from freshner.taggers.methods import settings_for
from freshner.workflows.study.design import Design
from freshner.workflows.study.freshness import mixed_recipes, vary_apart
from freshner.workflows.study.labels import restricted
from freshner.workflows.study.result import Study
from freshner.workflows.study.similarity import measure_similarity
from freshner.workflows.study.trials import Bench, Recipe

logger = logging.getLogger(__name__)


@checked
@one_blas_thread()
def study(
    labelled: Documents,
    *,
    by: str,
    text: Documents | None = None,
    method: str = "crf",
    settings: Mapping[str, object] | None = None,
    labels: Collection[str] | None = None,
    map: Mapping[str, str] | None = None,
    metric: str = "exact",
    seed: int = 0,
    jobs: int | None = None,
) -> Study:
    """How a tagger trained on one period scores on each of the others, and how their texts differ.

    `by` is a calendar unit, `decade`, a count of years such as `5y`, or `field:NAME`. With `text`,
    each tagger also learns from unlabeled text of its own period, and further taggers take their
    labels and their text from different periods. `labels` limits both learning and scoring.
    """
    chosen = settings_for(method, settings)
    require_metric(metric)
    unlabeled = None if text is None else documents_of(text)
    given = labelled_documents(relabelled(labelled, LabelMap.of(map)), "to study", vague=True)
    documents = restricted(given, labels, metric)
    design = Design.of(documents, unlabeled, by, metric, seed)
    similarity = measure_similarity(design, seed, jobs)
    for note in design.notes + similarity.notes:
        logger.warning("%s", note)

    bench = Bench(design, method, chosen, seed, jobs)
    trials = bench.run([Recipe.of(period) for period in design.periods], "Training on each period")
    mixed = None
    if text is not None:
        others = bench.run(mixed_recipes(design), "Training with another period's text")
        mixed = vary_apart(design, trials | others, seed)
    return Study.of(bench, list(trials.values()), similarity, mixed)
