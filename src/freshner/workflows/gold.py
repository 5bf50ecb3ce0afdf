"""Take in labelled documents."""

import logging
from collections.abc import Collection, Sequence
from itertools import compress

import numpy as np

from freshner.document import TAGGED_BY, Document
from freshner.errors import InputError
from freshner.formats import Documents, documents_of
from freshner.model.model import Model, stored_sources
from freshner.model.sources import Lessons
from freshner.workflows.leaks import leaked_names

logger = logging.getLogger(__name__)

_CHANCE_OVERLAP = 0.2  # Of the names. Two samples of one text may share so many.
_NO_ACCIDENT = 1e-6  # The chance of getting every name right. Easy names come in runs.
_FEW_NAMES = 10  # Fewer may well have needed no correction.


def labelled_documents(source: Documents, purpose: str) -> list[Document]:
    """Those that have labels. `purpose` ends the sentence "there are no names ..."."""
    documents = list(documents_of(source))
    require_names(documents, purpose)
    return [document for document in documents if document.spans is not None]


def fair_gold(
    source: Documents | None, *models: Model, learning: Sequence[Document] = ()
) -> list[Document]:
    """The documents of `source` that can measure these models, which are also `learning` some."""
    if source is None:
        return []
    gold = labelled_documents(source, "to measure on")
    if chosen := next((d for d in gold if d.meta.get("suggested") == "doubtful"), None):
        raise InputError(
            "was suggested because the tagger doubts it, so it would make F1 look lower than it "
            "is. Give these sentences to `refresh --labelled`, and draw gold with "
            "`suggest --random`.",
            chosen.place or "A gold document",
        )
    if models:
        require_shared_labels(gold, labels_in(learning).union(*(m.labels for m in models)))
    stored = filter(None, map(stored_sources, models))
    return _untaught(gold, [*learning, *(d for own in stored for d in Lessons.of(own).documents)])


def _untaught(gold: list[Document], taught: Sequence[Document]) -> list[Document]:
    """A document with a few names in stock sentences, such as a long speech, stays."""
    names = np.array([len(document.spans or ()) for document in gold])
    leaked = leaked_names(gold, taught) > _CHANCE_OVERLAP * names
    if not leaked.any():
        return gold
    place = gold[leaked.argmax()].place or "A gold document"
    overlap = (
        f"was taught to the model, like {leaked.sum():,} of the {len(gold):,} gold documents, so "
        "it would make F1 look higher than it is."
    )
    if names[leaked].sum() > _CHANCE_OVERLAP * names.sum():
        raise InputError(f"{overlap} Give gold that is new to it, and not in --labelled.", place)
    logger.warning("%s: %s These are left out.", place, overlap)
    return list(compress(gold, ~leaked))


def require_shared_labels(gold: Sequence[Document], labels: Collection[str]) -> None:
    own, place = labels_in(gold), gold[0].place or "The gold"
    if labels and own.isdisjoint(labels):
        raise InputError(
            f"has the labels {', '.join(sorted(own))}, and the tagger has "
            f"{', '.join(sorted(labels))}, so F1 would be zero. Label it as the tagger does.",
            place,
        )
    if labels and (unknown := own.difference(labels)):
        logger.warning(
            "%s has labels that the tagger lacks: %s. These names all count as missed, which "
            "lowers F1. The tagger has %s.",
            place, ", ".join(sorted(unknown)), ", ".join(sorted(labels)),
        )  # fmt: skip


def require_corrected(
    labelled: Sequence[Document], predicted: Sequence[Document], model: Model | None
) -> None:
    """Refuse labels that are the tagger's own output, and warn of any that some tagger wrote."""
    own, place = names_in(labelled), labelled[0].place or "The labelled text"
    same, dev = own == names_in(predicted), model.manifest.dev if model else None
    tagged = any(TAGGED_BY in d.meta for d in labelled)
    written = any(
        "suggested" in d.meta or any(span.score is not None for span in d.spans or ())
        for d in labelled
    )
    unlikely = dev and dev.f1 ** len(own) < _NO_ACCIDENT
    if same and (tagged or unlikely or (written and len(own) >= _FEW_NAMES)):
        raise InputError(
            f"agrees with the tagger on all {len(own):,} names, so it seems to hold the tagger's "
            "own predictions, uncorrected. They can neither measure nor teach it. Correct them.",
            place,
        )
    if tagged:
        warn_if_predicted(labelled)
    elif same:
        logger.warning("%s agrees with the tagger on every name. Are these its predictions?", place)


def warn_if_predicted(labelled: Sequence[Document]) -> None:
    if tagged := next((d for d in labelled if TAGGED_BY in d.meta), None):
        logger.warning(
            "%s: these are the predictions of %s. Unless they were corrected, they are no "
            "better than that tagger, and a score on them is only agreement with it.",
            tagged.place or "The labelled text", tagged.meta[TAGGED_BY],
        )  # fmt: skip


def names_in(documents: Sequence[Document]) -> list[tuple[str, str]]:
    return [(span.text, span.label) for document in documents for span in document.spans or ()]


def labels_in(documents: Sequence[Document]) -> set[str]:
    return {span.label for document in documents for span in document.spans or ()}


def require_names(documents: list[Document], purpose: str) -> None:
    unlabeled = [document for document in documents if document.spans is None]
    if not any(document.spans for document in documents):
        cause = "the text is unlabeled" if unlabeled else "no document has any"
        raise InputError(
            f"there are no names {purpose}: {cause}. "
            "Give a column file with tags, or JSONL records with `spans`.",
            documents[0].place if documents else None,
        )
    if unlabeled:
        logger.warning(
            '%s: %d of %d documents have no `spans` and are left out. "spans": [] means no names.',
            unlabeled[0].place or "Unlabeled", len(unlabeled), len(documents),
        )  # fmt: skip


def listed(labels: Collection[str] | None) -> set[str]:
    """Labels may be given in one string, with commas between them."""
    if isinstance(labels, str):
        return {label.strip() for label in labels.split(",")} - {""}
    return set(labels or ())
