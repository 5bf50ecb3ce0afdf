"""The report of trends: its page and its workbook."""

from pathlib import Path

from freshner.drift.trends import LEVEL, NOTABLE_RATIO
from freshner.reports.page import framed, render, write_report
from freshner.reports.trends import charts, findings
from freshner.reports.trends.workbook import as_workbook
from freshner.workflows.trends.result import CHANGES, Change, Trends, leaders

WORKBOOK = "entities.xlsx"


def write_trends(trends: Trends, folder: Path, *, force: bool = False) -> Path:
    """Returns the page's path."""
    files = {WORKBOOK: as_workbook(trends)}
    return write_report(folder, trends, _page(trends, alone=False), files, force=force)


def trends_frame(trends: Trends) -> str:
    return framed(_page(trends, alone=True), "Trends")


def _page(trends: Trends, alone: bool) -> str:
    first = {
        label: [trends.entities[at] for at in places]
        for label, places in leaders(trends.entities).items()
    }
    shown = {(e.name, e.label) for own in first.values() for e in own}
    shown |= {(c.name, c.label) for own in trends.changes.values() for c in own[:CHANGES]}
    entities = sorted(
        (entity for entity in trends.entities if (entity.name, entity.label) in shown),
        key=lambda entity: entity.name.casefold(),
    )

    def marked(kind: str, change: Change) -> set[str]:
        """The periods in which it is high."""
        since, at, until = map(trends.periods.index, (change.since, change.period, change.until))
        return set(trends.periods[slice(since, at) if kind == "falling" else slice(at, until + 1)])

    return render(
        "trends.html",
        trends=trends,
        leaders=first,
        entities={(entity.name, entity.label): entity for entity in entities},
        anchors={(entity.name, entity.label): f"e{at}" for at, entity in enumerate(entities)},
        axis=charts.Axis.of(trends) if len(trends.periods) > 1 else None,
        marked=marked,
        most_changes=CHANGES,
        level=LEVEL,
        ratio=NOTABLE_RATIO,
        charts=charts,
        findings=findings,
        alone=alone,
    )
