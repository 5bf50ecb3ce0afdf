"""Example sentences of the entities that a page shows, and those that each is named with."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby

import numpy as np
from scipy.sparse import csr_array, vstack

from freshner.kernels.compiled import Doubles, Ints, Mask
from freshner.markup import plain
from freshner.workflows.trends.counts import Counts, counting
from freshner.workflows.trends.reading import Batch, Text
from freshner.workflows.trends.resolving import Resolved
from freshner.workflows.trends.result import Companion, Example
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


def examples(
    text: Text,
    resolved: Resolved,
    counted: Sequence[Mask],
    timeline: Timeline,
    counts: Counts,
    shown: Ints,
    changed: Mapping[int, int],
    seed: int,
) -> dict[int, list[Example]]:
    """In order of time. An entity in `changed` has one from the period given there."""
    row_of, slots = _rows(resolved, shown), _slots(counts, shown, changed)
    is_full = np.zeros(len(text.spellings), bool)
    for at in np.flatnonzero(row_of[resolved.entity_of] >= 0).tolist():
        name, spelling = resolved.entities[resolved.entity_of[at]][0], resolved.spellings[at]
        is_full[spelling] |= text.spellings[spelling].text == name
    random, faults = np.random.default_rng(seed), np.full(_EXAMPLES * len(shown), np.inf)
    best = np.full((len(faults), 2), -1)  # A batch, and a mention in it.
    for number, ((batch, entities, _), sentences) in enumerate(zip(resolved, counted, strict=True)):
        wanted = (row_of[entities] >= 0) & counting(batch, sentences) & (batch.sentences >= 0)
        mentions = np.flatnonzero(wanted)
        rows = row_of[entities[mentions]]
        columns = timeline.columns[batch.dates[batch.documents[mentions]]]
        places = slots[rows, columns]
        places = rows * _EXAMPLES + np.where(
            places < 0, batch.documents[mentions] % _EXAMPLES, places
        )
        own = _faults(batch, mentions) + ~is_full[batch.spellings[mentions]]
        own += random.random(len(own))
        np.minimum.at(faults, places, own)
        won = own == faults[places]
        best[places[won], 0], best[places[won], 1] = number, mentions[won]

    found: dict[int, dict[int, tuple[int, Example]]] = {entity: {} for entity in shown.tolist()}
    chosen = sorted((number, mention, at) for at, (number, mention) in enumerate(best.tolist()))
    for number, some in groupby((each for each in chosen if each[0] >= 0), lambda each: each[0]):
        batch, passage = text.batches[number], text.passages[number]
        for _, mention, at in some:
            document = batch.documents[mention]
            date = text.dates[batch.dates[document]][0]
            parts = _parts(passage.text(document), batch, mention)
            example = Example(*parts, passage.ids[document], str(date) if date else None)
            found[int(shown[at // _EXAMPLES])][at] = (
                timeline.columns[batch.dates[document]],
                example,
            )
    return {
        entity: [
            example
            for _, example in sorted(own.values(), key=lambda each: (each[0], each[1].date or ""))
        ]
        for entity, own in found.items()
    }


def companions(
    resolved: Resolved, counted: Sequence[Mask], counts: Counts, shown: Ints
) -> dict[int, list[Companion]]:
    """By the cosine of two entities' documents, so that those who are everywhere do not lead."""
    size = len(resolved.entities)
    totals = counts.distinct.sum(axis=1)
    shared, waiting = csr_array((len(shown), size), dtype=np.int64), []
    for (batch, entities, _), sentences in zip(resolved, counted, strict=True):
        kept = counting(batch, sentences)
        pairs = np.divmod(distinct((batch.documents * size + entities)[kept]), max(size, 1))
        waiting.append(
            csr_array((np.ones(len(pairs[0]), np.int64), pairs), (len(batch.dates), size))
        )
        if sum(part.nnz for part in waiting) > max(_WAITING, shared.nnz):
            shared, waiting = shared + _together(waiting, shown), []
    shared = csr_array(shared + _together(waiting, shown)) if waiting else shared
    found = {}
    for row, entity in enumerate(shown.tolist()):
        own = slice(*shared.indptr[row : row + 2])
        others, both = shared.indices[own], shared.data[own]
        fits = (others != entity) & ~resolved.is_ambiguous[others]
        fits &= both >= min(_FEWEST_SHARED, totals[entity])
        others, both = others[fits], both[fits]
        first = np.lexsort((others, -both / totals[others] ** 0.5))[:_COMPANIONS]
        first = first[np.argsort(-both[first], kind="stable")]
        named = (resolved.entities[other] for other in others[first].tolist())
        found[entity] = [
            Companion(name, label, int(count))
            for (name, label), count in zip(named, both[first], strict=True)
        ]
    return found


def _together(parts: Sequence[csr_array], shown: Ints) -> csr_array:
    """(shown, entities): the documents that name both. Each part is (documents, entities)."""
    named = vstack(parts, "csr")
    return csr_array(named[:, shown].T.tocsr() @ named)


def _rows(resolved: Resolved, shown: Ints) -> Ints:
    rows = np.full(len(resolved.entities), -1)
    rows[shown] = np.arange(len(shown))
    return rows


def _slots(counts: Counts, shown: Ints, changed: Mapping[int, int]) -> Ints:
    """(shown, columns): which example a period may give. -1 for any, if it has most documents."""
    table = counts.distinct[shown].toarray()
    totals = np.maximum(table.sum(axis=1, keepdims=True), 1)
    slots: Ints = np.minimum(_EXAMPLES * (2 * table.cumsum(axis=1) - table) // (2 * totals), 2)
    slots[3 * table > 2 * totals] = -1
    for row, entity in enumerate(shown.tolist()):
        if (column := changed.get(entity)) is not None and slots[row, column] >= 0:
            slots[row] = np.sign(np.arange(table.shape[1]) - column) + 1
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
