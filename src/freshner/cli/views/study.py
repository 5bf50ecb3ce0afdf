"""A study, as a terminal shows it."""

from rich.text import Text

from freshner.cli.terminal import out, plain
from freshner.cli.views import figures_table
from freshner.reports import phrases
from freshner.workflows.study.result import Study

_CELL_WIDTH = 5


def show_study(study: Study) -> None:
    """Columns are headed by the periods' numbers if their names would not fit."""
    names = [plain(period) for period in study.periods]
    widest, count = max(map(len, names)), len(names)
    if (count + 1) * (widest + 2) > out.width:
        columns = [str(number) for number in range(1, count + 1)]
        names = [f"{number:>2} {name}" for number, name in zip(columns, names, strict=True)]
    else:
        columns = names
    if widest + (count + 1) * (_CELL_WIDTH + 1) <= out.width:
        table = figures_table("", *columns)
        for row, scores in enumerate(study.matrix()):
            cells = [Text(phrases.points(f1)) for f1 in scores]
            cells[row].stylize("bold green")
            table.add_row(names[row], *cells)
        out.print("F1 of the tagger trained on each row's period, tested on each column's:\n")
        out.print(table)
        out.print()
    out.print(phrases.strength(study))
    out.print(phrases.finding(study), style="bold")
    slope = phrases.slope(study, study.decay)
    bounded = f" F1 points a year (95% interval): {slope}" if study.decay.interval else ""
    out.print(f"Verdict: {study.verdict}.{bounded}")
    if study.freshness:
        table = figures_table("In place of its own", "F1 points gained (95% interval)")
        for change, gain in phrases.remedies(study, study.freshness):
            table.add_row(plain(change), gain)
        out.print("", plain(phrases.remedy(study, study.freshness)), "", table, sep="\n")
