"""Text that was labelled for only some of the labels."""

import logging
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from freshner.document import Document

logger = logging.getLogger(__name__)

_DOZENS = 24  # Names. Text that was labelled for them does not lack so many by chance.


class LabelRates:
    """Names per character for each label, in the inputs that use that label."""

    def __init__(self, inputs: Iterable[Sequence[Document]]) -> None:
        self._names, self._characters = Counter[str](), Counter[str]()
        for documents in inputs:
            names = _names_in(documents)
            self._names += names
            for label in names:
                asked = (d for d in documents if d.is_labelled_for(label))
                self._characters[label] += sum(len(document.text) for document in asked)

    def marked(self, documents: Sequence[Document], name: str | None = None) -> list[Document]:
        """One input, with `labelled_for` on its documents if it lacks a label that it should hold.

        `name` is what the message calls it, in place of its first document's place.
        """
        unmarked = [document for document in documents if document.labelled_for is None]
        size, used = sum(len(document.text) for document in unmarked), _names_in(documents)
        expected = {
            label: names * size // characters
            for label, names in self._names.items()
            if label not in used and (characters := self._characters[label])
        }
        lacking = {label: count for label, count in expected.items() if count >= _DOZENS}
        if not lacking or not used:  # Text without any name is there to show what is none.
            return list(documents)
        logger.warning(
            "%s: this input never uses %s, although at the rate of the others it would hold about "
            "%s such names. It is taken as not labelled for that. If it truly has none, list all "
            "the labels under `labelled_for` in its records.",
            name or unmarked[0].place or "The labelled text",
            ", ".join(sorted(lacking)), f"{sum(lacking.values()):,}",
        )  # fmt: skip
        labels = sorted({*used, *self._names} - lacking.keys())
        return [replace(d, labelled_for=labels) if d.labelled_for is None else d for d in documents]


def overruled(old: Document, new: Document, labels: Iterable[str]) -> Document | None:
    """What is left of `old` beside new labels for its text. `labels` are those that it knew."""
    had = labels if old.labelled_for is None else old.labelled_for
    if not (left := [label for label in had if not new.is_labelled_for(label)]):
        return None
    return replace(old, spans=[s for s in old.spans or () if s.label in left], labelled_for=left)


def _names_in(documents: Sequence[Document]) -> Counter[str]:
    return Counter(span.label for document in documents for span in document.spans or ())
