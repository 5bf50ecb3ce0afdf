"""Text that was labelled for only some of the labels."""

import logging
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from freshner.data.review import label_counts
from freshner.document import Document

logger = logging.getLogger(__name__)

_DOZENS = 24  # Names. Text that was labelled for them does not lack so many by chance.


class LabelRates:
    """Names per character for each label, in the inputs that use that label."""

    def __init__(self, inputs: Iterable[Sequence[Document]]) -> None:
        self._names, self._characters = Counter[str](), Counter[str]()
        for documents in inputs:
            names = label_counts(documents)
            self._names += names
            for label in names:
                asked = (d for d in documents if d.is_labelled_for(label))
                self._characters[label] += sum(len(document.text) for document in asked)

    def lacking(self, documents: Sequence[Document], name: str | None = None) -> set[str]:
        """The labels that one input never uses, although it should hold dozens of such names.

        `name` is for text that is in no file of the user's, who then has nothing to mend.
        """
        unmarked = [document for document in documents if document.labelled_for is None]
        size, used = sum(len(document.text) for document in unmarked), label_counts(documents)
        expected = {
            label: names * size // characters
            for label, names in self._names.items()
            if label not in used and (characters := self._characters[label])
        }
        lacking = {label: count for label, count in expected.items() if count >= _DOZENS}
        if not lacking or not used:  # Text without any name is there to show what is none.
            return set()
        labels = ", ".join(sorted(lacking))
        if name:
            logger.info("%s never uses %s, so it is taken as not labelled for that.", name, labels)
            return set(lacking)
        logger.warning(
            "%s: this input never uses %s, although at the rate of the others it would hold about "
            "%s such names. It is taken as not labelled for that. If it truly has none, list all "
            "the labels under `labelled_for` in its records.",
            unmarked[0].place or "The labelled text", labels, f"{sum(lacking.values()):,}",
        )  # fmt: skip
        return set(lacking)

    def marked(self, documents: Sequence[Document], lacking: Collection[str]) -> list[Document]:
        """Those that do not say what they are labelled for get every label but the lacking."""
        if not lacking:
            return list(documents)
        labels = sorted({*label_counts(documents), *self._names}.difference(lacking))
        return [replace(d, labelled_for=labels) if d.labelled_for is None else d for d in documents]


def overruled(old: Document, new: Collection[Document], labels: Iterable[str]) -> list[Document]:
    """What is left of `old`, if anything, beside new labels for its text. It knew of `labels`."""
    if not new:
        return [old]
    had = labels if old.labelled_for is None else old.labelled_for
    left = [label for label in had if not any(d.is_labelled_for(label) for d in new)]
    spans = [span for span in old.spans or () if span.label in left]
    return [replace(old, spans=spans, labelled_for=left)] if left else []
