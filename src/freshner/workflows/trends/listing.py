"""From tables of counts to the entities and the changes of the result."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from freshner.drift.trends import NOTABLE_RATIO, Shift
from freshner.workflows.trends.counts import Counts
from freshner.workflows.trends.reading import Text
from freshner.workflows.trends.resolving import Resolved
from freshner.workflows.trends.result import Change, Entity, Spelling


def entities_of(
    text: Text, resolved: Resolved, counts: Counts, periods: Sequence[str]
) -> list[Entity]:
    """In the order of their numbers, and without examples or companions."""
    mentions = np.bincount(resolved.entity_of, resolved.mentions).astype(np.int64)
    columns = zip(
        resolved.entities,
        _spellings(text, resolved),
        mentions.tolist(),
        counts.documents.sum(axis=1).tolist(),
        _by_period(counts.documents, periods),
        counts.distinct.sum(axis=1).tolist(),
        _by_period(counts.distinct, periods),
        resolved.is_ambiguous.tolist(),
        strict=True,
    )
    return [Entity(name, label, *rest) for (name, label), *rest in columns]


def changes_of(
    shifts: Sequence[Shift], entities: Sequence[Entity], counts: Counts, periods: Sequence[str]
) -> dict[str, dict[int, Change]]:
    """Of each kind, by entity. One that rises from no mention at all is new."""
    found: dict[str, dict[int, Change]] = {"new": {}, "rising": {}, "falling": {}}
    number_of = {period: number for number, period in enumerate(periods)}
    for shift in shifts:
        entity, at = entities[shift.entity], shift.period
        high, low = (
            sum(entity.distinct_by_period.get(periods[p], 0) for p in run)
            / max(int(counts.sizes[run.start : run.stop].sum()), 1)
            for run in (shift.high, shift.low)
        )
        if high < NOTABLE_RATIO * low:  # The mentions that the test left out make up for it.
            continue
        first = number_of[next(iter(entity.by_period))]
        kind = "falling" if not shift.is_rise else "new" if first >= max(at - 1, 1) else "rising"
        if kind == "new":
            at, low = first, 0.0
        before, after = (low, high) if shift.is_rise else (high, low)
        since, until = min(shift.low.start, shift.high.start), max(shift.low.stop, shift.high.stop)
        found[kind][shift.entity] = Change(
            entity.name, entity.label, periods[at], before, after,
            periods[since], periods[until - 1], float(np.exp(shift.log_p)),
        )  # fmt: skip
    return found


def _spellings(text: Text, resolved: Resolved) -> Iterator[list[Spelling]]:
    """Each entity's, the most frequent first. Those that differ in label or spaces are one."""
    order = np.argsort(resolved.entity_of, kind="stable")
    bounds = np.searchsorted(resolved.entity_of[order], np.arange(len(resolved.entities) + 1))
    texts = [" ".join(text.spellings[at].text.split()) for at in resolved.spellings[order].tolist()]
    found = [
        Spelling(spelled, mentions, *resolved.automatic.get(at, (None, None)))
        for spelled, mentions, at in zip(
            texts, resolved.mentions[order].tolist(), order.tolist(), strict=True
        )
    ]
    for start, end in pairwise(bounds.tolist()):
        yield found[start:end] if end - start == 1 else _summed(found[start:end])


def _summed(spellings: Sequence[Spelling]) -> list[Spelling]:
    totals: dict[tuple[str, str | None, str | None], int] = {}
    for each in spellings:
        key = each.text, each.automatic, each.automatic_label
        totals[key] = totals.get(key, 0) + each.mentions
    ranked = sorted(totals.items(), key=lambda item: -item[1])
    return [Spelling(text, mentions, *automatic) for (text, *automatic), mentions in ranked]


def _by_period(table: csr_array, periods: Sequence[str]) -> Iterator[dict[str, int]]:
    dated = csr_array(table[:, :-1])
    cells = list(
        zip(map(periods.__getitem__, dated.indices.tolist()), dated.data.tolist(), strict=True)
    )
    return (dict(cells[start:end]) for start, end in pairwise(dated.indptr.tolist()))
