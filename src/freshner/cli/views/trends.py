"""Trends, as a terminal shows them."""

from freshner.cli.terminal import out, plain
from freshner.cli.views import figures_table
from freshner.reports.trends import findings
from freshner.workflows.trends.result import Trends, leaders

_MOST_LABELS = 6
_MOST_LEADERS = 6
_MOST_CHANGES = 5


def show_trends(trends: Trends) -> None:
    """What changed comes last, where the eye is when the command ends."""
    out.print(plain(findings.scope(trends)), end="\n\n")
    for label, places in list(leaders(trends.entities).items())[:_MOST_LABELS]:
        first = (trends.entities[at] for at in places[:_MOST_LEADERS])
        names = (f"{findings.short(e.name)} ({e.distinct_documents:,})" for e in first)
        out.print(plain(f"{label}: {', '.join(names)}"), end="\n\n")
    if any(trends.changes.values()):
        table = figures_table("Entity", "Label", "Change", "In", "Share before", "After")
        for kind, changes in trends.changes.items():
            for change in changes[:_MOST_CHANGES]:
                cells = findings.short(change.name), change.label, kind, change.period
                table.add_row(
                    *map(plain, cells), *map(findings.share, (change.before, change.after))
                )
        out.print(table, "")
    for note in trends.notes:
        out.print(plain(f"Note: {note}"), end="\n\n")
    if finding := findings.finding(trends):
        out.print(plain(finding), style="bold")
