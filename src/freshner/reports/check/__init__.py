"""The report of a check: its page and its figures."""

from pathlib import Path

from freshner.reports import figures, phrases
from freshner.reports.check import findings
from freshner.reports.check.charts import CHARTS
from freshner.reports.page import framed, render, write_report
from freshner.workflows.check.result import Check


def write_check(
    check: Check,
    folder: Path,
    about: str = "",
    *,
    model: str = "MODEL",
    text: str = "TEXT",
    teacher: str = "TEACHER",
    force: bool = False,
) -> Path:
    """Returns the page's path.

    `about` says where the data comes from. `model`, `text` and `teacher` go into the command that
    the page advises, as a shell would take them.
    """
    page = _page(check, about, findings.advice(check, model, text, teacher), alone=False)
    return write_report(folder, check, page, {}, force=force)


def check_frame(check: Check) -> str:
    return framed(_page(check, "", findings.advice(check, "MODEL", "TEXT"), alone=True), "Check")


def _page(check: Check, about: str, advice: findings.Advice, alone: bool) -> str:
    with figures.styled():
        drawn = {name: draw(check) for name, draw in CHARTS.items()}
        svgs = {name: figures.as_svg(figure) for name, figure in drawn.items() if figure}
    return render(
        "check.html",
        check=check,
        about=about,
        alone=alone,
        advice=advice,
        findings=findings,
        phrases=phrases,
        charts={name: figures.inline(svg, name) for name, svg in svgs.items()},
    )
