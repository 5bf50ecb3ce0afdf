"""Example sentences of the entities that a page shows, and those that each is named with."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from operator import itemgetter

import numpy as np
from msgspec import structs
from scipy.sparse import csr_array, vstack

from freshner.kernels.compiled import Doubles, Ints, Mask
from freshner.markup import plain
from freshner.workflows.trends.counts import Counts, counting
from freshner.workflows.trends.reading import Batch, Text
from freshner.workflows.trends.resolving import Resolved
from freshner.workflows.trends.result import CHANGES, Change, Companion, Entity, Example, leaders
from freshner.workflows.trends.spool import distinct
from freshner.workflows.trends.timeline import Timeline

_EXAMPLES = 3  # From the first, the middle and the last third of an entity's documents.
_CONTEXT = 130  # Characters on each side of the name, at most.
_READABLE = range(70, 260)  # Characters. A shorter sentence is a heading, and a longer one is cut.
_CROWDED = 4  # A sentence with more names is a list.
_COMPANIONS = 6
_FEWEST_SHARED = 2  # Documents, unless the entity has only one.
_WAITING = 500_000  # Pairs of a document and an entity that are multiplied at once.
_SPACES = re.compile(r"\s+")


@dataclass(frozen=True, eq=False)
class Details:
    text: Text
    resolved: Resolved
    counted: Sequence[Mask]  # Each batch's sentences.
    timeline: Timeline
    counts: Counts

    def add_to(
        self, entities: list[Entity], changes: Mapping[str, Mapping[int, Change]], seed: int
    ) -> None:
        """For the leaders and the clearest changes. A rise has an example from its period."""
        clearest = {kind: list(some)[:CHANGES] for kind, some in changes.items()}
        chosen = set[int]().union(*clearest.values(), *leaders(entities).values())
        shown, periods = np.array(sorted(chosen), np.int64), self.timeline.names
        risen = {
            at: periods.index(changes[kind][at].period)
            for kind in ("rising", "new")
            for at in clearest[kind]
        }
        best = self._best_mentions(shown, _slots(self.counts, shown, risen), seed)
        found = zip(shown.tolist(), self._examples(best), self._companions(shown), strict=True)
        for at, examples, others in found:
            entities[at] = structs.replace(entities[at], examples=examples, named_with=others)

    def _best_mentions(self, shown: Ints, slots: Ints, seed: int) -> Ints:
        """(shown × examples, 2): a batch and a mention in it, or -1."""
        resolved, random = self.resolved, np.random.default_rng(seed)
        row_of = np.full(len(resolved.entities), -1)
        row_of[shown] = np.arange(len(shown))
        is_full = np.zeros(len(self.text.spellings), bool)
        for at in np.flatnonzero(row_of[resolved.entity_of] >= 0).tolist():
            name, spelling = resolved.entities[resolved.entity_of[at]][0], resolved.spellings[at]
            is_full[spelling] |= self.text.spellings[spelling].text == name
        fewest = np.full(_EXAMPLES * len(shown), np.inf)
        best = np.full((len(fewest), 2), -1)
        for number, (batch, entities, _) in enumerate(resolved):
            wanted = (row_of[entities] >= 0) & counting(batch, self.counted[number])
            mentions = np.flatnonzero(wanted & (batch.sentences >= 0))
            rows, documents = row_of[entities[mentions]], batch.documents[mentions]
            slot = slots[rows, self.timeline.columns[batch.dates[documents]]]
            places = rows * _EXAMPLES + np.where(slot < 0, documents % _EXAMPLES, slot)
            faults = _faults(batch, mentions) + ~is_full[batch.spellings[mentions]]
            faults += random.random(len(faults))
            np.minimum.at(fewest, places, faults)
            won = faults == fewest[places]
            best[places[won], 0], best[places[won], 1] = number, mentions[won]
        return best

    def _examples(self, best: Ints) -> list[list[Example]]:
        """Each entity's, in order of time."""
        text = self.text
        found: list[list[Example]] = [[] for _ in range(len(best) // _EXAMPLES)]
        chosen = sorted((number, mention, at) for at, (number, mention) in enumerate(best.tolist()))
        for number, some in groupby((each for each in chosen if each[0] >= 0), itemgetter(0)):
            batch = text.batches[number]
            for _, mention, at in some:
                document = batch.documents[mention]
                date = text.dates[batch.dates[document]][0]
                written, source = text.texts[text.firsts[number] + document]
                parts = _parts(written, batch, mention)
                found[at // _EXAMPLES].append(Example(*parts, source, str(date) if date else None))
        return [sorted(examples, key=lambda example: example.date or "") for examples in found]

    def _companions(self, shown: Ints) -> Iterator[list[Companion]]:
        """By how far the shared documents exceed chance, or those who are everywhere would lead."""
        totals, shared = self.counts.distinct.sum(axis=1), self._shared(shown)
        for entity, (start, end) in zip(shown.tolist(), pairwise(shared.indptr), strict=True):
            others, both = shared.indices[start:end], shared.data[start:end]
            fits = (others != entity) & ~self.resolved.is_ambiguous[others]
            fits &= both >= min(_FEWEST_SHARED, totals[entity])
            others, both = others[fits], both[fits]
            excess = both - totals[entity] * totals[others] / self.counts.sizes.sum()
            first = np.lexsort((others, -both, -excess / totals[others] ** 0.5))[:_COMPANIONS]
            first = first[np.argsort(-both[first], kind="stable")]
            named = (self.resolved.entities[other] for other in others[first].tolist())
            yield [
                Companion(name, label, count)
                for (name, label), count in zip(named, both[first].tolist(), strict=True)
            ]

    def _shared(self, shown: Ints) -> csr_array:
        """(shown, entities): the documents that name both."""
        size = len(self.resolved.entities)
        shared, waiting = csr_array((len(shown), size), dtype=np.int64), []
        for (batch, entities, _), sentences in zip(self.resolved, self.counted, strict=True):
            keys = distinct((batch.documents * size + entities)[counting(batch, sentences)])
            cells = np.ones_like(keys), np.divmod(keys, max(size, 1))
            waiting.append(csr_array(cells, (len(batch.dates), size)))
            if sum(part.nnz for part in waiting) > max(_WAITING, shared.nnz):
                shared, waiting = shared + _together(waiting, shown), []
        return shared + _together(waiting, shown) if waiting else shared


def _together(parts: Sequence[csr_array], shown: Ints) -> csr_array:
    """Each part is (documents, entities)."""
    named = vstack(parts, "csr")
    return csr_array(named[:, shown].T.tocsr() @ named)


def _slots(counts: Counts, shown: Ints, risen: Mapping[int, int]) -> Ints:
    """(shown, columns): which example a period may give. -1 for any, if it has most documents."""
    table = counts.distinct[shown].toarray()
    totals = np.maximum(table.sum(axis=1, keepdims=True), 1)
    slots: Ints = np.minimum(
        _EXAMPLES * (2 * table.cumsum(axis=1) - table) // (2 * totals), _EXAMPLES - 1
    )
    slots[3 * table > 2 * totals] = -1
    for row, entity in enumerate(shown.tolist()):
        if (column := risen.get(entity)) is not None and slots[row, column] >= 0:
            is_first = not table[row, :column].any()
            slots[row, :column] = 0
            slots[row, column:] = np.maximum(slots[row, column:], 1) if is_first else 2
            slots[row, column] = not is_first
    return slots


def _faults(batch: Batch, mentions: Ints) -> Doubles:
    sentences = batch.sentences[mentions]
    starts, ends = batch.sentence_offsets[sentences].T
    names = np.bincount(batch.sentences + 1)[sentences + 1]
    faults: Doubles = 2.0 * (ends - starts < _READABLE.start) + (ends - starts >= _READABLE.stop)
    faults += names > _CROWDED
    faults += starts == 0  # A dateline opens many a document.
    return faults


def _parts(text: str, batch: Batch, mention: int) -> tuple[str, str, str]:
    """The sentence before the name, the name, and the sentence after it, cut at whole words."""
    start, end = batch.offsets[mention].tolist()
    first, last = batch.sentence_offsets[batch.sentences[mention]].tolist()
    before, after = (
        text[max(first, start - _CONTEXT) : start],
        text[end : min(last, end + _CONTEXT)],
    )
    if start - first > _CONTEXT:
        before = "… " + before.split(" ", 1)[-1]
    if last - end > _CONTEXT:
        after = (after.rsplit(" ", 1)[0] or after) + " …"
    before, name, after = (
        _SPACES.sub(" ", plain(part)) for part in (before, text[start:end], after)
    )
    return before, name, after
