"""The report of a study: its page, its figures and its tables."""

from collections.abc import Iterator
from pathlib import Path

from matplotlib.figure import Figure

from freshner.reports import figures, phrases
from freshner.reports.page import framed, render, write_report
from freshner.reports.study.charts import CHARTS
from freshner.reports.study.latex import matrix_table
from freshner.reports.study.method import method_section
from freshner.reports.tables import as_csv
from freshner.workflows.study.result import Study

_FIGURES = [f"figures/{name}.{kind}" for name in CHARTS for kind in ("svg", "pdf")]
STUDY_FILES = ("matrix.tex", "cells.csv", "mixed_cells.csv", *_FIGURES)  # Beside the report's own.


def write_study(study: Study, folder: Path, about: str = "", *, force: bool = False) -> Path:
    """`about` says where the data comes from. Returns the page's path."""
    svgs, pdfs = _svgs(study), _pdfs(study)
    texts = {f"figures/{name}.svg": svgs.get(name) for name in CHARTS}
    texts["matrix.tex"] = matrix_table(study)
    files = {name: text.encode() if text else None for name, text in texts.items()}
    files["cells.csv"] = as_csv(study.cells)
    files["mixed_cells.csv"] = as_csv(study.mixed_cells) if study.mixed_cells else None
    files |= {f"figures/{name}.pdf": pdfs.get(name) for name in CHARTS}
    return write_report(folder, study, _page(study, svgs, about, alone=False), files, force=force)


def study_frame(study: Study) -> str:
    return framed(_page(study, _svgs(study), "", alone=True), "Study")


def _svgs(study: Study) -> dict[str, str]:
    with figures.styled():
        return {name: figures.as_svg(figure) for name, figure in _drawn(study)}


def _pdfs(study: Study) -> dict[str, bytes]:
    with figures.styled(for_print=True):
        return {name: figures.as_pdf(figure) for name, figure in _drawn(study)}


def _drawn(study: Study) -> Iterator[tuple[str, Figure]]:
    return ((name, figure) for name, draw in CHARTS.items() if (figure := draw(study)))


def _page(study: Study, svgs: dict[str, str], about: str, alone: bool) -> str:
    """A page that is `alone` has no files beside it to link to."""
    return render(
        "study.html",
        study=study,
        about=about,
        alone=alone,
        phrases=phrases,
        method=method_section(study),
        charts={name: figures.inline(svg, name) for name, svg in svgs.items()},
    )
