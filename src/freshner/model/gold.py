"""Gold that can measure a model."""

from collections.abc import Sequence

from freshner.data.gold import (
    labelled_documents,
    labels_in,
    require_fair,
    require_shared_labels,
    untaught_gold,
)
from freshner.document import Document
from freshner.io import Documents
from freshner.model.model import Model, training_of


def fair_gold(
    source: Documents | None, *models: Model, learning: Sequence[Document] = ()
) -> list[Document]:
    """The documents of `source` that can measure these models, which are also `learning` some."""
    if source is None:
        return []
    gold = labelled_documents(source, "to measure on")
    require_fair(gold)
    if models:
        require_shared_labels(gold, labels_in(learning).union(*(m.labels for m in models)))
    taught = [*learning, *(d for model in models for d in training_of(model).labelled().documents)]
    return untaught_gold(gold, taught, "Give gold that is new to it, and not in `labelled=`.")
