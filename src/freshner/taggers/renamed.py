"""Any tagger, with its labels renamed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from freshner.document import Document
from freshner.io.label_map import LabelMap
from freshner.taggers.protocol import Findings, Tagger, Uncertainty
from freshner.text.keys import ABSENT
from freshner.text.names import Names


@dataclass(frozen=True, eq=False)
class RenamedTagger(Tagger):
    tagger: Tagger
    renames: LabelMap

    @classmethod
    def of(cls, tagger: Tagger, renames: LabelMap) -> Tagger:
        if all(renames.label(label) == label for label in tagger.labels):
            return tagger
        return cls(renames.labels(tagger.labels), tagger.tokenizer, tagger, renames)

    @property
    def batch_characters(self) -> int | None:
        return self.tagger.batch_characters

    def tag(self, documents: Sequence[Document], examine: bool = False) -> Findings:
        found = self.tagger.tag(documents, examine)
        spans, doubts = list(map(self.renames.spans, found.spans)), found.uncertainty
        if doubts:
            names, near_misses = map(self._renumbered, (doubts.names, doubts.near_misses))
            doubts = Uncertainty(names, near_misses, doubts.missed)
        return Findings(found.corpus, spans, doubts)

    def stamp(self) -> list[tuple[str, int]]:
        return [*self.tagger.stamp(), (str(sorted(self.renames.renames.items())), 0)]

    def _renumbered(self, names: Names) -> Names:
        renamed = map(self.renames.label, self.tagger.labels)
        numbers = [self.labels.index(new) if new in self.labels else ABSENT for new in renamed]
        labels = np.array(numbers, np.int32)[names.labels]
        return replace(names, labels=labels).take(labels != ABSENT)
