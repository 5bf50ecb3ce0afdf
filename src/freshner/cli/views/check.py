"""A check, as a terminal shows it."""

from rich.text import Text

from freshner.cli.terminal import out, plain
from freshner.cli.views import figures_table
from freshner.reports.check import findings
from freshner.reports.phrases import points
from freshner.workflows.check.result import Check

_MOST_PERIODS = 24
_MOST_NAMES = 8
_STYLES = {"fresh": "green", "drifted": "yellow", "aged": "bold red", "insufficient": "dim"}


def show_check(check: Check, model: str, text: str, teacher: str) -> None:
    """The verdict comes last, where the eye is when the command ends."""
    show_periods(check)
    out.print()

    latest = check.latest
    lists = {
        "New names": [f"{n.name} ({n.label} {n.count:,})" for n in latest.new_names],
        "Suspect names": [f"{n.name} ({findings.label_counts(n)})" for n in latest.suspect_names],
        "The teacher differs on": [
            f"{n.name} ({findings.dispute(n)})" for n in latest.disputed_names
        ],
    }
    lines = [
        f"{title}: {', '.join(names[:_MOST_NAMES])}" for title, names in lists.items() if names
    ]
    lines += filter(None, [findings.baselines(check)])
    for line in (*lines, *(f"Note: {note}" for note in findings.notes(check))):
        out.print(plain(line), end="\n\n")

    advice = findings.advice(check, model, text, teacher)
    out.print(plain(findings.finding(check)), style="bold")
    out.print(f"Verdict: {check.verdict}. {plain(advice.sentence)}")
    for command in advice.commands:
        out.print(f"  {plain(command)}", soft_wrap=True)


def show_periods(check: Check) -> None:
    table = figures_table("Period", "Verdict", "Names", "New", "CBDF (limit)", "Estimated F1")
    for period in findings.rows(check)[-_MOST_PERIODS:]:
        table.add_row(
            plain(period.period), Text(period.verdict, _STYLES[period.verdict]),
            f"{period.names:,}", findings.share(period.new_name_rate),
            findings.distance(period), findings.estimate(period),
        )  # fmt: skip
    usual = findings.share(check.baseline_new_name_rate)
    table.add_row("Baseline", "", "", usual, "", points(check.baseline_f1), style="dim")
    if check.first_baseline_f1 is not None:
        first = points(check.first_baseline_f1)
        table.add_row("First baseline", "", "", "", "", first, style="dim")
    out.print(table)
    if len(check.periods) > _MOST_PERIODS:
        out.print(f"The report has all {len(check.periods)} periods.", style="dim")
