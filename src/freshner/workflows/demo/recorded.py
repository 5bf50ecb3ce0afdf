"""A teacher that needs no download: it gives the answers that a transformer gave beforehand."""

from collections.abc import Sequence
from dataclasses import dataclass

from freshner.data.gold import labels_in
from freshner.data.splits import excerpt
from freshner.document import Document, Span
from freshner.model.external import unknown_model
from freshner.model.model import Model
from freshner.taggers.protocol import Findings, Tagger
from freshner.text.tokenizer import standard_tokenizer


def recorded_teacher(name: str, labelled: Sequence[Document]) -> Model:
    """It can be asked about any stretch of these documents, and about nothing else."""
    tagger = _Recording(tuple(sorted(labels_in(labelled))), standard_tokenizer, labelled)
    return Model(*unknown_model(name, "recorded", tagger))


@dataclass(frozen=True, eq=False)
class _Recording(Tagger):
    labelled: Sequence[Document]

    def tag(self, documents: Sequence[Document], examine: bool = False) -> Findings:
        return Findings(self.tokenizer(documents), [self._names(d.text) for d in documents])

    def _names(self, text: str) -> list[Span]:
        whole = next(document for document in self.labelled if text in document.text)
        start = whole.text.index(text)
        return list(excerpt(whole, start, start + len(text)).spans or ())
