"""The workbook: entities by period, the changes, and the spellings to correct."""

import io
from collections.abc import Sequence

from freshner.entities.aliases import AUTOMATIC, AUTOMATIC_LABEL, ENTITY, LABEL, SPELLING
from freshner.io.writing import workbook
from freshner.io.writing.sheet import Rows, Table
from freshner.reports.trends import findings
from freshner.workflows.trends.result import Entity, Trends

# Writing a cell takes as long as tagging twenty words, and nobody scrolls through all the tail.
_CELLS = 50_000  # That are not empty, in the sheets of entities and spellings.
_FEWEST_ROWS = 100
_SHARES = 50  # Entities.
_LONGEST_CELL = 1_000  # Characters.


def as_workbook(trends: Trends) -> bytes:
    periods = trends.periods
    listed = _listed(trends)
    documents = [
        (e.name, e.label, e.mentions, e.documents, *map(e.by_period.get, periods)) for e in listed
    ]
    tables = {"Entities": _table(("name", "label", "mentions", "documents", *periods), documents)}
    if periods:
        shares = [
            (e.name, e.label, *(share or None for share in trends.shares(e)))
            for e in listed[:_SHARES]
        ]
        tables["Shares"] = _table(("name", "label", *periods), shares)
        sizes = [(p, trends.by_period[p], trends.distinct_by_period[p]) for p in periods]
        tables["Periods"] = _table(("period", "documents", "not repeats"), sizes)
    if findings.can_change(trends):
        changes = [
            (c.name, c.label, kind, c.period, c.before, c.after, c.since, c.until)
            for kind, own in trends.changes.items()
            for c in own
        ]
        header = ("name", "label", "change", "period", "before", "after", "since", "until")
        tables["Changes"] = _table(header, changes)
    tables["Spellings"] = _table(
        (SPELLING, ENTITY, LABEL, "mentions", AUTOMATIC, AUTOMATIC_LABEL), _spellings(listed)
    )
    tables["About"] = _table(("about",), [(line,) for line in _about(trends, len(listed))])
    workbook.write(tables, file := io.BytesIO(), shares=True)
    return file.getvalue()


def _listed(trends: Trends) -> list[Entity]:
    """The most named, those on the page, and those with corrections, which must not be lost."""
    listed, cells = list[Entity](), 0
    for entity in trends.entities:
        cells += 4 + len(entity.by_period) + 5 * len(entity.spellings)
        is_corrected = any(spelling.automatic for spelling in entity.spellings)
        if cells <= _CELLS or len(listed) < _FEWEST_ROWS or entity.examples or is_corrected:
            listed.append(entity)
    return listed


def _table(header: Sequence[str], rows: Rows) -> Table:
    cut = [[c[:_LONGEST_CELL] if isinstance(c, str) else c for c in row] for row in rows]
    return Table(header, [cut])


def _spellings(entities: Sequence[Entity]) -> Rows:
    return [
        (
            each.text,
            entity.name,
            entity.label,
            each.mentions,
            each.automatic or entity.name,
            each.automatic_label,
        )
        for entity in entities
        for each in entity.spellings
        if each.text and entity.name  # A span of spaces has nothing to correct.
    ]


def _about(trends: Trends, listed: int) -> list[str]:
    part = f"This workbook has {listed:,} of them, the most named. report.json has all."
    return [
        f"{findings.scope(trends)} {part * (listed < len(trends.entities))}",
        "Entities: the documents that name each entity, in all and in each period. Empty is none.",
        "Shares: the leaders' share of each period's documents. A repeated sentence counts once.",
        "Spellings: to move a spelling, change its cell under entity. Leave its other cells alone.",
        "Then save the workbook under another name, and give it to freshner trends --aliases.",
        *trends.notes,
    ]
