"""Gold that can measure a model."""

import logging
from collections.abc import Collection, Sequence

from freshner.data.fair_sample import fair_part
from freshner.data.gold import (
    CHANCE_OVERLAP,
    labelled_documents,
    labels_in,
    require_shared_labels,
    untaught_gold,
)
from freshner.data.leaks import untaught
from freshner.document import TAGGED_BY, Document
from freshner.errors import InputError
from freshner.io import Documents
from freshner.model.model import Model, training_of
from freshner.scoring.comparison import scored_names

logger = logging.getLogger(__name__)


def fair_gold(
    source: Documents | None, *models: Model, learning: Sequence[Document] = ()
) -> list[Document]:
    """The documents of `source` that can measure these models, which are also `learning` some."""
    if source is None:
        return []
    gold = fair_part(labelled_documents(source, "to measure on"))
    if models:
        require_shared_labels(gold, labels_in(learning).union(*(m.labels for m in models)))
    _require_of_a_person(gold, {model.manifest.name for model in models})
    way_out = "Give gold that is new to it, and not in `labelled=`."
    return new_to(models, gold, way_out, learning)


def new_to(
    models: Sequence[Model], gold: list[Document], way_out: str, learning: Sequence[Document] = ()
) -> list[Document]:
    """The gold without what the models were taught. It is refused if that is much of it."""
    taught = list(learning)
    for training in map(training_of, models):
        held = training.labelled()
        taught += (documents := held.documents)
        _warn_if_answered(gold, held.answers)
        if not documents and training.sketch().holds_over(CHANCE_OVERLAP, gold):
            raise InputError(
                "was taught to the model, like much of the gold, so it would make F1 look higher "
                f"than it is. {way_out}",
                gold[0].place or "The gold",
            )
    return untaught_gold(gold, taught, way_out)


def _warn_if_answered(gold: Sequence[Document], answers: Sequence[Document]) -> None:
    """A teacher's answers give no gold away, so such text may be scored."""
    if not answers:
        return
    names, left = (sum(map(scored_names, side)) for side in (gold, untaught(gold, answers)))
    if names - left > CHANCE_OVERLAP * names:
        logger.warning(
            "%s: %d of its %d names are in sentences that a teacher labelled for the model, so F1 "
            "will be lower on other text.",
            gold[0].place or "The gold", names - left, names,
        )  # fmt: skip


def _require_of_a_person(gold: Sequence[Document], models: Collection[str]) -> None:
    """Only a model that is at hand can show whether its output was corrected."""
    for document in gold:
        if models and (tagger := document.meta.get(TAGGED_BY)) and str(tagger) not in models:
            raise InputError(
                f"holds the predictions of {tagger}, and agreement with them proves nothing. If a "
                "person has corrected them all, take away their `tagged_by`.",
                document.place or "A gold document",
            )
