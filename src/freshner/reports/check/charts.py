"""The figures of a check. One that has nothing to show is None."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from freshner.kernels.compiled import Doubles
from freshner.reports.figures import BLUE, GREY, INK, ORANGE, by_period
from freshner.workflows.check.result import Check

_MOST_MARKED_PERIODS = 40  # With more, the markers would run together.


def estimated_f1(check: Check) -> Figure | None:
    f1 = 100 * _values(check, "estimated_f1")
    if np.isnan(f1).all():
        return None
    figure, axes = _trend(check, f1, "F1", "Estimate")
    bounds = [period.estimated_f1_interval or (np.nan, np.nan) for period in check.periods]
    low, high = 100 * np.array(bounds).T
    axes.vlines(range(len(f1)), low, high, color=BLUE, alpha=0.35, linewidth=_size(check))
    if check.baseline_f1 is not None:
        baseline = 100 * check.baseline_f1
        axes.axhline(baseline, color=INK, linestyle="--", linewidth=1, label="Baseline")
        axes.axhspan(
            baseline - 100 * check.tolerance, baseline,
            color=GREY, alpha=0.2, linewidth=0, label="Tolerance",
        )  # fmt: skip
    if check.first_baseline_f1 is not None:
        first = 100 * check.first_baseline_f1
        axes.axhline(first, color=GREY, linestyle=":", linewidth=1.5, label="First baseline")
    return _with_legend(figure)


def distance(check: Check) -> Figure | None:
    cbdf = _values(check, "cbdf")
    if np.isnan(cbdf).all():
        return None
    figure, axes = _trend(check, cbdf, "CBDF", "From the reference")
    places = np.arange(len(cbdf))
    limits = _values(check, "cbdf_limit")
    axes.hlines(limits, places - 0.5, places + 0.5, color=ORANGE, label="Limit")
    axes.set_ylim(0, 1.1 * np.nanmax([cbdf, limits]))
    return _with_legend(figure)


def new_names(check: Check) -> Figure | None:
    rates = 100 * _values(check, "new_name_rate")
    if np.isnan(rates).all():
        return None
    figure, axes = _trend(check, rates, "Share of the names found, %", "New names")
    usual = 100 * (check.baseline_new_name_rate or 0)
    if check.baseline_new_name_rate is not None:
        axes.axhline(usual, color=INK, linestyle="--", linewidth=1, label="Usual share")
    axes.set_ylim(0, 1.1 * max(np.nanmax(rates), usual, 1))
    return _with_legend(figure)


CHARTS: dict[str, Callable[[Check], Figure | None]] = {
    "estimated_f1": estimated_f1,
    "distance": distance,
    "new_names": new_names,
}


def _values(check: Check, key: str) -> Doubles:
    return np.array([getattr(period, key) for period in check.periods], float)


def _size(check: Check) -> float:
    return 6 if len(check.periods) <= _MOST_MARKED_PERIODS else 2


def _trend(check: Check, values: Doubles, measure: str, label: str) -> tuple[Figure, Axes]:
    figure, axes = by_period([period.period for period in check.periods], measure)
    axes.plot(values, color=BLUE, marker="o", markersize=_size(check), label=label, zorder=3)
    axes.set_xlim(-0.5, len(values) - 0.5)
    return figure, axes


def _with_legend(figure: Figure) -> Figure:
    figure.legend(loc="outside upper center", ncols=3, columnspacing=1)
    return figure
