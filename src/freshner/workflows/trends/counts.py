"""The documents that name each entity in each period."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from freshner.drift.trends import Shift, shifts
from freshner.kernels.compiled import Ints, Mask
from freshner.notes import Note
from freshner.workflows.trends.reading import Batch
from freshner.workflows.trends.resolving import Resolved
from freshner.workflows.trends.spool import Tally, distinct
from freshner.workflows.trends.timeline import Timeline

_NOTABLE_REPEATS = 0.05  # Of the mentions.


@dataclass(frozen=True, eq=False)
class Counts:
    """Each table is (entities, columns of the timeline)."""

    documents: csr_array
    distinct: csr_array  # Those that name it in a sentence that counts.
    # Of those, the ones in which its date did not decide whom a short form means. Else the
    # merging could make a trend out of nothing.
    tested: csr_array
    sizes: Ints  # (columns,) The documents that are not wholly repeats.
    repeated_share: float  # Of the mentions.

    @classmethod
    def of(cls, resolved: Resolved, timeline: Timeline, counted: Sequence[Mask]) -> "Counts":
        width, tallies = len(timeline.documents), (Tally(), Tally(), Tally())
        sizes, repeated = np.zeros(width, np.int64), 0
        for (batch, entities, is_shifting), sentences in zip(resolved, counted, strict=True):
            columns, counts = timeline.columns[batch.dates], counting(batch, sentences)
            pairs = entities * len(columns) + batch.documents
            chosen = pairs, pairs[counts], pairs[counts & ~is_shifting]
            for tally, some in zip(tallies, chosen, strict=True):
                named, documents = np.divmod(distinct(some), len(columns))
                tally.add(named * width + columns[documents])
            is_repeat = np.zeros(len(columns), bool)
            is_repeat[batch.sentence_documents] = True
            is_repeat[batch.sentence_documents[sentences]] = False
            sizes += np.bincount(columns[~is_repeat], minlength=width)
            repeated += int((~counts).sum())
        tables = (
            csr_array((counts, np.divmod(keys, width)), (len(resolved.entities), width))
            for keys, counts in map(Tally.totals, tallies)
        )
        share = repeated / max(int(resolved.mentions.sum()), 1)
        return cls(next(tables), next(tables), next(tables), sizes, share)

    def shifts(self, is_ambiguous: Mask) -> list[Shift]:
        """What is left of a shared surname is nobody, and cannot rise or fall."""
        return shifts(
            csr_array(self.tested[:, :-1].multiply(~is_ambiguous[:, None])), self.sizes[:-1]
        )

    def notes(self) -> Iterator[Note]:
        if self.repeated_share >= _NOTABLE_REPEATS:
            yield Note(
                "repeated_sentences",
                "{share:.0%} of the mentions are in repeats of a sentence, such as boilerplate or "
                "reprints. In shares and trends, each sentence counts once.",
                share=self.repeated_share,
            )


def counting(batch: Batch, sentences: Mask) -> Mask:
    """Whether each mention is in a sentence that counts, or in none."""
    counts: Mask = np.append(sentences, True)[batch.sentences]
    return counts
