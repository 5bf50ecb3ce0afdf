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
    force: bool = False,
) -> Path:
    """Returns the page's path.

    `about` says where the data comes from. `model` and `text` go into the command that the page
    advises, as a shell would take them.
    """
    return write_report(
        folder, check, _page(check, about, model, text, alone=False), {}, force=force
    )


def check_frame(check: Check) -> str:
    return framed(_page(check, "", "MODEL", "TEXT", alone=True), "Check")


def _page(check: Check, about: str, model: str, text: str, alone: bool) -> str:
    with figures.styled():
        drawn = {name: draw(check) for name, draw in CHARTS.items()}
        svgs = {name: figures.as_svg(figure) for name, figure in drawn.items() if figure}
    return render(
        "check.html",
        check=check,
        about=about,
        alone=alone,
        advice=findings.advice(check, model, text),
        findings=findings,
        phrases=phrases,
        charts={name: figures.inline(svg, name) for name, svg in svgs.items()},
    )
