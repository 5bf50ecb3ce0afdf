"""A file of labels may have two parts: a fair sample to measure on, and the rest to learn from."""

import logging
from collections.abc import Sequence

from freshner.document import CONFIRMED, TAGGED_BY, Document
from freshner.errors import InputError

logger = logging.getLogger(__name__)

SUGGESTED, FAIR, DOUBTFUL = "suggested", "random", "doubtful"


def is_fair(document: Document) -> bool:
    return document.meta.get(SUGGESTED) == FAIR


def is_doubtful(document: Document) -> bool:
    return document.meta.get(SUGGESTED) == DOUBTFUL


def is_confirmed(document: Document) -> bool:
    """Tagging a record again replaces the names that the person saw."""
    meta = document.meta
    return bool(meta.get(CONFIRMED)) and SUGGESTED in meta and TAGGED_BY not in meta


def fair_part(gold: Sequence[Document]) -> list[Document]:
    """What can measure a tagger. Doubtful sentences are refused, unless a fair sample is beside."""
    doubtful = list(filter(is_doubtful, gold))
    if not doubtful:
        return list(gold)
    place = doubtful[0].place or "A gold document"
    if any(is_fair(document) and document.spans for document in gold):
        logger.info("Measuring without the %d sentence(s) that are for learning.", len(doubtful))
        return [document for document in gold if not is_doubtful(document)]
    if is_confirmed(doubtful[0]):
        raise InputError(
            "is for learning, and the file's fair sample has no names yet, so there is nothing to "
            "measure on. Answer more sentences with `freshner.label()`.",
            place,
        )
    raise InputError(
        "was suggested because the tagger doubts it, so it would make F1 look lower than it "
        "is. Give these sentences to `refresh(labelled=...)`, and draw gold with "
        "`suggest(random=True)`.",
        place,
    )


def set_aside(labelled: Sequence[Document]) -> tuple[list[Document], list[Document]]:
    """What to learn from, and the fair sample that came with it, if that has any names.

    A sample that `suggest` drew, with no doubtful sentences beside it, is there to be learned.
    """
    if not any(is_doubtful(document) or is_confirmed(document) for document in labelled):
        return list(labelled), []
    fair, rest = list(filter(is_fair, labelled)), [d for d in labelled if not is_fair(d)]
    if not rest:
        raise InputError(
            "holds only the fair sample, which is never learned from. Answer more sentences with "
            "`freshner.label()`.",
            fair[0].place or "The labelled text",
        )
    if fair:
        logger.info("Setting aside the fair sample of %d sentence(s).", len(fair))
    return rest, fair if any(document.spans for document in fair) else []
