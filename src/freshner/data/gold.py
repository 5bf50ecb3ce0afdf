"""Take in labelled documents."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import chain

import msgspec
import numpy as np

from freshner.data.corrections import uncorrected
from freshner.data.fair_sample import is_confirmed
from freshner.data.leaks import masked, untaught
from freshner.data.partial import LabelRates
from freshner.document import TAGGED_BY, Document, Span, flattened
from freshner.errors import InputError
from freshner.io import Documents
from freshner.io.documents import inputs_of
from freshner.io.parsing import unknown_labels
from freshner.io.parsing.label_case import LabelCase
from freshner.scoring.comparison import readings_of, scored_names

logger = logging.getLogger(__name__)

CHANCE_OVERLAP = 0.2  # Of the names. Two samples of one text may share so many.


def labelled_documents(
    source: Documents, purpose: str, beside: Sequence[Document] = (), vague: bool = False
) -> list[Document]:
    """Those that have labels, with flat names. `purpose` ends "there are no names ...".

    An input that lacks a label of the others, or of the text `beside` them, is not labelled for it.
    `vague` keeps labels such as A|B, for a metric to judge.
    """
    inputs = inputs_of(source)
    require_names(list(chain(*inputs)), purpose)
    inputs = [_flat([d for d in documents if d.spans is not None]) for documents in inputs]
    if not vague:
        inputs = list(map(_first_readings, inputs))
    case = LabelCase({}, settled=labels_in(beside))
    for document in chain(*inputs):
        for span in document.spans or ():
            case.check(span.label, document.place)
    rates = LabelRates([*inputs, beside])
    return [document for part in inputs for document in rates.marked(part, rates.lacking(part))]


def _first_readings(labelled: list[Document]) -> list[Document]:
    """A tagger gives one label, and either reading of a vague `A|B` is right. So it learns A."""

    def plain(span: Span) -> Span:
        first = next(filter(None, readings_of(span.label, vague=True)), span.label)
        return msgspec.structs.replace(span, label=first)

    if not (vague := sum("|" in label for _, label in names_in(labelled))):
        return labelled
    logger.info("%d name(s) have a vague label such as A|B, and count as the first.", vague)
    return [replace(d, spans=list(map(plain, d.spans or ()))) for d in labelled]


def _flat(labelled: list[Document]) -> list[Document]:
    flat = [replace(document, spans=flattened(document.spans or ())) for document in labelled]
    pairs = zip(labelled, flat, strict=True)
    if nested := [old for old, new in pairs if len(old.spans or ()) != len(new.spans or ())]:
        logger.warning(
            "%s: %d name(s) overlap a longer one, and are left out.",
            nested[0].place or "The labelled text", len(names_in(labelled)) - len(names_in(flat)),
        )  # fmt: skip
    return flat


def untaught_gold(gold: list[Document], taught: Sequence[Document], way_out: str) -> list[Document]:
    """Taught text is left out if there is little of it, and refused otherwise.

    A document with a few names in stock sentences, such as a long speech, does not count as taught.
    """
    rest = masked(gold, taught)
    names, left = (
        np.array([scored_names(d) if d else 0 for d in documents]) for documents in (gold, rest)
    )
    leaked = names - left > CHANCE_OVERLAP * names
    if names[leaked].sum() > CHANCE_OVERLAP * names.sum():
        raise InputError(
            f"was taught to the model, like {leaked.sum():,} of the {len(gold):,} gold documents, "
            f"so it would make F1 look higher than it is. {way_out}",
            gold[leaked.argmax()].place or "A gold document",
        )
    if (lost := names - left).any():
        logger.warning(
            "%s: has text that was taught to the model, like %d of the %d gold documents. The %d "
            "name(s) in that text are left out.",
            gold[(lost > 0).argmax()].place or "A gold document",
            np.count_nonzero(lost), len(gold), lost.sum(),
        )  # fmt: skip
    return [document for document in rest if document]


def untaught_dev(dev: Sequence[Document], taught: Sequence[Document]) -> list[Document]:
    """The dev text without what is also in the training set."""
    rest = untaught(dev, taught)
    names, left = (sum(map(scored_names, documents)) for documents in (dev, rest))
    if names and not left:
        logger.warning(
            "All the names of the dev text are in text that is also in the training set, so it "
            "cannot measure the model, and is left out."
        )
        return []
    if left < names:
        logger.warning(
            "%d of the dev text's %d names are in text that is also in the training set. They are "
            "left out of the score.",
            names - left, names,
        )  # fmt: skip
    return rest


def require_shared_labels(gold: Sequence[Document], labels: Collection[str]) -> None:
    in_gold, place = labels_in(gold), gold[0].place or "The gold"
    if labels and in_gold.isdisjoint(labels):
        raise InputError(
            f"has the labels {', '.join(sorted(in_gold))}, and the tagger has "
            f"{', '.join(sorted(labels))}, so F1 would be zero. Label it as the tagger does, or "
            "rename the labels with `map=`.",
            place,
        )
    if labels and (unknown := in_gold.difference(labels)):
        logger.warning(
            "%s has labels that the tagger lacks: %s. These names all count as missed, which "
            "lowers F1. The tagger has %s.",
            place, ", ".join(sorted(unknown)), ", ".join(sorted(labels)),
        )  # fmt: skip


def require_corrected(
    labelled: Sequence[Document], predicted: Sequence[Document], dev_f1: float | None
) -> None:
    """Refuse labels that are still the tagger's, and warn of any that some tagger wrote."""
    if any(map(is_confirmed, labelled)):  # A person has seen each of these, however few changed.
        pairs = [
            pair for pair in zip(labelled, predicted, strict=False) if not is_confirmed(pair[0])
        ]
        if not pairs or len(labelled) != len(predicted):
            return
        labelled, predicted = zip(*pairs, strict=True)
    if run := uncorrected(labelled, predicted, dev_f1):
        first, last = labelled[run[0]], labelled[run[-1]]
        until = last.place or last.id
        raise InputError(
            f"records {run.start + 1:,} to {run.stop:,} of the {len(labelled):,}"
            f"{f', from here to {until},' if until else ''} agree with the tagger too well to have "
            "been corrected, so they seem to hold its own predictions, uncorrected. They can "
            "neither measure nor teach it. Correct them, or delete them. If a person has checked "
            "them all, take away their `suggested`, `tagged_by` and scores.",
            first.place or "The labelled text",
        )
    if any(TAGGED_BY in document.meta for document in labelled):
        warn_if_predicted(labelled)
    elif names_in(labelled) == names_in(predicted):
        logger.warning(
            "%s agrees with the tagger on every name. Are these its predictions?",
            labelled[0].place or "The labelled text",
        )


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
    for document in unlabeled:
        unknown_labels.require_none(document.text, document.place, document.meta)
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
