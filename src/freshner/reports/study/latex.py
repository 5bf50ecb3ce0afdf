"""A study's matrix as a table for LaTeX."""

from collections.abc import Iterable

from freshner.reports.phrases import points
from freshner.workflows.study.result import Cell, Study

_ESCAPES = str.maketrans(
    {letter: rf"\{letter}" for letter in "#$%&_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)


def matrix_table(study: Study) -> str:
    """A `tabular` of F1, each over its interval. It needs the booktabs package."""
    names = [_escaped(period) for period in study.periods]
    lines = [rf"\begin{{tabular}}{{@{{}}l{'c' * len(names)}@{{}}}}", r"\toprule"]
    lines += [_row("", [rf"\multicolumn{{{len(names)}}}{{c}}{{Tested on}}"])]
    lines += [_row("Trained on", names), r"\midrule"]
    for period, name in zip(study.periods, names, strict=True):
        cells = [cell for cell in study.cells if cell.train == period]
        lines += [_row(name, map(_f1, cells)) + "[-2pt]", _row("", map(_interval, cells)) + "[2pt]"]
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}", ""])


def _row(head: str, cells: Iterable[str]) -> str:
    return " & ".join((head, *cells)) + r" \\"


def _f1(cell: Cell) -> str:
    return rf"\textbf{{{points(cell.f1)}}}" if cell.train == cell.test else points(cell.f1)


def _interval(cell: Cell) -> str:
    return rf"{{\scriptsize {'--'.join(map(points, cell.f1_interval or ()))}}}"


def _escaped(text: str) -> str:
    """In braces, or the end of the row above would take an opening `[` or `*` as its own."""
    return f"{{{''.join(filter(str.isprintable, text)).translate(_ESCAPES)}}}"
