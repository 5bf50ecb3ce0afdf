"""The workbook: entities by period, the changes, and the spellings to correct."""

import io
from collections.abc import Sequence

from freshner.entities.aliases import AUTOMATIC, ENTITY, LABEL, SPELLING
from freshner.io.writing import workbook
from freshner.io.writing.sheet import Rows, Table
from freshner.reports.trends import findings
from freshner.workflows.trends.result import Entity, Trends

# Writing a cell takes as long as tagging twenty words, and nobody scrolls through all the tail.
_CELLS = 60_000
_FEWEST_ROWS, _MOST_ROWS = 500, 5_000
_SHARES = 300  # Entities. The shares of rarer ones are noise.
_LONGEST_CELL = 1_000  # Characters.


def as_workbook(trends: Trends) -> bytes:
    periods = trends.periods
    rows = min(max(_CELLS // (len(periods) + 4), _FEWEST_ROWS), _MOST_ROWS)
    changed = {(c.name, c.label) for changes in trends.changes.values() for c in changes}
    listed = [
        entity
        for rank, entity in enumerate(trends.entities)
        if rank < rows
        or (entity.name, entity.label) in changed
        or any(spelling.automatic for spelling in entity.spellings)
    ]
    documents = [
        (e.name, e.label, e.mentions, e.documents, *(e.by_period.get(p, 0) for p in periods))
        for e in listed
    ]
    tables = {"Entities": _table(("name", "label", "mentions", "documents", *periods), documents)}
    if periods:
        shares = [(e.name, e.label, *trends.shares(e)) for e in listed[:_SHARES]]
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
        (SPELLING, ENTITY, LABEL, "mentions", AUTOMATIC), _spellings(listed)
    )
    tables["About"] = _table(("about",), [(line,) for line in _about(trends, len(listed))])
    workbook.write(tables, file := io.BytesIO(), shares=True)
    return file.getvalue()


def _table(header: Sequence[str], rows: Rows) -> Table:
    cut = [[c[:_LONGEST_CELL] if isinstance(c, str) else c for c in row] for row in rows]
    return Table(header, [cut])


def _spellings(entities: Sequence[Entity]) -> Rows:
    return [
        (each.text, entity.name, entity.label, each.mentions, each.automatic or entity.name)
        for entity in entities
        for each in entity.spellings
    ]


def _about(trends: Trends, listed: int) -> list[str]:
    part = f"This workbook has {listed:,} of them, the most named. report.json has all."
    return [
        f"{findings.scope(trends)} {part * (listed < len(trends.entities))}",
        "Entities: the documents that name each entity, in all and in each period.",
        "Shares: the same as a share of each period's documents. A repeated sentence counts once.",
        "Spellings: to move a spelling, change its cell under entity. Leave automatic as it is.",
        "Then save the workbook under another name, and give it to freshner trends --aliases.",
        *trends.notes,
    ]
